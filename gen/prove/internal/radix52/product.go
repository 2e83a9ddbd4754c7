package radix52

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// product proves the package's claim of z.
func (r *ring) product(z, x, y []*term.Term) {
	s := &sums{ring: r, bounds: map[*term.Term]uint64{}}
	limbs, n := s.uncarried(z), r.lanes/r.ways
	for way := range r.ways {
		rest := polynomial{} // z·R - x·y
		for i := range n {
			s.addWord(rest, limbs[i*r.ways+way], shifted(big.NewInt(1), limbBits*(n+i)))
			for j := range n {
				rest.add(times(x[i*r.ways+way], y[j*r.ways+way]), shifted(big.NewInt(-1), limbBits*(i+j)))
			}
		}
		if q := s.removeMultiples(rest, way); q.Cmp(shifted(big.NewInt(2), limbBits*n)) >= 0 {
			r.Refuse("bound: q may not be below 2R")
		}
		var oldest *term.Term
		for x := range rest {
			if x[1] != nil && !s.cleared(x, way) && (oldest == nil || x[1].ID < oldest.ID) {
				oldest = x[1]
			}
		}
		if oldest != nil {
			r.Blame(oldest, "congruence: z·R - x·y is not a multiple of m, for number %d", way)
		} else if rest[monomial{}] != nil {
			r.Refuse("congruence: z·R - x·y is off by a constant, for number %d", way)
		}
	}
}

// removeMultiples subtracts q·m from p, for a q that is not negative, and returns a bound of q.
// Each digit of q multiplies m, or else 2^52·scaled - 1, which is k·m.
func (s *sums) removeMultiples(p polynomial, way int) (most *big.Int) {
	most = new(big.Int)
	for _, scaled := range []bool{true, false} {
		number, digits := s.modulus, map[*term.Term]*big.Int{}
		if scaled {
			number = s.scaled
		}
		for x, c := range p {
			for i, digit := range x {
				if x[1-i] == number[way] && digit != nil && digit.Width <= 64 && c.Sign() > 0 {
					digits[digit] = c
				}
			}
		}
		for digit, weight := range digits {
			if scaled {
				weight = new(big.Int).Rsh(weight, limbBits)
			}
			multiple, c := new(big.Int).Mul(weight, new(big.Int).SetUint64(s.bound(digit))), negated(weight)
			if scaled {
				p.add(times(nil, digit), weight)
				multiple, c = multiple.Mul(multiple, big.NewInt(limbMask)), shifted(c, limbBits)
			}
			for i := way; i < s.lanes; i, c = i+s.ways, shifted(c, limbBits) {
				p.add(times(digit, number[i]), c)
			}
			most.Add(most, multiple)
		}
	}
	return most
}

// cleared reports whether x is a + a·k·m modulo 2^52 for some a, which is zero.
func (s *sums) cleared(x monomial, way int) bool {
	t := x[1]
	if x[0] != nil || t.Op != term.Slice || t.A.Op != term.Add {
		return false
	}
	low := func(t *term.Term) *term.Term { return s.Slice(t, 0, limbBits) }
	a := t.A.A
	if a.Width != 64 {
		return false
	}
	digit := low(s.Product(low(a), s.inverse[way]))
	return t == low(s.Apply(term.Add, a, s.ZeroExtend(low(s.Product(digit, s.modulus[way])), 64)))
}
