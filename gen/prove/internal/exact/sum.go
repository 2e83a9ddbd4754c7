package exact

import (
	"cmp"
	"math/big"
	"slices"
)

// A Sum is a polynomial in words, of degree at most 2. Its zero value is 0.
type Sum struct {
	LimbBits int // the step between the limbs of a number, if not 64

	terms map[monomial]*big.Int // none is zero or made of constants
	// most is the constant term plus the largest value of each other term.
	most big.Int
	x, y big.Int // scratch
}

// Add adds sign times the number whose limbs are x, lowest first, raised by shift limbs.
func (s *Sum) Add(sign int64, shift int, x ...*Word) {
	for i, w := range x {
		s.add(s.weight(sign, shift+i), monomial{x: w})
	}
}

// AddProduct adds sign times the product of two numbers.
func (s *Sum) AddProduct(sign int64, x, y []*Word) {
	for i, v := range x {
		for j, w := range y {
			s.add(s.weight(sign, i+j), product(v, w))
		}
	}
}

func (s *Sum) weight(sign int64, shift int) *big.Int {
	return new(big.Int).Lsh(big.NewInt(sign), uint(cmp.Or(s.LimbBits, 64)*shift))
}

// largest returns the largest value of c·mono, in scratch space.
func (s *Sum) largest(c *big.Int, mono monomial) *big.Int {
	end := func(w *Word) *big.Int {
		if c.Sign() < 0 {
			return s.y.SetUint64(w.lo)
		}
		return s.y.SetUint64(w.hi)
	}
	s.x.Mul(c, end(mono.x))
	if mono.y != nil {
		s.x.Mul(&s.x, end(mono.y))
	}
	return &s.x
}

func (s *Sum) add(c *big.Int, mono monomial) {
	if mono.x.constant() && (mono.y == nil || mono.y.constant()) {
		s.most.Add(&s.most, s.largest(c, mono))
		return
	}
	if s.terms == nil {
		s.terms = map[monomial]*big.Int{}
	}
	total := s.terms[mono]
	if total == nil {
		total = new(big.Int)
		s.terms[mono] = total
	}
	s.most.Sub(&s.most, s.largest(total, mono))
	s.most.Add(&s.most, s.largest(total.Add(total, c), mono))
	if total.Sign() == 0 {
		delete(s.terms, mono)
	}
}

// multiples returns the multiples of e that would take its low word, and its
// high word, out of s. It returns nil for both if s has neither.
func (s *Sum) multiples(e *equation) (low, high *big.Int) {
	l, h := s.terms[monomial{x: e.low}], s.terms[monomial{x: e.high}]
	if l == nil && h == nil {
		return nil, nil
	}
	low, high = new(big.Int), new(big.Int)
	if l != nil {
		low.Set(l)
	}
	if h != nil {
		if high.Rsh(h, uint(e.radix.BitLen()-1)); e.radix.Sign() < 0 {
			high.Neg(high)
		}
	}
	return low, high
}

// substitute adds k times the difference of e's two sides. Whatever k is, that
// leaves the value of s as it was.
func (s *Sum) substitute(e *equation, k *big.Int) {
	var c big.Int
	s.add(c.Neg(k), monomial{x: e.low})
	s.add(c.Neg(c.Mul(k, e.radix)), monomial{x: e.high})
	for _, t := range e.terms {
		s.add(c.Mul(k, t.coefficient), t.monomial)
	}
}

// neverSet reports whether it can prove that w, which equation i defines, is
// zero. It substitutes earlier and earlier equations into w until the ranges
// of the words that are left put it below 1. For a carry out of a row of
// products, that happens at the start of the row.
func (m *Machine) neverSet(w *Word, i int) bool {
	var s Sum
	unit := s.weight(1, m.inputs+2) // so that fractions of it are whole
	s.add(unit, monomial{x: w})
	for ; i >= 0 && s.most.Cmp(unit) >= 0; i-- {
		// In a sum or product, the larger multiple leaves neither result a
		// positive coefficient.
		if k, high := s.multiples(&m.equations[i]); k != nil {
			if high.Cmp(k) > 0 {
				k = high
			}
			s.substitute(&m.equations[i], k)
		}
	}
	return s.most.Cmp(unit) < 0
}

// Zero fails, with the claim in the message, unless it can prove that s is zero.
// It uses s up.
func (m *Machine) Zero(s *Sum, claim string) {
	for i := range slices.Backward(m.equations) {
		e := &m.equations[i]
		k, high := s.multiples(e)
		if k == nil {
			continue
		}
		if e.low.constant() {
			k = high
		}
		s.substitute(e, k)
		if s.terms[monomial{x: e.high}] != nil && !m.neverSet(e.high, i) {
			m.At(e.pos)
			m.Fail("identity: %s is not proved: a result here is lost or has the wrong weight", claim)
		}
		if c := s.terms[monomial{x: e.high}]; c != nil {
			s.add(new(big.Int).Neg(c), monomial{x: e.high})
		}
	}
	if len(s.terms) > 0 || s.most.Sign() != 0 {
		m.Fail("identity: %s is not proved: the two sides differ", claim)
	}
}
