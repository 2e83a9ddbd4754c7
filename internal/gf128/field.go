// Package gf128 is GHASH (SP 800-38D, section 6.4) and POLYVAL in portable Go,
// by integer multiplication, with no table and no branch on the key or the
// data. Only the number of blocks may leak, given a multiplier that takes the
// same time for all operands: 64 by 64 bits on a 64-bit machine, and 32 by 32
// on the others.
//
// The arithmetic is that of POLYVAL (RFC 8452, section 3), whose bit order is
// that of an integer. GHASH is a change of byte order away (appendix A).
//
//ct:strict
package gf128

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// stride is the number of blocks that share one reduction.
const stride = 8

// A Key is a hash key H with its powers. It holds no pointers. The zero value
// is the key H = 0.
type Key struct {
	// The low half, the high half and the sum of the halves of each power, from
	// H^stride down to H. Products here are POLYVAL's: a times b is
	// a b x^-128 modulo P = x^128 + x^127 + x^126 + x^121 + 1.
	lo, hi, mid [stride]factor
}

// A run is up to stride field elements, divided as the powers in a Key are.
type run struct {
	lo, hi, mid [stride]uint64
}

func (r *run) set(i int, e wide) {
	r.lo[i], r.hi[i], r.mid[i] = e.lo, e.hi, e.lo^e.hi
}

// setPowers sets k to the key, with powers up to H^n or H^stride.
func (k *Key) setPowers(o order, key *[blockSize]byte, n int) {
	h := o.load(key)
	if o == reversed {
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
func (k *Key) evaluate(r *run, n int) wide {
	// Karatsuba's method, on 64-bit halves.
	lo := dot(r.lo[:n], k.lo[stride-n:])
	hi := dot(r.hi[:n], k.hi[stride-n:])
	mid := dot(r.mid[:n], k.mid[stride-n:]).xor(lo).xor(hi)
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
