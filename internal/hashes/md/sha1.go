package md

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const sha1BlockSize = 64

// The constants of section 4.2.1, one for every 20 rounds.
const k0, k1, k2, k3 = 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6

// The functions of section 4.1.1, in forms with fewer operations.

func ch(x, y, z uint32) uint32     { return x&(y^z) ^ z }
func parity(x, y, z uint32) uint32 { return x ^ (y ^ z) }
func maj(x, y, z uint32) uint32    { return x&(y|z) | y&z }

// sha1Reference is section 6.1.2, for each whole block of p.
func sha1Reference(_ ct.NoDump, h *[5]uint32, p []byte) {
	var w schedule
	for ; len(p) >= sha1BlockSize; p = p[sha1BlockSize:] {
		for t := range 16 { // step 1
			w.load(t, (*[sha1BlockSize]byte)(p))
		}
		for t := 16; t < 80; t++ {
			w.expand(t)
		}
		a, b, c, d, e := h[0], h[1], h[2], h[3], h[4] // step 2
		for t := range 80 {                           // step 3
			var f, k uint32
			switch {
			case t < 20:
				f, k = ch(b, c, d), k0
			case t < 40:
				f, k = parity(b, c, d), k1
			case t < 60:
				f, k = maj(b, c, d), k2
			default:
				f, k = parity(b, c, d), k3
			}
			a, b, c, d, e = bits.RotateLeft32(a, 5)+f+e+k+w[t], a, bits.RotateLeft32(b, 30), c, d
		}
		h[0], h[1], h[2], h[3], h[4] = h[0]+a, h[1]+b, h[2]+c, h[3]+d, h[4]+e // step 4
	}
	clear(w[:16]) // the message, which a goroutine dump could print as stale arguments
}

// A schedule holds the words W of step 1.
type schedule [80]uint32

// load sets and returns word t, for t < 16.
func (w *schedule) load(t int, block *[sha1BlockSize]byte) uint32 {
	w[t] = binary.BigEndian.Uint32(block[4*t : 4*t+4])
	return w[t]
}

// expand sets and returns word t, for t ≥ 16.
func (w *schedule) expand(t int) uint32 {
	w[t] = bits.RotateLeft32(w[t-3]^w[t-8]^w[t-14]^w[t-16], 1)
	return w[t]
}

// round is one pass of step 3, given f(b, c, d) and K + W. It returns the two
// values that are new: T, which takes the place of e, and the rotated b.
func round(a, b, e, f, kw uint32) (_, _ uint32) {
	return e + kw + f + bits.RotateLeft32(a, 5), bits.RotateLeft32(b, 30)
}

// sha1Unrolled takes half of the reference's instructions (amd64, by callgrind).
// Where the standard moves each working variable along after a round, this moves
// their roles, which come back to the same variables after five.
func sha1Unrolled(_ ct.NoDump, h *[5]uint32, p []byte) {
	var w schedule
	for ; len(p) >= sha1BlockSize; p = p[sha1BlockSize:] {
		block := (*[sha1BlockSize]byte)(p)
		a, b, c, d, e := h[0], h[1], h[2], h[3], h[4]

		for t := 0; t <= 10; t += 5 {
			e, b = round(a, b, e, ch(b, c, d), k0+w.load(t, block))
			d, a = round(e, a, d, ch(a, b, c), k0+w.load(t+1, block))
			c, e = round(d, e, c, ch(e, a, b), k0+w.load(t+2, block))
			b, d = round(c, d, b, ch(d, e, a), k0+w.load(t+3, block))
			a, c = round(b, c, a, ch(c, d, e), k0+w.load(t+4, block))
		}
		e, b = round(a, b, e, ch(b, c, d), k0+w.load(15, block))
		d, a = round(e, a, d, ch(a, b, c), k0+w.expand(16))
		c, e = round(d, e, c, ch(e, a, b), k0+w.expand(17))
		b, d = round(c, d, b, ch(d, e, a), k0+w.expand(18))
		a, c = round(b, c, a, ch(c, d, e), k0+w.expand(19))
		for t := 20; t <= 35; t += 5 {
			e, b = round(a, b, e, parity(b, c, d), k1+w.expand(t))
			d, a = round(e, a, d, parity(a, b, c), k1+w.expand(t+1))
			c, e = round(d, e, c, parity(e, a, b), k1+w.expand(t+2))
			b, d = round(c, d, b, parity(d, e, a), k1+w.expand(t+3))
			a, c = round(b, c, a, parity(c, d, e), k1+w.expand(t+4))
		}
		for t := 40; t <= 55; t += 5 {
			e, b = round(a, b, e, maj(b, c, d), k2+w.expand(t))
			d, a = round(e, a, d, maj(a, b, c), k2+w.expand(t+1))
			c, e = round(d, e, c, maj(e, a, b), k2+w.expand(t+2))
			b, d = round(c, d, b, maj(d, e, a), k2+w.expand(t+3))
			a, c = round(b, c, a, maj(c, d, e), k2+w.expand(t+4))
		}
		for t := 60; t <= 75; t += 5 {
			e, b = round(a, b, e, parity(b, c, d), k3+w.expand(t))
			d, a = round(e, a, d, parity(a, b, c), k3+w.expand(t+1))
			c, e = round(d, e, c, parity(e, a, b), k3+w.expand(t+2))
			b, d = round(c, d, b, parity(d, e, a), k3+w.expand(t+3))
			a, c = round(b, c, a, parity(c, d, e), k3+w.expand(t+4))
		}
		h[0] += a
		h[1] += b
		h[2] += c
		h[3] += d
		h[4] += e
	}
	clear(w[:16])
}
