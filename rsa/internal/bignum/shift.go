package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const logLimbBits = 4 + LimbBits/32

// Lsh sets z to x·2^count, cut to the length of z. The count is secret, and
// must be below the size of z in bits.
func (z Nat) Lsh(x Nat, count uint) {
	z.Set(x)
	factor := powerOfTwo(count)
	var carry uint
	for i := range z {
		hi, lo := bits.Mul(z[i], factor)
		z[i], carry = lo|carry, hi
	}
	// Whole limbs take a pass for each bit of the count, kept if that bit is set.
	count >>= logLimbBits
	for step := 1; step < len(z); step, count = 2*step, count>>1 {
		for i := len(z) - 1; i >= 0; i-- {
			z[i] ^= -(count & 1) & (z[i] ^ z.limb(i-step))
		}
	}
}

// Rsh sets z to ⌊x/2^count⌋, where x is no longer than z. The count is secret,
// and must be below the size of z in bits.
func (z Nat) Rsh(x Nat, count uint) {
	if len(x) > len(z) {
		panic(wrongLength)
	}
	z.Set(x)
	// Shift left by LimbBits - count, the last bit apart, and drop a limb.
	factor := powerOfTwo(^count)
	var carry uint
	for i := len(z) - 1; i >= 0; i-- {
		hi, lo := bits.Mul(z[i], factor)
		z[i], carry = hi<<1|lo>>(LimbBits-1)|carry, lo<<1
	}
	count >>= logLimbBits
	for step := 1; step < len(z); step, count = 2*step, count>>1 {
		for i := range z {
			z[i] ^= -(count & 1) & (z[i] ^ z.limb(i+step))
		}
	}
}

// powerOfTwo returns 2^(count mod LimbBits), with no shift by a secret count.
func powerOfTwo(count uint) uint {
	power := uint(1)
	for i := range logLimbBits {
		power ^= -(count >> i & 1) & (power ^ power<<(1<<i))
	}
	return power
}

// BitLen returns the length of x in bits, which is as secret as x.
func (x Nat) BitLen() uint {
	var top, below uint
	for i, v := range x {
		zero := isZero(v)
		top, below = ct.Select(zero, top, v), ct.Select(zero, below, uint(i)*LimbBits)
	}
	return below + limbLen(ct.NoDump{}, top)
}

// TrailingZeros returns how often 2 divides x, which is as secret as x. For
// zero it returns the size of x in bits.
func (x Nat) TrailingZeros() uint {
	low, below := uint(1), uint(len(x))*LimbBits
	for i := len(x) - 1; i >= 0; i-- {
		zero := isZero(x[i])
		low, below = ct.Select(zero, low, x[i]), ct.Select(zero, below, uint(i)*LimbBits)
	}
	return below + limbLen(ct.NoDump{}, low&-low) - 1
}

// limbLen is bits.Len, which uses a table on some targets.
func limbLen(_ ct.NoDump, v uint) (n uint) {
	for half := uint(LimbBits / 2); half > 0; half /= 2 {
		zero := isZero(v >> half)
		v, n = ct.Select(zero, v, v>>half), ct.Select(zero, n, n+half)
	}
	return n + v
}
