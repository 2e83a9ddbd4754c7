package residue

import (
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A value is the integer scale·atom + offset. A constant has no atom.
type value struct {
	atom          *atom
	scale, offset *big.Int
}

// An atom is an integer that depends on the inputs.
type atom struct {
	span
	residue  polynomial
	division // if it is a quotient
}

// A division is ⌊dividend / 2^bits⌋.
type division struct {
	dividend *value
	bits     uint
}

func constant(c *big.Int) *value { return &value{nil, zero, c} }
func whole(a *atom) *value       { return &value{a, one, zero} }

func (v *value) times(c *big.Int) *value { return &value{v.atom, mul(v.scale, c), mul(v.offset, c)} }

func (v *value) span() span {
	if v.atom == nil {
		return span{v.offset, v.offset}
	}
	return hull(add(mul(v.atom.lo, v.scale), v.offset), add(mul(v.atom.hi, v.scale), v.offset))
}

// within refuses t unless lo ≤ v < end.
func (v *value) within(t *term.Term, what string, lo, end *big.Int) {
	if s := v.span(); s.lo.Cmp(lo) < 0 || s.hi.Cmp(end) >= 0 {
		refuse(t, "%s may range over [%d, %d], outside [%d, %d)", what, s.lo, s.hi, lo, end)
	}
}

func (p *Prover) mod(x *big.Int) int64 { return new(big.Int).Mod(x, big.NewInt(p.q)).Int64() }

func (p *Prover) residue(v *value) polynomial { return p.addResidue(nil, v) }

func (p *Prover) addResidue(sum polynomial, v *value) polynomial {
	if v.atom != nil {
		sum = p.addScaled(sum, p.mod(v.scale), v.atom.residue)
	}
	return p.addScaled(sum, p.mod(v.offset), polynomial{{pair(0, 0), 1}})
}

func (p *Prover) sum(a, b *value) *value {
	if a.atom == nil {
		a, b = b, a
	}
	if b.atom == nil {
		return &value{a.atom, a.scale, add(a.offset, b.offset)}
	}
	s := a.span().plus(b.span())
	if d := b.atom.dividend; d != nil && d.atom == a.atom {
		s = barrett(a, b)
	}
	return whole(&atom{span: s, residue: p.addResidue(p.residue(a), b)})
}

// barrett bounds a + b, where b = c·⌊d/2^k⌋ + e, and a and d have the same atom. With
// r the remainder, 2^k·(a + b) = 2^k·(a + e) + c·d - c·r, in which the atom nearly cancels.
func barrett(a, b *value) span {
	k, c := b.atom.bits, b.scale
	cd := b.atom.dividend.times(c)
	rest := value{a.atom, add(mul(a.scale, power(k)), cd.scale), add(mul(add(a.offset, b.offset), power(k)), cd.offset)}
	s := rest.span().plus(hull(zero, mul(neg(c), sub(power(k), one))))
	return span{neg(floor(neg(s.lo), k)), floor(s.hi, k)}
}

func (p *Prover) product(t *term.Term, a, b *value) *value {
	if a.atom == nil {
		a, b = b, a
	}
	if b.atom == nil {
		return a.times(b.offset)
	}
	residue, ok := p.multiply(p.residue(a), p.residue(b))
	if !ok {
		refuse(t, "not understood: a product of degree above two")
	}
	x, y := a.span(), b.span()
	return whole(&atom{span: hull(mul(x.lo, y.lo), mul(x.lo, y.hi), mul(x.hi, y.lo), mul(x.hi, y.hi)), residue: residue})
}

// quotient returns ⌊v/2^bits⌋, which is an unknown of its own modulo q.
func (p *Prover) quotient(v *value, bits uint) *value {
	if bits == 0 {
		return v
	}
	d := division{v, bits}
	if p.quotients[d] == nil {
		p.unknowns++
		s := v.span()
		p.quotients[d] = whole(&atom{span{floor(s.lo, bits), floor(s.hi, bits)}, polynomial{{pair(p.unknowns, 0), 1}}, d})
	}
	return p.quotients[d]
}

// remainder returns v mod 2^bits.
func (p *Prover) remainder(v *value, bits uint) *value {
	multiple := p.quotient(v, bits).times(neg(power(bits)))
	return whole(&atom{span: span{zero, sub(power(bits), one)}, residue: p.addResidue(p.residue(v), multiple)})
}

// A span is the integers from lo to hi.
type span struct{ lo, hi *big.Int }

func hull(ends ...*big.Int) span {
	return span{slices.MinFunc(ends, (*big.Int).Cmp), slices.MaxFunc(ends, (*big.Int).Cmp)}
}

func (s span) plus(t span) span { return span{add(s.lo, t.lo), add(s.hi, t.hi)} }

var zero, one = big.NewInt(0), big.NewInt(1)

func add(x, y *big.Int) *big.Int        { return new(big.Int).Add(x, y) }
func sub(x, y *big.Int) *big.Int        { return new(big.Int).Sub(x, y) }
func mul(x, y *big.Int) *big.Int        { return new(big.Int).Mul(x, y) }
func neg(x *big.Int) *big.Int           { return new(big.Int).Neg(x) }
func power(k uint) *big.Int             { return new(big.Int).Lsh(one, k) }
func floor(x *big.Int, k uint) *big.Int { return new(big.Int).Rsh(x, k) }
