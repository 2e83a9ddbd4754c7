package curve25519

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Clamp clears bits 0, 1, 2 and 255 of k, and sets bit 254.
func Clamp(k *[32]byte) {
	k[0] &^= 7
	k[31] = k[31]&0x7f | 0x40
}

// X25519Base sets out = X25519(scalar, 9). It works on edwards25519, whose
// generator maps to u = 9 and has a table. The arguments may alias.
func X25519Base(out, scalar *[32]byte) {
	k := *scalar
	Clamp(&k)
	var p Point
	p.ScalarBaseMult(&k).EncodeMontgomery(out)
}

// X25519 sets out to the function of RFC 7748, section 5. It returns 1 if u has
// low order, which makes out all zeros. The arguments may alias.
func X25519(out, scalar, u *[32]byte) (lowOrder ct.Choice) {
	k := *scalar
	Clamp(&k)
	var x1 element
	w := readWords(u)
	unpack(&x1, &w)

	s := ladder{X3: x1}
	s.X2.One()
	s.Z3.One()
	if kernel := backend.X25519.Select(); kernel == backend.Reference {
		ladderReference(&s, &x1, &k)
	} else {
		ladderByKernel(kernel, &s, &x1, &k)
	}
	encodeRatio(out, &s.X2, &s.Z2)
	var zero [32]byte
	return ct.EqualBytes(out[:], zero[:])
}

// A ladder holds two points of the Montgomery curve or its twist, as u = X/Z.
type ladder struct{ X2, Z2, X3, Z3 element }

// ladderReference is the loop of RFC 7748, section 5, in its names.
func ladderReference(s *ladder, x1 *element, k *[32]byte) {
	var a24, a, aa, b, bb, e, c, d, da, cb element
	unpack(&a24, &words{121665})
	swap := 0
	for t := 254; t >= 0; t-- {
		kt := bit(k, t)
		swap ^= kt
		s.X2.Swap(&s.X3, swap)
		s.Z2.Swap(&s.Z3, swap)
		swap = kt

		a.Add(&s.X2, &s.Z2)
		aa.Square(&a)
		b.Subtract(&s.X2, &s.Z2)
		bb.Square(&b)
		e.Subtract(&aa, &bb)
		c.Add(&s.X3, &s.Z3)
		d.Subtract(&s.X3, &s.Z3)
		da.Multiply(&d, &a)
		cb.Multiply(&c, &b)
		s.X3.Add(&da, &cb).Square(&s.X3)
		s.Z3.Subtract(&da, &cb).Square(&s.Z3).Multiply(x1, &s.Z3)
		s.X2.Multiply(&aa, &bb)
		s.Z2.Multiply(&a24, &e).Add(&aa, &s.Z2).Multiply(&e, &s.Z2)
	}
	s.X2.Swap(&s.X3, swap)
	s.Z2.Swap(&s.Z3, swap)
}

// ladderFlips say, for each step, whether the two points first change places.
type ladderFlips [255]uint8

// ladderByKernel is ladderReference, with the swaps worked out first.
func ladderByKernel(kernel backend.Kernel, s *ladder, x1 *element, k *[32]byte) {
	var flips ladderFlips
	previous := 0
	for step := range flips {
		kt := bit(k, len(flips)-1-step)
		flips[step], previous = uint8(kt^previous), kt
	}
	ladderSteps(kernel, s, x1, &flips)
	s.X2.Swap(&s.X3, previous)
	s.Z2.Swap(&s.Z3, previous)
}

// ladderStepsUnrolled takes every step, for points whose difference is u. Its
// sums skip their carries. The reference runs 1.15 times the instructions
// (callgrind, amd64, purego).
func ladderStepsUnrolled(s *ladder, u *element, flips *ladderFlips) {
	for _, flip := range flips {
		ladderStepElements(s, u, int(flip))
	}
}
