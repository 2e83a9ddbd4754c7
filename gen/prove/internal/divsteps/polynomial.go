package divsteps

import (
	"maps"
	"math/big"
	"slices"
)

// A poly is an integer, as a polynomial in atoms. A monomial has a rune for each
// factor, in order. No coefficient is zero, and none is ever changed.
type poly map[string]*big.Int

func constant(c *big.Int) poly { return poly{}.add("", c) }

func number(c int64) poly { return constant(big.NewInt(c)) }

func power(k int) poly { return number(1).shifted(k) }

// add changes p.
func (p poly) add(monomial string, c *big.Int) poly {
	if old := p[monomial]; old != nil {
		c = new(big.Int).Add(old, c)
	}
	if p[monomial] = c; c.Sign() == 0 {
		delete(p, monomial)
	}
	return p
}

func (p poly) plus(others ...poly) poly {
	sum := maps.Clone(p)
	for _, q := range others {
		for monomial, c := range q {
			sum.add(monomial, c)
		}
	}
	return sum
}

func (p poly) each(f func(z, c *big.Int) *big.Int) poly {
	q := make(poly, len(p))
	for monomial, c := range p {
		q[monomial] = f(new(big.Int), c)
	}
	return q
}

func (p poly) negated() poly { return p.each((*big.Int).Neg) }

func (p poly) minus(q poly) poly { return p.plus(q.negated()) }

// shifted returns p·2^k.
func (p poly) shifted(k int) poly {
	return p.each(func(z, c *big.Int) *big.Int { return z.Lsh(c, uint(k)) })
}

func (p poly) times(q poly) poly {
	product := poly{}
	for x, c := range p {
		for y, d := range q {
			factors := []rune(x + y)
			slices.Sort(factors)
			product.add(string(factors), new(big.Int).Mul(c, d))
		}
	}
	return product
}

// divide returns polynomials with p = whole·2^k + rest. The constant of rest is in
// [0, 2^k), and none of its other coefficients is a multiple of 2^k.
func (p poly) divide(k int) (whole, rest poly) {
	whole, rest = poly{}, poly{}
	for monomial, c := range p {
		if monomial != "" && int(c.TrailingZeroBits()) < k {
			rest[monomial] = c
			continue
		}
		q := new(big.Int).Rsh(c, uint(k))
		r := new(big.Int).Lsh(q, uint(k))
		whole.add(monomial, q)
		rest.add(monomial, r.Sub(c, r))
	}
	return whole, rest
}

// halved returns p/2, for a p whose coefficients are even.
func (p poly) halved() poly {
	half, rest := p.divide(1)
	if len(rest) != 0 {
		panic("divsteps: half of a number that may be odd")
	}
	return half
}

// word returns p modulo 2^64, if p is constant.
func (p poly) word() (w uint64, ok bool) {
	_, rest := p.divide(64)
	if c := rest[""]; c != nil {
		return c.Uint64(), len(rest) == 1
	}
	return 0, len(rest) == 0
}

// key is the same only for equal polynomials.
func (p poly) key() string {
	var key []byte
	for _, monomial := range slices.Sorted(maps.Keys(p)) {
		key = append(p[monomial].Append(append(key, monomial...), 16), ' ')
	}
	return string(key)
}
