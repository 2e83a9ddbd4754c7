package curve25519

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/field/f25519scalar"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// VarTimeVerify reports whether r is the canonical encoding of a point R with
// [s]B = R + [k]a: the equation of RFC 8032, section 5.1.7, without the cofactor.
//
//ct:vartime all its arguments steer branches
func VarTimeVerify(s, r, k *[32]byte, a *Point) bool {
	kernel := backend.Curve25519.Select()
	var point Point
	if point.decode(kernel, r) == 0 {
		return false
	}
	var canonical [32]byte
	if point.EncodeAffine(&canonical); canonical != *r {
		return false
	}
	if kernel == backend.Reference {
		return verifyReference(s, &point, k, a) == 1
	}
	return varTimeVerifyScaled(kernel, s, &point, k, a)
}

// verifyReference returns 1 if [s]B = r + [k]a, and 0 otherwise.
func verifyReference(s *[32]byte, r *Point, k *[32]byte, a *Point) int {
	var left, right Point
	left.scalarMultReference(s, left.SetGenerator())
	right.Add(r, right.scalarMultReference(k, a))
	return left.Equal(&right)
}

// VarTimeDoubleScalarBaseMult sets p = a·q + b·B, and returns p.
//
//ct:vartime the digits of a and b steer branches and index tables
func (p *Point) VarTimeDoubleScalarBaseMult(a *[32]byte, q *Point, b *[32]byte) *Point {
	kernel := backend.Curve25519.Select()
	if kernel == backend.Reference {
		var aq, bB Point
		return p.Add(aq.scalarMultReference(a, q), bB.scalarMultReference(b, bB.SetGenerator()))
	}
	varTimeStraus(kernel, p, []product{{*a, *q, nafWidth}}, b)
	return p
}

// A product is k·q, for varTimeStraus to compute with digits of that width.
type product struct {
	k     [32]byte
	q     Point
	width int
}

// The widths of non-adjacent form that cost least, for a whole scalar and for half of one.
const (
	nafWidth     = 5
	halfNAFWidth = 4
)

// varTimeVerifyScaled is the kernels' verifyReference.
// With the reference, an Ed25519 verification runs 5.9 times the instructions of
// backend.Windowed (callgrind, amd64, purego).
//
// It multiplies the equation by a v that makes v·k as short as v, which halves
// the doublings (Antipa et al., "Accelerated verification of ECDSA signatures").
// With v·k = ±u modulo 8L, the order of the whole group, it checks that
//
//	(v·s mod L)·B - v·r ∓ u·a = 0.
//
// As v is prime to 8L, that holds exactly if the equation does, whatever the
// orders of a and r.
//
//ct:vartime all its arguments steer branches
func varTimeVerifyScaled(kernel backend.Kernel, s *[32]byte, r *Point, k *[32]byte, a *Point) bool {
	u, v, negative := varTimeShorten(k)
	products := [2]product{{v, *r, halfNAFWidth}, {u, *a, halfNAFWidth}}
	products[0].q.Negate(r)
	if !negative {
		products[1].q.Negate(a)
	}

	var vs, factor f25519scalar.Element
	vs.SetWideBytes(v[:])
	factor.SetWideBytes(s[:])
	var sum Point
	varTimeStraus(kernel, &sum, products[:], (*[32]byte)(vs.Multiply(&vs, &factor).Bytes()))
	return sum.X.IsZero()&sum.Y.Equal(&sum.T) == 1
}

// varTimeShorten returns u and v such that v·k is u modulo 8L, or -u if negative. The
// multiplier v is odd and below 2^128, so it is prime to 8L. Nearly always u has
// about 128 bits too; for the few k that leave it longer, only time is lost.
//
// It runs Euclid's algorithm on 8L and k halfway, in Lehmer's manner. Throughout,
// r0 > r1 ≥ 0 and r0·t1 + r1·t0 = 8L, and modulo 8L one of r0 and r1 is its t
// times k and the other minus that. Also t0 and t1 are coprime, so one is odd.
// A step divides only by an r1 above 2^129/3, so r0 stays above that, and t1 below
// 2^128.
//
//ct:vartime the steps taken depend on k
func varTimeShorten(k *[32]byte) (u, v [32]byte, negative bool) {
	r0, r1 := groupOrder, readWords(k)
	t0, t1 := words{}, words{1}
	for r1[2]|r1[3] != 0 {
		// Take the top 64 bits of r0, and the bits of r1 beside them.
		top := 3
		if r0[3] == 0 {
			top = 2
		}
		zeros := bits.LeadingZeros64(r0[top])
		x := r0[top]<<zeros | r0[top-1]>>(64-zeros)
		y := r1[top]<<zeros | r1[top-1]>>(64-zeros)
		least := uint64(1)
		if top == 2 {
			least <<= zeros // stands for 2^128
		}

		a, b, c, d, steps := varTimeQuotientSteps(x, y, least)
		if steps == 0 {
			break
		}
		t0, t1 = addWords(scaleWords(t0, a), scaleWords(t1, b)), addWords(scaleWords(t0, c), scaleWords(t1, d))
		if steps%2 == 0 {
			r0, r1 = subWords(scaleWords(r0, a), scaleWords(r1, b)), subWords(scaleWords(r1, d), scaleWords(r0, c))
		} else {
			r0, r1 = subWords(scaleWords(r1, b), scaleWords(r0, a)), subWords(scaleWords(r0, c), scaleWords(r1, d))
			negative = !negative
		}
	}
	if t1[0]%2 == 0 {
		return writeWords(&r0), writeWords(&t0), !negative
	}
	return writeWords(&r1), writeWords(&t1), negative
}

// varTimeQuotientSteps runs Euclid's algorithm on x ≥ y, the leading bits of two longer
// numbers, while y ≥ least and the quotients are surely those of the whole
// numbers (Jebelean's condition). It reaches |a·x - b·y| and |c·x - d·y|.
//
//ct:vartime it divides
func varTimeQuotientSteps(x, y, least uint64) (a, b, c, d uint64, steps int) {
	a, d = 1, 1
	for ; y >= least; steps++ {
		q, r := x/y, x%y
		next := b + q*d
		if r < next || y-r < next+d {
			break
		}
		x, y, a, b, c, d = y, r, c, d, a+q*c, next
	}
	return a, b, c, d, steps
}

// These three work modulo 2^256.

func scaleWords(x words, m uint64) (z words) {
	var carry uint64
	for i := range z {
		hi, lo := bits.Mul64(x[i], m)
		z[i], carry = bits.Add64(lo, carry, 0)
		carry += hi
	}
	return z
}

func addWords(x, y words) (z words) {
	var carry uint64
	for i := range z {
		z[i], carry = bits.Add64(x[i], y[i], carry)
	}
	return z
}

func subWords(x, y words) (z words) {
	var borrow uint64
	for i := range z {
		z[i], borrow = bits.Sub64(x[i], y[i], borrow)
	}
	return z
}
