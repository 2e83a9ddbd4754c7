// Package factor finds the polynomials that straight-line arithmetic on
// unsaturated limbs computes modulo a prime. It knows no instruction set.
//
// A front end calls the [Machine]'s operations, which are exact: whatever a
// shift, a mask or a narrow operand drops is a quotient, a new unknown. Every
// value also has a range, which can show a quotient to be constant.
// [Machine.Polynomial] then writes a number in quotients, input limbs and
// products. The quotients must vanish modulo the prime, and the products must
// factor into numbers of which the same is true. The method is incomplete: a
// failure means "not proved".
package factor

import (
	"fmt"
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

type (
	// A Poly is a polynomial modulo the machine's prime.
	Poly = modpoly.Poly
	// A Layout gives the weight and the bound of each limb. Its Max is not used.
	Layout = sym.Layout
)

// unitID is that of the node that is 1.
const unitID = 0

// A Machine is the state of one run.
type Machine struct {
	p     *big.Int
	pos   string
	nodes []*node

	// An operation that is repeated must give the same unknown.
	products map[[2]*node]*Value
	splits   map[division][2]*Value

	resolved map[string]Poly // by the key of a monic combination
}

// A division is that of scale·node by 2^bits.
type division struct {
	scale string
	node  *node
	bits  int
}

// Run calls f with a new machine for the odd prime p, and returns its failure,
// if any.
func Run(pos string, p *big.Int, f func(m *Machine)) (err error) {
	defer sym.Catch(&err)
	f(&Machine{
		p: p, pos: pos, nodes: []*node{unitID: {interval: interval{one, one}}},
		products: map[[2]*node]*Value{}, splits: map[division][2]*Value{}, resolved: map[string]Poly{},
	})
	return nil
}

// At sets the source position for what follows.
func (m *Machine) At(pos string) { m.pos = pos }

// Fail ends the run.
func (m *Machine) Fail(format string, args ...any) {
	panic(&sym.Failure{Pos: m.pos, Reason: fmt.Sprintf(format, args...)})
}

// Int returns a constant, which must not be changed afterwards.
func (m *Machine) Int(c *big.Int) *Value { return &Value{c, m.nodes[unitID]} }

// add records a node, unless its range makes it a constant.
func (m *Machine) add(n *node) *Value {
	if n.lo.Cmp(n.hi) == 0 {
		return m.Int(n.lo)
	}
	n.id, n.pos = len(m.nodes), m.pos
	m.nodes = append(m.nodes, n)
	return &Value{one, n}
}

// Input returns the limbs of any number in a layout that is congruent to value.
// No limb's bound may be zero.
func (m *Machine) Input(l Layout, value Poly) (limbs []*Value) {
	e := &element{Layout: l, value: value}
	for _, most := range l.Limb {
		v := m.add(&node{interval: interval{zero, most}, element: e})
		limbs, e.limbs = append(limbs, v), append(e.limbs, v.node)
	}
	return limbs
}

// Unknown returns any number of 64 bits. Origin says in messages what it is.
func (m *Machine) Unknown(origin string) *Value {
	return m.add(&node{interval: unsigned(64), origin: origin})
}

// Scale returns c·x.
func (m *Machine) Scale(x *Value, c *big.Int) *Value {
	if c.Sign() == 0 {
		return m.Int(zero)
	}
	return &Value{new(big.Int).Mul(x.scale, c), x.node}
}

// Add returns x + y.
func (m *Machine) Add(x, y *Value) *Value {
	switch {
	case x.scale.Sign() == 0:
		return y
	case y.scale.Sign() == 0:
		return x
	case x.node == y.node:
		return m.Scale(&Value{one, x.node}, new(big.Int).Add(x.scale, y.scale))
	}
	return m.add(&node{interval: x.interval().plus(y.interval()), sum: []Value{*x, *y}})
}

// Sub returns x - y.
func (m *Machine) Sub(x, y *Value) *Value { return m.Add(x, m.Scale(y, big.NewInt(-1))) }

// Mul returns x·y.
func (m *Machine) Mul(x, y *Value) *Value {
	if x.node.id < y.node.id {
		x, y = y, x
	}
	if y.node.id == unitID {
		return m.Scale(x, y.scale)
	}
	factors := [2]*node{x.node, y.node}
	if m.products[factors] == nil {
		m.products[factors] = m.add(&node{interval: x.node.times(y.node.interval), factors: factors})
	}
	return m.Scale(m.products[factors], new(big.Int).Mul(x.scale, y.scale))
}

// Split returns the q and r with x = q·2^k + r and 0 ≤ r < 2^k.
func (m *Machine) Split(x *Value, k int) (q, r *Value) {
	if k == 0 || x.scale.Sign() == 0 {
		return x, m.Int(zero)
	}
	// A left shift moves the cut, so that x<<j and x>>(k-j) share one quotient.
	if j := min(k, int(x.scale.TrailingZeroBits())); j > 0 {
		q, r = m.Split(&Value{new(big.Int).Rsh(x.scale, uint(j)), x.node}, k-j)
		return q, m.Scale(r, pow2(j))
	}
	if n := x.node; n.reduced != nil && k < n.shift && x.scale.Cmp(one) == 0 { // its pieces are those of the whole
		q, r = m.Split(n.reduced, k)
		_, q = m.Split(q, n.shift-k)
		return q, r
	}
	key := division{x.scale.Text(16), x.node, k}
	if done, ok := m.splits[key]; ok {
		return done[0], done[1]
	}
	lo, hi := x.Range()
	if n := x.node; n.dividend != nil && x.scale.Cmp(one) == 0 {
		q, _ = m.Split(n.dividend, n.shift+k) // so that all ways to cut up a word share their quotients
	} else {
		q = m.add(&node{
			interval: interval{lo.Rsh(lo, uint(k)), hi.Rsh(hi, uint(k))},
			origin:   "a carry or high part", cut: n.cut, dividend: x, shift: k,
		})
	}
	if high := m.Scale(q, new(big.Int).Neg(pow2(k))); q.node.id == unitID {
		r = m.Add(x, high)
	} else {
		r = m.add(&node{interval: unsigned(k), sum: []Value{*x, *high}, reduced: x, shift: k})
	}
	m.splits[key] = [2]*Value{q, r}
	return q, r
}

// Fit returns x modulo 2^k, for an x that is expected to be in [0, 2^k). If
// what it loses spoils a polynomial, the failure blames this cut.
func (m *Machine) Fit(x *Value, k int, what string) *Value {
	known := len(m.nodes)
	q, r := m.Split(x, k)
	if q.node.id >= known {
		q.node.cut = fmt.Sprintf("%s may not fit %d bits", what, k)
		r.node.cut = q.node.cut
	}
	return r
}

// FitSigned is [Machine.Fit] for [-2^(k-1), 2^(k-1)).
func (m *Machine) FitSigned(x *Value, k int, what string) *Value {
	if lo, hi := x.Range(); lo.BitLen() < k && hi.BitLen() < k {
		return x
	}
	half := m.Int(pow2(k - 1))
	return m.Sub(m.Fit(m.Add(x, half), k, what), half)
}
