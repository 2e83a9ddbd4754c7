package bignum

import (
	"math/bits"
	"runtime"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

const (
	limbsPerWord = 64 / LimbBits

	// Inversion lets a number grow to 2^slackBits times the modulus: one modulus
	// for each batch, of which MaxBits needs 630. With a sign, and the bits that
	// a batch shifts out, that takes two more words.
	slackBits  = 10
	spareWords = 2
	maxWords   = MaxBits/64 + spareWords
)

// A signed is an integer in two's complement, least significant word first. The
// words have 64 bits on every target, as a batch's matrix does.
type signed []uint64

// newSigned returns x with its spare words, stored in space, which is zero.
func newSigned(space *[maxWords]uint64, x Nat) signed {
	for i, v := range x {
		space[i/limbsPerWord] |= uint64(v) << (i % limbsPerWord * LimbBits)
	}
	return space[:(len(x)+limbsPerWord-1)/limbsPerWord+spareWords]
}

// negative returns whether a < 0.
func (a signed) negative() ct.Choice { return ct.Choice(a[len(a)-1] >> 63) }

// store sets z to the low limbs of a, or of -a if negate is 1.
func (a signed) store(z Nat, negate ct.Choice) {
	mask, carry := uint(negate.Mask()), uint(negate)
	for i := range z {
		z[i], carry = bits.Add(uint(a[i/limbsPerWord]>>(i%limbsPerWord*LimbBits))^mask, 0, carry)
	}
}

// combine sets z to (ua + vb + jm)/2^60, which must be exact. Neither |u| + |v|
// nor j exceeds 2^60, and z overlaps no operand.
func (z signed) combine(_ ct.NoDump, u int64, a signed, v int64, b signed, j uint64, m signed) {
	// If u is negative, ua = |u|·^a + |u|.
	uSign, vSign := uint64(u>>63), uint64(v>>63)
	uSize, vSize := (uint64(u)^uSign)-uSign, (uint64(v)^vSign)-vSign
	carry := uSize&uSign + vSize&vSign
	a, b, m = a[:len(z)], b[:len(z)], m[:len(z)]
	for i := range z {
		hi, lo := mulAdd64(ct.NoDump{}, 0, carry, uSize, a[i]^uSign)
		hi, lo = mulAdd64(ct.NoDump{}, hi, lo, vSize, b[i]^vSign)
		carry, z[i] = mulAdd64(ct.NoDump{}, hi, lo, j, m[i])
	}
	last := len(z) - 1
	for i := range last {
		z[i] = z[i]>>divstep.Steps | z[i+1]<<(64-divstep.Steps)
	}
	z[last] = uint64(int64(z[last]) >> divstep.Steps)
}

// mulAdd64 returns (hi, lo) + xy modulo 2^128, for x ≤ 2^60. On arm64 it makes x
// long; package divstep says why.
func mulAdd64(_ ct.NoDump, hi, lo, x, y uint64) (uint64, uint64) {
	if runtime.GOARCH == "arm64" {
		var borrow uint64
		x += 1 << 62
		lo, borrow = bits.Sub64(lo, y<<62, 0)
		hi, _ = bits.Sub64(hi, y>>2, borrow)
	}
	h, l := bits.Mul64(x, y)
	lo, carry := bits.Add64(lo, l, 0)
	hi, _ = bits.Add64(hi, h, carry)
	return hi, lo
}

// A pair is two numbers that matrices act on, with room for their next values.
type pair struct {
	space [4][maxWords]uint64
	words int //ct:public
	turn  int //ct:public
}

func (p *pair) set(a, b Nat, words int) {
	newSigned(&p.space[0], a)
	newSigned(&p.space[1], b)
	p.words = words
}

func (p *pair) values() (a, b signed) {
	return p.space[p.turn][:p.words], p.space[p.turn+1][:p.words]
}

// apply multiplies the pair by t/2^60 modulo m, given -1/m modulo 2^60 as a long
// operand. If the division is exact, no multiple of m is added.
func (p *pair) apply(_ ct.NoDump, t *divstep.Matrix, m signed, inverse int64) {
	ct.ClearSlots()
	a, b := p.values()
	p.turn ^= 2
	nextA, nextB := p.values()
	const low = 1<<divstep.Steps - 1
	a0, b0 := divstep.Long(int64(a[0])), divstep.Long(int64(b[0]))
	nextA.combine(ct.NoDump{}, t.U, a, t.V, b, uint64((t.U*a0+t.V*b0)*inverse&low), m)
	nextB.combine(ct.NoDump{}, t.Q, a, t.R, b, uint64((t.Q*a0+t.R*b0)*inverse&low), m)
}

// extendedGCD sets gcd to gcd(m, x), for an odd m ≥ x, by taking (f, g) from (m, x)
// to (±gcd, 0). If de is not nil it takes that pair from (0, 1) along with them,
// so that f = dx and g = ex modulo m. It returns whether f ends negative.
func extendedGCD(gcd, m, x Nat, de *pair) ct.Choice {
	var space [maxWords]uint64
	modulus := newSigned(&space, m)
	inverse := divstep.Long(-int64(divstep.WordInverse(ct.NoDump{}, modulus[0])))
	ct.ClearSlots()
	var fg pair
	fg.set(m, x, len(modulus))
	if de != nil {
		de.set(nil, Nat{1}, len(modulus))
	}
	var t divstep.Matrix
	var z int64
	for range divstep.Batches(len(m) * LimbBits) {
		f, g := fg.values()
		z = divstep.Batch(ct.NoDump{}, &t, z, int64(f[0]), int64(g[0]))
		fg.apply(ct.NoDump{}, &t, modulus, inverse)
		if de != nil {
			de.apply(ct.NoDump{}, &t, modulus, inverse)
		}
	}
	f, _ := fg.values()
	negative := f.negative()
	f.store(gcd, negative)
	clear(fg.space[:])
	clear(modulus)
	return negative
}

// gcdOdd sets z to gcd(m, x), for an odd m ≥ x, or to zero if both are zero.
func gcdOdd(z, m, x Nat) { extendedGCD(z, m, x, nil) }

// invertOdd sets z to 1/x mod m, for an odd m > x, and returns whether x is
// coprime to m.
func invertOdd(z, x, m Nat) ct.Choice {
	ct.ClearSlots()
	n := len(m)
	var space [MaxLimbs + 1]uint
	var de pair
	w := Nat(space[:n+1])
	negative := extendedGCD(w[:n], m, x, &de)
	coprime := w.Equal(Nat{1})

	// The inverse is ±d. Adding 2^slackBits·m makes that a natural number.
	d, _ := de.values()
	d.store(w, negative)
	w[n] += addMul(ct.NoDump{}, w, m, 1<<slackBits)
	z.Mod(w, m)
	clear(de.space[:])
	clear(w)
	return coprime
}
