package factor

import "math/big"

// An interval is the integers from lo to hi.
type interval struct{ lo, hi *big.Int }

func (x interval) plus(y interval) interval {
	return interval{new(big.Int).Add(x.lo, y.lo), new(big.Int).Add(x.hi, y.hi)}
}

func (x interval) scaled(c *big.Int) interval {
	lo, hi := new(big.Int).Mul(x.lo, c), new(big.Int).Mul(x.hi, c)
	if c.Sign() < 0 {
		lo, hi = hi, lo
	}
	return interval{lo, hi}
}

func (x interval) times(y interval) interval {
	a, b := x.scaled(y.lo), x.scaled(y.hi)
	if b.lo.Cmp(a.lo) < 0 {
		a.lo = b.lo
	}
	if b.hi.Cmp(a.hi) > 0 {
		a.hi = b.hi
	}
	return a
}

// A node is an integer that depends on the inputs, or else the machine's unit. At
// most one of sum, factors and element defines it. With none it is opaque: no
// polynomial may depend on it.
type node struct {
	interval
	id int // newer nodes have larger ones

	sum     []Value
	factors [2]*node
	element *element // that it is a limb of

	pos, origin string // of an opaque node, for messages
	cut         string // if it comes from a number that may not have fitted, which

	dividend *Value // if the node is its quotient by 2^shift
	reduced  *Value // if the node is its remainder
	shift    int
}

// An element is an input: a number in limbs.
type element struct {
	limbs []*node
	Layout
	value Poly // that it is congruent to
}

// A Value is an integer of any size and sign: a constant multiple of one node.
type Value struct {
	scale *big.Int // zero only if the node is the unit
	node  *node
}

// Range returns the least and the greatest that v may be.
func (v *Value) Range() (lo, hi *big.Int) {
	r := v.interval()
	return r.lo, r.hi
}

func (v *Value) interval() interval { return v.node.scaled(v.scale) }

// Constant returns v, if it does not depend on the inputs.
func (v *Value) Constant() (c *big.Int, ok bool) {
	if v.node.id != unitID {
		return nil, false
	}
	return new(big.Int).Set(v.scale), true
}

var zero, one = big.NewInt(0), big.NewInt(1)

func pow2(k int) *big.Int { return new(big.Int).Lsh(one, uint(k)) }

// unsigned is the numbers of k bits.
func unsigned(k int) interval { return interval{zero, new(big.Int).Sub(pow2(k), one)} }
