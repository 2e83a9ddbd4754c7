// Package residue proves that a term is a polynomial of its inputs, reduced modulo q.
//
// It gives each term of w bits an integer that equals it modulo 2^w, so sums and
// products may wrap freely. Of that integer it knows a range, and a polynomial modulo
// q in the inputs and in quotients by powers of two. Where an operation depends on
// more than the integer modulo 2^w, the range must show that the word holds it exactly.
package residue

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Prover remembers what it has found out about the terms of one run.
type Prover struct {
	q         int64
	values    map[*term.Term]*value
	quotients map[division]*value
	numbers   map[*term.Term]uint32 // of the inputs
	unknowns  uint32
}

// New returns a Prover for a q below 2^31.
func New(q int64) *Prover {
	return &Prover{q: q, values: map[*term.Term]*value{}, quotients: map[division]*value{}, numbers: map[*term.Term]uint32{}}
}

// A Product is C·X·Y for inputs X and Y, or C·X if Y is nil.
type Product struct {
	C    int64
	X, Y *term.Term
}

// An Error says what could not be proved of a term.
type Error struct {
	Term   *term.Term
	Reason string
}

func (e *Error) Error() string { return e.Reason }

func refuse(t *term.Term, format string, args ...any) { panic(&Error{t, fmt.Sprintf(format, args...)}) }

// Reduced proves that t is the sum modulo q, from 0 to q - 1. No two products may have the same inputs.
func (p *Prover) Reduced(t *term.Term, sum []Product) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			if err, _ = r.(*Error); err == nil {
				panic(r)
			}
		}
	}()
	v := p.value(t)
	v.within(t, "bound: the result", zero, big.NewInt(p.q))
	var want polynomial
	for _, s := range sum {
		if c := p.mod(big.NewInt(s.C)); c != 0 {
			want = append(want, monomial{pair(p.number(s.X), p.number(s.Y)), c})
		}
	}
	slices.SortFunc(want, func(a, b monomial) int { return cmp.Compare(a.unknowns, b.unknowns) })
	if !slices.Equal(p.residue(v), want) {
		refuse(t, "congruence: the result is not the standard's modulo %d", p.q)
	}
	return nil
}

// number returns the number of an input as an unknown, or 0 for nil.
func (p *Prover) number(input *term.Term) uint32 {
	if input != nil && p.numbers[input] == 0 {
		p.unknowns++
		p.numbers[input] = p.unknowns
	}
	return p.numbers[input]
}

// value returns an integer that is t modulo 2^t.Width.
func (p *Prover) value(t *term.Term) *value {
	if p.values[t] == nil {
		p.values[t] = p.derive(t)
	}
	return p.values[t]
}

func (p *Prover) derive(t *term.Term) *value {
	switch t.Op {
	case term.Const:
		return constant(big.NewInt(t.Signed()))
	case term.Input:
		return whole(&atom{span: span{zero, new(big.Int).SetUint64(t.K - 1)}, residue: polynomial{{pair(p.number(t), 0), 1}}})
	case term.Slice:
		return p.quotient(p.value(t.A), uint(t.K))
	case term.SignExtend:
		v, half := p.value(t.A), power(uint(t.A.Width-1))
		v.within(t, "overflow: a signed operand", neg(half), half)
		return v
	case term.Add:
		return p.sum(p.value(t.A), p.value(t.B))
	case term.Sub:
		return p.sum(p.value(t.A), p.value(t.B).times(neg(one)))
	case term.Mul:
		return p.product(t, p.value(t.A), p.value(t.B))
	case term.And:
		if k := t.B.K; t.B.Op == term.Const && k&(k+1) == 0 {
			return p.remainder(p.value(t.A), uint(new(big.Int).SetUint64(k).BitLen()))
		}
	case term.Min:
		return p.minimum(t, p.value(t.A), p.value(t.B))
	}
	refuse(t, "not understood: an operation that is no arithmetic modulo %d", p.q)
	return nil
}

// minimum is for u and u + c, where c is a positive multiple of q. If u is from -c
// to 2^w - c - 1, the lesser word holds u + c where u is negative, and u elsewhere.
func (p *Prover) minimum(t *term.Term, u, above *value) *value {
	if u.offset.Cmp(above.offset) > 0 {
		u, above = above, u
	}
	c := sub(above.offset, u.offset)
	if u.atom != above.atom || u.scale.Cmp(above.scale) != 0 || c.Sign() == 0 || p.mod(c) != 0 || c.BitLen() > t.Width {
		refuse(t, "congruence: the operands of a minimum do not differ by a fixed multiple of %d", p.q)
	}
	u.within(t, "bound: the lesser operand of a minimum", neg(c), sub(power(uint(t.Width)), c))
	return whole(&atom{span: hull(zero, sub(c, one), u.span().hi), residue: p.residue(u)})
}
