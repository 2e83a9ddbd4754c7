// Package intpoly is polynomials with integer coefficients.
package intpoly

import (
	"maps"
	"math/big"
	"slices"
)

// A Poly is an integer, as a polynomial in atoms. A monomial has a rune for each
// factor, in order. No coefficient is zero, and none is ever changed.
type Poly map[string]*big.Int

func Constant(c *big.Int) Poly { return Poly{}.Add("", c) }

func Number(c int64) Poly { return Constant(big.NewInt(c)) }

func Power(k int) Poly { return Number(1).Shifted(k) }

// Add changes p.
func (p Poly) Add(monomial string, c *big.Int) Poly {
	if old := p[monomial]; old != nil {
		c = new(big.Int).Add(old, c)
	}
	if p[monomial] = c; c.Sign() == 0 {
		delete(p, monomial)
	}
	return p
}

func (p Poly) Plus(others ...Poly) Poly {
	sum := maps.Clone(p)
	for _, q := range others {
		for monomial, c := range q {
			sum.Add(monomial, c)
		}
	}
	return sum
}

func (p Poly) each(f func(z, c *big.Int) *big.Int) Poly {
	q := make(Poly, len(p))
	for monomial, c := range p {
		q[monomial] = f(new(big.Int), c)
	}
	return q
}

func (p Poly) Negated() Poly { return p.each((*big.Int).Neg) }

func (p Poly) Minus(q Poly) Poly { return p.Plus(q.Negated()) }

// Shifted returns p·2^k.
func (p Poly) Shifted(k int) Poly {
	return p.each(func(z, c *big.Int) *big.Int { return z.Lsh(c, uint(k)) })
}

func (p Poly) Times(q Poly) Poly {
	product := Poly{}
	for x, c := range p {
		for y, d := range q {
			factors := []rune(x + y)
			slices.Sort(factors)
			product.Add(string(factors), new(big.Int).Mul(c, d))
		}
	}
	return product
}

// Divide returns polynomials with p = whole·2^k + rest. The constant of rest is in
// [0, 2^k), and none of its other coefficients is a multiple of 2^k.
func (p Poly) Divide(k int) (whole, rest Poly) {
	whole, rest = Poly{}, Poly{}
	for monomial, c := range p {
		if monomial != "" && int(c.TrailingZeroBits()) < k {
			rest[monomial] = c
			continue
		}
		q := new(big.Int).Rsh(c, uint(k))
		r := new(big.Int).Lsh(q, uint(k))
		whole.Add(monomial, q)
		rest.Add(monomial, r.Sub(c, r))
	}
	return whole, rest
}

// Halved returns p/2, for a p whose coefficients are even.
func (p Poly) Halved() Poly {
	half, rest := p.Divide(1)
	if len(rest) != 0 {
		panic("intpoly: half of a number that may be odd")
	}
	return half
}

// Word returns p modulo 2^64, if p is constant.
func (p Poly) Word() (w uint64, ok bool) {
	_, rest := p.Divide(64)
	if c := rest[""]; c != nil {
		return c.Uint64(), len(rest) == 1
	}
	return 0, len(rest) == 0
}

// Key is the same only for equal polynomials.
func (p Poly) Key() string {
	var key []byte
	for _, monomial := range slices.Sorted(maps.Keys(p)) {
		key = append(p[monomial].Append(append(key, monomial...), 16), ' ')
	}
	return string(key)
}
