package bignum

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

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
