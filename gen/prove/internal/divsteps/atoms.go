package divsteps

import (
	"maps"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/intpoly"
)

// An interval holds the integers from lo to hi.
type interval struct{ lo, hi *big.Int }

func between(lo, hi int64) interval { return interval{big.NewInt(lo), big.NewInt(hi)} }

// unsignedRange is that of k bits with no sign.
func unsignedRange(k int) interval {
	return interval{new(big.Int), new(big.Int).Sub(intpoly.Power(k)[""], big.NewInt(1))}
}

func hull(x ...*big.Int) interval {
	return interval{slices.MinFunc(x, (*big.Int).Cmp), slices.MaxFunc(x, (*big.Int).Cmp)}
}

func (r interval) times(s interval) interval {
	mul := func(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
	return hull(mul(r.lo, s.lo), mul(r.lo, s.hi), mul(r.hi, s.lo), mul(r.hi, s.hi))
}

// Floor returns the range of ⌊x / 2^k⌋.
func (r interval) Floor(k int) interval {
	return interval{new(big.Int).Rsh(r.lo, uint(k)), new(big.Int).Rsh(r.hi, uint(k))}
}

func (r interval) within(lo, hi int64) bool {
	return r.lo.IsInt64() && r.hi.IsInt64() && lo <= r.lo.Int64() && r.hi.Int64() <= hi
}

// atoms are integers that each have a range: inputs, and the results of divisions.
type atoms struct {
	ranges    []interval
	divisions map[division]poly
	bounds    map[string]interval // that the specification gives for whole polynomials with no constant
}

type division struct {
	dividend  string
	k         int // by 2^k; 0 stands for any power that is greater in magnitude
	remainder bool
}

func newAtoms() *atoms { return &atoms{divisions: map[division]poly{}, bounds: map[string]interval{}} }

const firstAtom = 1 << 16 // above the runes that a string cannot hold

// atom returns a new integer in a range.
func (a *atoms) atom(r interval) poly {
	if r.lo.Cmp(r.hi) == 0 {
		return intpoly.Constant(r.lo)
	}
	a.ranges = append(a.ranges, r)
	return poly{string(rune(firstAtom + len(a.ranges) - 1)): big.NewInt(1)}
}

// span returns a range that holds p.
func (a *atoms) span(p poly) interval {
	sum := between(0, 0)
	add := func(r interval) { sum.lo.Add(sum.lo, r.lo); sum.hi.Add(sum.hi, r.hi) }
	if len(a.bounds) > 0 {
		variable := maps.Clone(p)
		delete(variable, "")
		if r, ok := a.bounds[variable.Key()]; ok {
			add(r)
			p = p.Minus(variable)
		}
	}
	for monomial, c := range p {
		r := interval{c, c}
		for _, x := range monomial {
			r = r.times(a.ranges[x-firstAtom])
		}
		add(r)
	}
	return sum
}

func (a *atoms) result(d division, r interval) poly {
	if a.divisions[d] == nil {
		a.divisions[d] = a.atom(r)
	}
	return a.divisions[d]
}

// Floor returns ⌊p / 2^k⌋.
func (a *atoms) Floor(p poly, k int) poly {
	whole, rest := p.Divide(k)
	r := a.span(rest).Floor(k)
	if r.lo.Cmp(r.hi) == 0 {
		return whole.Add("", r.lo)
	} else if r.within(-1, 0) { // it is only the sign
		k = 0
	}
	return whole.Plus(a.result(division{rest.Key(), k, false}, r))
}

// Mod returns p modulo 2^k.
func (a *atoms) Mod(p poly, k int) poly {
	_, rest := p.Divide(k)
	if r := a.span(rest).Floor(k); r.lo.Cmp(r.hi) == 0 {
		return rest.Minus(intpoly.Constant(r.lo).Shifted(k))
	}
	return a.result(division{rest.Key(), k, true}, unsignedRange(k))
}

// field returns that many bits of p, from bit low up.
func (a *atoms) field(p poly, low, width int) poly {
	if low == 0 {
		return a.Mod(p, width)
	}
	return a.Floor(p, low).Minus(a.Floor(p, low+width).Shifted(width))
}
