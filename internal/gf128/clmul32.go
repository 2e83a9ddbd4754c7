package gf128

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A sparse 32-bit word has 8 bits, so no counter can overflow.
const sparse32 = sparse >> 32

type terms32 [len(terms{})]uint32

func (t *terms32) set(_ ct.NoDump, b uint32) {
	b0, b1, b2, b3 := b&sparse32, b>>1&sparse32, b>>2&sparse32, b>>3&sparse32
	*t = terms32{b0, b1, b0 ^ b1, b2, b3, b2 ^ b3, b0 ^ b2, b1 ^ b3, b0 ^ b1 ^ b2 ^ b3}
}

// A factor32 is a 64-bit polynomial prepared for dot32: its two halves and
// their sum, for one more level of Karatsuba's method.
type factor32 struct{ lo, hi, mid terms32 }

func (f *factor32) set(_ ct.NoDump, b uint64) {
	f.lo.set(ct.NoDump{}, uint32(b))
	f.hi.set(ct.NoDump{}, uint32(b>>32))
	f.mid.set(ct.NoDump{}, uint32(b^b>>32))
}

// dot32 returns the sum of the carry-less products a[i] b[i], by 32-bit
// multiplications.
func dot32(a []uint64, b []factor32) wide {
	var lo, hi, mid sum32
	b = b[:len(a)]
	for i := range b {
		lo.add(ct.NoDump{}, uint32(a[i]), &b[i].lo)
		hi.add(ct.NoDump{}, uint32(a[i]>>32), &b[i].hi)
		mid.add(ct.NoDump{}, uint32(a[i]^a[i]>>32), &b[i].mid)
	}
	var l, h terms
	for j := range l {
		both := lo.hi[j] ^ hi.lo[j]
		l[j] = uint64(lo.lo[j]) | uint64(both^mid.lo[j]^lo.lo[j])<<32
		h[j] = uint64(both^mid.hi[j]^hi.hi[j]) | uint64(hi.hi[j])<<32
	}
	return join(&l, &h)
}

// A sum32 is a sum of 32-bit by 32-bit products: the two words of each term.
type sum32 struct{ lo, hi terms32 }

// add adds the product of a and b to s.
func (s *sum32) add(_ ct.NoDump, a uint32, b *terms32) {
	a0, a1 := a&sparse32, a>>1&sparse32
	h, l := bits.Mul32(a0, b[0])
	s.lo[0] ^= l
	s.hi[0] ^= h
	h, l = bits.Mul32(a1, b[1])
	s.lo[1] ^= l
	s.hi[1] ^= h
	h, l = bits.Mul32(a0^a1, b[2])
	s.lo[2] ^= l
	s.hi[2] ^= h

	a2, a3 := a>>2&sparse32, a>>3&sparse32
	h, l = bits.Mul32(a2, b[3])
	s.lo[3] ^= l
	s.hi[3] ^= h
	h, l = bits.Mul32(a3, b[4])
	s.lo[4] ^= l
	s.hi[4] ^= h
	h, l = bits.Mul32(a2^a3, b[5])
	s.lo[5] ^= l
	s.hi[5] ^= h

	h, l = bits.Mul32(a0^a2, b[6])
	s.lo[6] ^= l
	s.hi[6] ^= h
	h, l = bits.Mul32(a1^a3, b[7])
	s.lo[7] ^= l
	s.hi[7] ^= h
	h, l = bits.Mul32(a0^a2^(a1^a3), b[8])
	s.lo[8] ^= l
	s.hi[8] ^= h
}
