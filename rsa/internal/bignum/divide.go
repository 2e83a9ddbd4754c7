package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// maxDividend has room for a product of two moduli, and a little more.
const maxDividend = 2*MaxLimbs + 2

// Mod sets z to x modulo d. See [DivMod].
func (z Nat) Mod(x, d Nat) { DivMod(nil, z, x, d) }

// DivMod sets q to ⌊x/d⌋ and r to the remainder, each padded or cut to its
// length; so either may be nil. The divisor may be even, and has at most
// MaxLimbs limbs; x has at most 2·MaxLimbs + 2. Division by zero gives
// meaningless results.
//
// This is Knuth's Algorithm 4.3.1 D, with masks for its branches.
func DivMod(q, r, x, d Nat) {
	ct.ClearSlots()
	if len(d) == 0 || len(d) > MaxLimbs || len(x) > maxDividend {
		panic(wrongLength)
	}
	var restSpace [maxDividend + MaxLimbs]uint
	var divisorSpace [MaxLimbs]uint
	n := max(len(d), 2)
	rest, divisor := Nat(restSpace[:len(x)+n]), Nat(divisorSpace[:n])
	shift := uint(n)*LimbBits - d.BitLen()
	divisor.Lsh(d, shift)
	rest.Lsh(x, shift)
	divideNormal(rest, divisor)
	q.Set(rest[n:])
	rest[:n].Rsh(rest[:n], shift)
	r.Set(rest[:n])
	clear(rest)
	clear(divisor)
}

// setPowerOfBase sets z to B^power mod d, where B is the base, and power is from
// len(d) to 2·len(d). At most zeros of the top limbs of d are zero.
func (z Nat) setPowerOfBase(power int, d Nat, zeros int) {
	ct.ClearSlots()
	var restSpace [3*MaxLimbs + 1]uint
	var divisorSpace [MaxLimbs]uint
	n := max(len(d), 2)
	rest, divisor := Nat(restSpace[:power+2+zeros+n-len(d)]), Nat(divisorSpace[:n])
	shift := uint(n)*LimbBits - d.BitLen()
	divisor.Lsh(d, shift)
	rest[power] = 1
	rest[power:].Lsh(rest[power:], shift)
	divideNormal(rest, divisor)
	rest[:n].Rsh(rest[:n], shift)
	z.Set(rest[:n])
	clear(rest)
	clear(divisor)
}

// divideNormal divides x by d in place: the low len(d) limbs become the
// remainder, and the others the quotient. The divisor has at least two limbs and
// its top bit set, and exceeds the top len(d) limbs of x.
func divideNormal(x, d Nat) {
	n := len(d)
	var space [MaxLimbs]uint
	negated := Nat(space[:n])
	negated.Sub(nil, d)
	top := newTopDivisor(ct.NoDump{}, d[n-1], d[n-2])
	for i := len(x) - n - 1; i >= 0; i-- {
		w := x[i : i+n+1]
		digit := top.quotient(w[n], w[n-1], w[n-2]) // right, or one too many
		// Add digit·(R - d), and take digit·R from the top limb, leaving 0 or -1.
		negative := (w[n] + addMul(ct.NoDump{}, w, negated, digit) - digit) & 1
		addIf(ct.NoDump{}, ct.Choice(negative), w, d)
		w[n] = digit - negative
	}
	clear(negated)
}

// A topDivisor is a two-limb number d with its top bit set, and its reciprocal
// ⌊(B³-1)/d⌋ - B, where B is the base.
type topDivisor struct {
	_                  ct.NoDump
	hi, lo, reciprocal uint
}

// newTopDivisor divides bit by bit, since the processor's division may leak.
func newTopDivisor(_ ct.NoDump, hi, lo uint) topDivisor {
	d := topDivisor{hi: hi, lo: lo}
	r1, r0 := ^hi, ^lo // B² - 1 - d
	for range LimbBits {
		over := r1 >> (LimbBits - 1)
		r1, r0 = r1<<1|r0>>(LimbBits-1), r0<<1|1
		s0, borrow := bits.Sub(r0, lo, 0)
		s1, borrow := bits.Sub(r1, hi, borrow)
		bit := over | (borrow ^ 1)
		r1, r0 = r1^-bit&(r1^s1), r0^-bit&(r0^s0)
		d.reciprocal = d.reciprocal<<1 | bit
	}
	return d
}

// quotient returns the lesser of ⌊(u2, u1, u0)/d⌋ and B - 1, for (u2, u1) ≤ d. It
// is Algorithm 5 of Möller and Granlund, "Improved division by invariant
// integers" (2011).
func (d topDivisor) quotient(u2, u1, u0 uint) uint {
	q, fraction := bits.Mul(d.reciprocal, u2)
	fraction, c := bits.Add(fraction, u1, 0)
	q, _ = bits.Add(q, u2, c)

	// The remainder for q + 1, modulo B².
	t1, t0 := bits.Mul(d.lo, q)
	r0, c := bits.Sub(u0, t0, 0)
	r1, _ := bits.Sub(u1-q*d.hi, t1, c)
	r0, c = bits.Sub(r0, d.lo, 0)
	r1, _ = bits.Sub(r1, d.hi, c)

	_, keep := bits.Sub(r1, fraction, 0)
	r0, c = bits.Add(r0, d.lo&(keep-1), 0)
	r1, _ = bits.Add(r1, d.hi&(keep-1), c)

	_, c = bits.Sub(r0, d.lo, 0)
	_, c = bits.Sub(r1, d.hi, c)
	return (q + keep + (c ^ 1)) | uint(isZero((u2^d.hi)|(u1^d.lo)).Mask())
}
