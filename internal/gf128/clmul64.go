package gf128

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A factor64 is a 64-bit polynomial prepared for dot64. Two sparse words of 16
// bits each could bring a counter to 16, so its low four bits are kept out of
// the terms. A sparse word times those fits in a word and has no carries.
type factor64 struct {
	terms terms
	low   uint64
}

func (f *factor64) set(_ ct.NoDump, b uint64) {
	f.low = b & 0xf
	b ^= f.low
	b0, b1, b2, b3 := b&sparse, b>>1&sparse, b>>2&sparse, b>>3&sparse
	f.terms = terms{b0, b1, b0 ^ b1, b2, b3, b2 ^ b3, b0 ^ b2, b1 ^ b3, b0 ^ b1 ^ b2 ^ b3}
}

// dot64 returns the sum of the carry-less products a[i] b[i], by 64-bit
// multiplications.
func dot64(a []uint64, b []factor64) wide {
	// The sums are arrays so that they stay in memory. As variables they
	// outnumber the registers, and the compiler's spills cost more.
	var lo, hi terms
	var low [4]uint64
	b = b[:len(a)]
	for i := range b {
		f := &b[i]

		a0, a1 := a[i]&sparse, a[i]>>1&sparse
		h, l := bits.Mul64(a0, f.terms[0])
		lo[0] ^= l
		hi[0] ^= h
		h, l = bits.Mul64(a1, f.terms[1])
		lo[1] ^= l
		hi[1] ^= h
		h, l = bits.Mul64(a0^a1, f.terms[2])
		lo[2] ^= l
		hi[2] ^= h
		low[0] ^= a0 * f.low
		low[1] ^= a1 * f.low

		a2, a3 := a[i]>>2&sparse, a[i]>>3&sparse
		h, l = bits.Mul64(a2, f.terms[3])
		lo[3] ^= l
		hi[3] ^= h
		h, l = bits.Mul64(a3, f.terms[4])
		lo[4] ^= l
		hi[4] ^= h
		h, l = bits.Mul64(a2^a3, f.terms[5])
		lo[5] ^= l
		hi[5] ^= h
		low[2] ^= a2 * f.low
		low[3] ^= a3 * f.low

		h, l = bits.Mul64(a0^a2, f.terms[6])
		lo[6] ^= l
		hi[6] ^= h
		h, l = bits.Mul64(a1^a3, f.terms[7])
		lo[7] ^= l
		hi[7] ^= h
		h, l = bits.Mul64(a0^a2^(a1^a3), f.terms[8])
		lo[8] ^= l
		hi[8] ^= h
	}
	return join(&lo, &hi).xor(wide{
		low[0] ^ low[1]<<1 ^ low[2]<<2 ^ low[3]<<3,
		low[1]>>63 ^ low[2]>>62 ^ low[3]>>61,
	})
}
