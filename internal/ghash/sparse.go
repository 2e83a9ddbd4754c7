package ghash

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file is the kernel backend.Sparse, which multiplies with integer products.
// It is about 7 times as fast as the reference (best time for 16 KiB, on Zen 3). It needs
// a multiplier that takes the same time for all operands: 32 by 32 bits on arm64
// and 32-bit machines, and 64 by 64 on the others.
//
// The arithmetic is that of POLYVAL (RFC 8452, section 3), whose bit order is
// that of an integer. GHASH is a change of byte order away (appendix A).

// stride is the number of blocks that share one reduction.
const stride = 8

// A sparseKey is a hash key H with its powers.
type sparseKey struct {
	// The low half, the high half and the sum of the halves of each power, from
	// H^stride down to H. Products here are POLYVAL's: a times b is
	// a b x^-128 modulo P = x^128 + x^127 + x^126 + x^121 + 1.
	lo, hi, mid factors
}

// A run is up to stride field elements, divided as the powers in a sparseKey are.
type run struct {
	lo, hi, mid [stride]uint64
}

func (r *run) set(i int, e wide) {
	r.lo[i], r.hi[i], r.mid[i] = e.lo, e.hi, e.lo^e.hi
}

// setPowers sets k to the key, with powers up to H^n or H^stride.
func (k *sparseKey) setPowers(f Function, key *[blockSize]byte, n int) {
	h := f.load(key)
	if f == GHASH {
		h = mulX(h)
	}
	var r run
	for i := stride - 1; ; i-- {
		k.lo[i].set(ct.NoDump{}, h.lo)
		k.hi[i].set(ct.NoDump{}, h.hi)
		k.mid[i].set(ct.NoDump{}, h.lo^h.hi)
		if i == 0 || stride-i >= n {
			return
		}
		r.set(0, h)
		ct.ScrubSmall()
		h = k.evaluate(&r, 1)
	}
}

// evaluate returns r[0] H^n + r[1] H^(n-1) + ... + r[n-1] H, for n <= stride.
func (k *sparseKey) evaluate(r *run, n int) wide {
	// Karatsuba's method, on 64-bit halves.
	lo := k.lo.dot(r.lo[:n])
	hi := k.hi.dot(r.hi[:n])
	mid := k.mid.dot(r.mid[:n]).xor(lo).xor(hi)
	w0, w1, w2, w3 := lo.lo, lo.hi^mid.lo, hi.lo^mid.hi, hi.hi

	// Montgomery reduction. P is 1 modulo x^64, so adding w0 P clears the first
	// word and adding w1 P x^64 the second; dropping them divides by x^128.
	w1 ^= w0<<57 ^ w0<<62 ^ w0<<63
	w2 ^= w0>>7 ^ w0>>2 ^ w0>>1 ^ w0
	w2 ^= w1<<57 ^ w1<<62 ^ w1<<63
	w3 ^= w1>>7 ^ w1>>2 ^ w1>>1 ^ w1
	return wide{w2, w3}
}

// mulX returns a x modulo P.
func mulX(a wide) wide {
	carry := -(a.hi >> 63)
	return wide{a.lo<<1 ^ carry&1, a.hi<<1 ^ a.lo>>63 ^ carry&(1<<63|1<<62|1<<57)}
}

// absorb hashes the whole blocks of blocks into y.
func (k *sparseKey) absorb(f Function, y *[blockSize]byte, blocks []byte) {
	var r run
	sum := f.load(y)
	for len(blocks) >= blockSize {
		n := min(stride, len(blocks)/blockSize)
		r.set(0, sum.xor(f.load((*[blockSize]byte)(blocks))))
		for i := 1; i < n; i++ {
			r.set(i, f.load((*[blockSize]byte)(blocks[i*blockSize:])))
		}
		sum = k.evaluate(&r, n)
		blocks = blocks[n*blockSize:]
	}
	f.store(y, &sum)
}

// load reads a block as an element of POLYVAL's field.
func (f Function) load(b *[blockSize]byte) wide {
	if f == GHASH {
		return wide{binary.BigEndian.Uint64(b[8:]), binary.BigEndian.Uint64(b[:8])}
	}
	return wide{binary.LittleEndian.Uint64(b[:8]), binary.LittleEndian.Uint64(b[8:])}
}

func (f Function) store(b *[blockSize]byte, e *wide) {
	if f == GHASH {
		binary.BigEndian.PutUint64(b[:8], e.hi)
		binary.BigEndian.PutUint64(b[8:], e.lo)
		return
	}
	binary.LittleEndian.PutUint64(b[:8], e.lo)
	binary.LittleEndian.PutUint64(b[8:], e.hi)
}

// Integer multiplication gives a carry-less product if the carries have room.
// Call a word sparse if only every fourth bit can be set. The integer product
// of two sparse words is a row of 4-bit counters, and while none reaches 16,
// their lowest bits are the carry-less product. The other bits are masked off,
// which can wait until many products have been XORed together.
//
// A 64-bit polynomial is a0 + a1 x + a2 x^2 + a3 x^3 with each ai sparse. Two
// levels of Karatsuba's method multiply two of these with nine products of
// sparse words, called terms. Putting the terms together is linear, so it too
// is done once for a whole sum of products.

// sparse is the mask of a sparse word.
const sparse = 0x1111111111111111

// terms has one word for each of the nine terms. Their operands are, in order,
//
//	a0     a1     a0+a1
//	a2     a3     a2+a3
//	a0+a2  a1+a3  a0+a1+a2+a3
type terms [9]uint64

// A wide is a polynomial of degree below 128. Bit i is the coefficient of x^i.
type wide struct{ lo, hi uint64 }

func (a wide) xor(b wide) wide { return wide{a.lo ^ b.lo, a.hi ^ b.hi} }

// join returns the product whose terms have the given low and high words.
func join(lo, hi *terms) wide {
	l := wide{joinPair(lo[0], lo[1], lo[2]), joinPair(hi[0], hi[1], hi[2])}
	h := wide{joinPair(lo[3], lo[4], lo[5]), joinPair(hi[3], hi[4], hi[5])}
	m := wide{joinPair(lo[6], lo[7], lo[8]), joinPair(hi[6], hi[7], hi[8])}
	m = m.xor(l).xor(h)
	return wide{ // l + m x^2 + h x^4
		l.lo ^ m.lo<<2 ^ h.lo<<4,
		l.hi ^ m.hi<<2 ^ h.hi<<4 ^ m.lo>>62 ^ h.lo>>60,
	}
}

// joinPair returns a word of (a + a'x)(b + b'x), given that word of the integer
// products ab, a'b' and (a + a')(b + b'). No bit leaves its counter.
func joinPair(l, h, m uint64) uint64 {
	return l&sparse | (m^l^h)&sparse<<1 | h&sparse<<2
}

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
