package md

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A word is that of SHA-256 or of SHA-512. The compiler makes a copy of each
// function below for either, and settles every test of the size as it does so.
type word interface{ uint32 | uint64 }

// rotr rotates right, by n256 bits in SHA-256 and by n512 in SHA-512.
func rotr[W word](x W, n256, n512 int) W {
	if unsafe.Sizeof(x) == 4 {
		return W(bits.RotateLeft32(uint32(x), -n256))
	}
	return W(bits.RotateLeft64(uint64(x), -n512))
}

// shr shifts right, by n256 bits in SHA-256 and by n512 in SHA-512.
func shr[W word](x W, n256, n512 uint) W {
	if unsafe.Sizeof(x) == 4 {
		return x >> n256
	}
	return x >> n512
}

// sha2Reference is sections 6.2.2 and 6.4.2, for each whole block of p. There is
// a round for each constant in k.
func sha2Reference[W word](_ ct.NoDump, hash *[8]W, p []byte, k []W) {
	var schedule [len(k512)]W
	w := schedule[:len(k)]
	size := int(unsafe.Sizeof(w[0]))

	for ; len(p) >= 16*size; p = p[16*size:] {
		for t := range 16 {
			if size == 4 {
				schedule[t] = W(binary.BigEndian.Uint32(p[4*t : 4*t+4]))
			} else {
				schedule[t] = W(binary.BigEndian.Uint64(p[8*t : 8*t+8]))
			}
		}

		a, b, c, d, e, f, g, h := hash[0], hash[1], hash[2], hash[3], hash[4], hash[5], hash[6], hash[7]
		for t := range w {
			// The schedule and the rounds are each a chain of dependent steps. In
			// one loop the processor overlaps them, which gains a fifth.
			if t >= 16 {
				// σ0 and σ1, each with one rotation factored out of its two.
				x, y := w[t-15], w[t-2]
				sigma0 := rotr(x^rotr(x, 18-7, 8-1), 7, 1) ^ shr(x, 3, 7)
				sigma1 := rotr(y^rotr(y, 19-17, 61-19), 17, 19) ^ shr(y, 10, 6)
				w[t] = w[t-7] + w[t-16] + sigma0 + sigma1
			}

			sum1 := rotr(e, 6, 14) ^ rotr(e, 11, 18) ^ rotr(e, 25, 41)
			ch := (f^g)&e ^ g
			t1 := h + k[t] + w[t] + ch + sum1

			sum0 := rotr(a, 2, 28) ^ rotr(a, 13, 34) ^ rotr(a, 22, 39)
			maj := (b^c)&a ^ b&c
			a, b, c, d, e, f, g, h = t1+maj+sum0, a, b, c, d+t1, e, f, g
		}
		hash[0], hash[1], hash[2], hash[3] = hash[0]+a, hash[1]+b, hash[2]+c, hash[3]+d
		hash[4], hash[5], hash[6], hash[7] = hash[4]+e, hash[5]+f, hash[6]+g, hash[7]+h
	}
	clear(w[:16]) // the message, which a goroutine dump could print as stale arguments
}
