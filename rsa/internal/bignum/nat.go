// Package bignum computes with natural numbers of which only the size is
// public. Every branch and address depends on lengths of slices alone, except in
// a function with VarTime in its name.
//
// Nothing here allocates. The caller supplies each result, and scratch space is
// on the stack and cleared after use. A result may be the same slice as an
// operand unless a comment forbids it, but may not overlap one otherwise.
// Lengths that do not fit together cause a panic.
//
// Limbs stay out of goroutine dumps: a function that takes one by value, or runs
// in an inner loop, starts with a [ct.NoDump], and the callers of the others
// start with [ct.ClearSlots].
//
//ct:strict
package bignum

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	LimbBits = bits.UintSize      // the width of a limb
	MaxBits  = 16384              // the greatest size of a modulus or divisor
	MaxLimbs = MaxBits / LimbBits // the same in limbs

	limbBytes = LimbBits / 8
)

const wrongLength = "bignum: the operands' lengths do not fit together"

// A Nat is a natural number, least significant limb first. Its length is
// public, and any of its limbs may be zero.
type Nat []uint

// Limbs returns how many limbs hold a number of the given size.
func Limbs(bits int) int { return (bits + LimbBits - 1) / LimbBits }

// limb returns limb i, which is zero beyond the end of x.
func (x Nat) limb(i int) uint {
	if uint(i) < uint(len(x)) {
		return x[i]
	}
	return 0
}

// Set sets z to x, padded with zeros or cut to the length of z.
func (z Nat) Set(x Nat) { clear(z[copy(z, x):]) }

// SetUint sets z, which must have a limb, to v.
func (z Nat) SetUint(v uint) {
	clear(z)
	z[0] = v
}

// SetBytes sets z to the big-endian b, of any length, and returns whether the
// value fits. If not, z gets its low limbs.
func (z Nat) SetBytes(b []byte) ct.Choice {
	for i := range z {
		if len(b) >= limbBytes {
			z[i] = loadLimb(b[len(b)-limbBytes:])
			b = b[:len(b)-limbBytes]
			continue
		}
		var v uint
		for _, c := range b {
			v = v<<8 | uint(c)
		}
		z[i], b = v, nil
	}
	var excess uint
	for _, c := range b {
		excess |= uint(c)
	}
	return isZero(excess)
}

// FillBytes writes x to b in big-endian order, padded with zeros or cut to its
// low len(b) bytes.
func (x Nat) FillBytes(b []byte) {
	i := 0
	for ; len(b) >= limbBytes; i++ {
		storeLimb(b[len(b)-limbBytes:], x.limb(i))
		b = b[:len(b)-limbBytes]
	}
	for j, v := len(b)-1, x.limb(i); j >= 0; j, v = j-1, v>>8 {
		b[j] = byte(v)
	}
}

// IsZero returns whether x is zero.
func (x Nat) IsZero() ct.Choice { return x.Equal(nil) }

// IsOdd returns whether x is odd.
func (x Nat) IsOdd() ct.Choice { return ct.Choice(x.limb(0) & 1) }

// Equal returns whether x = y. Their lengths may differ.
func (x Nat) Equal(y Nat) ct.Choice {
	var difference uint
	for i := range max(len(x), len(y)) {
		difference |= x.limb(i) ^ y.limb(i)
	}
	return isZero(difference)
}

// Less returns whether x < y. Their lengths may differ.
func (x Nat) Less(y Nat) ct.Choice {
	var borrow uint
	for i := range max(len(x), len(y)) {
		_, borrow = bits.Sub(x.limb(i), y.limb(i), borrow)
	}
	return ct.Choice(borrow)
}

// Select sets z to yes if c is 1, and to no if c is 0. All have one length.
func (z Nat) Select(c ct.Choice, yes, no Nat) {
	if len(yes) != len(z) || len(no) != len(z) {
		panic(wrongLength)
	}
	mask := uint(c.Mask())
	for i := range z {
		z[i] = no[i] ^ mask&(yes[i]^no[i])
	}
}

// Add sets z to x + y and returns the carry. Operands may be shorter than z.
func (z Nat) Add(x, y Nat) ct.Choice {
	if len(x) > len(z) || len(y) > len(z) {
		panic(wrongLength)
	}
	var carry uint
	for i := range z {
		z[i], carry = bits.Add(x.limb(i), y.limb(i), carry)
	}
	return ct.Choice(carry)
}

// Sub sets z to x - y and returns the borrow. Operands may be shorter than z.
func (z Nat) Sub(x, y Nat) ct.Choice {
	if len(x) > len(z) || len(y) > len(z) {
		panic(wrongLength)
	}
	var borrow uint
	for i := range z {
		z[i], borrow = bits.Sub(x.limb(i), y.limb(i), borrow)
	}
	return ct.Choice(borrow)
}

// Mul sets z to xy. It must have at least len(x) + len(y) limbs, and may not
// overlap x or y.
func (z Nat) Mul(x, y Nat) {
	if len(z) < len(x)+len(y) {
		panic(wrongLength)
	}
	clear(z)
	for i, v := range y {
		z[i+len(x)] = addMul(ct.NoDump{}, z[i:], x, v)
	}
}

func isZero(v uint) ct.Choice { return ct.Equal(uint64(v), 0) }

func loadLimb(b []byte) uint {
	if LimbBits == 32 {
		return uint(binary.BigEndian.Uint32(b))
	}
	return uint(binary.BigEndian.Uint64(b))
}

func storeLimb(b []byte, v uint) {
	if LimbBits == 32 {
		binary.BigEndian.PutUint32(b, uint32(v))
	} else {
		binary.BigEndian.PutUint64(b, uint64(v))
	}
}

// addMul adds xv to the low len(x) limbs of z, and returns the limb above.
func addMul(_ ct.NoDump, z, x Nat, v uint) (carry uint) {
	z = z[:len(x)]
	for i := range x {
		hi, lo := bits.Mul(x[i], v)
		lo, c := bits.Add(lo, z[i], 0)
		hi, _ = bits.Add(hi, 0, c)
		z[i], c = bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, c)
	}
	return carry
}

// addIf adds x to the low len(x) limbs of z if c is 1, and returns the carry.
func addIf(_ ct.NoDump, c ct.Choice, z, x Nat) (carry uint) {
	mask := uint(c.Mask())
	z = z[:len(x)]
	for i := range x {
		z[i], carry = bits.Add(z[i], x[i]&mask, carry)
	}
	return carry
}

// reduceOnce sets z to x + carry·R, less m if that is not negative. The sum
// must be below 2m, and z may not overlap x.
func reduceOnce(_ ct.NoDump, z, x Nat, carry uint, m Nat) {
	x, m = x[:len(z)], m[:len(z)]
	var borrow uint
	for i := range z {
		z[i], borrow = bits.Sub(x[i], m[i], borrow)
	}
	z.Select(ct.Choice(borrow&^carry), x, z)
}
