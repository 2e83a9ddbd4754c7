package radix52

import (
	"math/big"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// sums writes words as polynomials over the integers. An unknown is a term that it does not
// take apart, read with no sign: most are limbs, and the low bits of sums and of products.
type sums struct {
	*ring
	bounds map[*term.Term]uint64
	work   int
}

// A monomial is the product of two unknowns, the older first. A nil is 1.
type monomial [2]*term.Term

func times(x, y *term.Term) monomial {
	if x != nil && (y == nil || y.ID < x.ID) {
		x, y = y, x
	}
	return monomial{x, y}
}

// A polynomial has no coefficient that is zero.
type polynomial map[monomial]*big.Int

func (p polynomial) add(x monomial, c *big.Int) {
	if p[x] != nil {
		c = new(big.Int).Add(p[x], c)
	}
	if p[x] = c; c.Sign() == 0 {
		delete(p, x)
	}
}

func shifted(c *big.Int, k int) *big.Int { return new(big.Int).Lsh(c, uint(k)) }
func negated(c *big.Int) *big.Int        { return new(big.Int).Neg(c) }

// moved returns t as bits that are moved, if it masks, doubles, or sets the low bit of a double.
func (s *sums) moved(t *term.Term) *term.Term {
	switch {
	case t.Op == term.And && t.B.Is(limbMask):
		return s.ZeroExtend(s.Slice(t.A, 0, limbBits), t.Width)
	case t.Op == term.Add && t.A == t.B:
		return s.Left(t.A, 1)
	case t.Op == term.Or && t.Width == 64:
		if x := s.moved(t.A); s.Slice(x, 0, 1).Is(0) && s.Slice(t.B, 1, 63).Is(0) {
			return s.Concat(s.Slice(t.B, 0, 1), s.Slice(x, 1, 63))
		}
	case t.Op == term.Slice && (t.A.Op == term.Or || t.A.Op == term.Add && t.A.A == t.A.B):
		return s.Slice(s.moved(t.A), int(t.K), t.Width)
	}
	return t
}

// bound returns a number that a term of at most 64 bits never exceeds.
func (s *sums) bound(t *term.Term) uint64 {
	most, ok := s.bounds[t]
	if ok {
		return most
	}
	most = 1<<t.Width - 1
	switch t := s.moved(t); t.Op {
	case term.Const:
		most = t.K
	case term.Concat:
		most = s.bound(t.A) | s.bound(t.B)<<t.A.Width
	case term.Slice:
		if high, low := s.wideBound(t.A); t.K < 64 && high>>t.K == 0 {
			most = min(most, low>>t.K|high<<(64-t.K))
		}
	case term.Add:
		if !s.mayWrap(t) {
			most = s.bound(t.A) + s.bound(t.B)
		}
	}
	s.bounds[t] = most
	return most
}

func (s *sums) wideBound(t *term.Term) (high, low uint64) {
	if t.Op == term.Product {
		return bits.Mul64(s.bound(t.A), s.bound(t.B))
	} else if t.Width > 64 {
		return 1<<64 - 1, 1<<64 - 1
	}
	return 0, s.bound(t)
}

func (s *sums) mayWrap(sum *term.Term) bool { return s.bound(sum.A) > 1<<sum.Width-1-s.bound(sum.B) }

// maxWork ends the expansion of a word whose parts are used again and again.
const maxWork = 1 << 20

// expand gives emit the parts of c·t, each a multiple of an unknown or of nil. It takes no Product apart.
func (s *sums) expand(t *term.Term, c *big.Int, emit func(*term.Term, *big.Int)) {
	if s.work++; s.work > maxWork {
		s.Blame(t, "value: the sum has too many terms")
	}
	high, low := s.wideBound(t)
	switch t = s.moved(t); {
	case high|low == 0:
	case t.Op == term.Const:
		emit(nil, new(big.Int).Mul(c, new(big.Int).SetUint64(t.K)))
	case t.Op == term.Concat:
		s.expand(t.A, c, emit)
		if !t.B.Is(0) {
			s.expand(t.B, shifted(c, t.A.Width), emit)
		}
	case t.Op == term.Add && s.mayWrap(t):
		s.Blame(t, "overflow: a sum may wrap around")
	case t.Op == term.Add:
		s.expand(t.A, c, emit)
		s.expand(t.B, c, emit)
	case t.Op == term.Slice && t.K > 0 && c.TrailingZeroBits() >= uint(t.K): // a difference of low bits, over 2^K
		c = new(big.Int).Rsh(c, uint(t.K))
		s.expand(s.Slice(t.A, 0, int(t.K)+t.Width), c, emit)
		s.expand(s.Slice(t.A, 0, int(t.K)), negated(c), emit)
	case t.Op == term.Slice && t.K == 0 && s.fits(t.A, t.Width):
		s.expand(t.A, c, emit)
	default:
		emit(t, c)
	}
}

func (s *sums) fits(t *term.Term, width int) bool {
	high, low := s.wideBound(t)
	return high == 0 && low>>width == 0
}

// addWord adds c·t to p.
func (s *sums) addWord(p polynomial, t *term.Term, c *big.Int) {
	s.expand(t, c, func(x *term.Term, c *big.Int) {
		if x == nil || x.Op != term.Product {
			p.add(times(nil, x), c)
			return
		}
		s.expand(x.A, c, func(a *term.Term, c *big.Int) {
			s.expand(x.B, c, func(b *term.Term, c *big.Int) { p.add(times(a, b), c) })
		})
	})
}
