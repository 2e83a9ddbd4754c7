package blake2

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// iv returns a word of the initialization vector (RFC 7693, section 2.6).
// BLAKE2s has the top halves of BLAKE2b's.
func iv[W Word](i int) W { return W(iv64[i] >> (64 - 8*unsafe.Sizeof(W(0)))) }

var iv64 = [8]uint64{
	0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
}

// sigma is the order in which each round takes the message (section 2.7).
var sigma = [10][16]uint8{
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	{14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
	{11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
	{7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
	{9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
	{2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
	{12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
	{13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
	{6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
	{10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
}

// mix is half of the function G (section 3.1), with that half's two rotations.
func mix[W Word](_ ct.NoDump, a, b, c, d, x W, r1, r2 uintptr) (W, W, W, W) {
	a = a + x + b
	d ^= a
	d = d>>r1 | d<<(8*unsafe.Sizeof(d)-r1)
	c += d
	b ^= c
	return a, b>>r2 | b<<(8*unsafe.Sizeof(b)-r2), c, d
}

// reference runs the function F (section 3.2) on each block of p. Each counts
// for step bytes, and last is the flag f: all ones or zero.
//
//go:noinline
func (s *state[W]) reference(p []byte, step, last W) {
	rounds, r1, r2, r3, r4 := 10, uintptr(16), uintptr(12), uintptr(8), uintptr(7)
	if wide[W]() {
		rounds, r1, r2, r3, r4 = 12, 32, 24, 16, 63
	}
	var m [16]W
	var z ct.NoDump
	for ; len(p) >= blockSize[W](); p = p[blockSize[W]():] {
		for i := range m {
			m[i] = load[W](p[i*wordSize[W]():])
		}
		// step is small, so the sum carries just when the top bit falls.
		t := s.t[0] + step
		s.t[1] += (s.t[0] &^ t) >> (8*wordSize[W]() - 1)
		s.t[0] = t

		v0, v1, v2, v3, v4, v5, v6, v7 := s.h[0], s.h[1], s.h[2], s.h[3], s.h[4], s.h[5], s.h[6], s.h[7]
		v8, v9, v10, v11 := iv[W](0), iv[W](1), iv[W](2), iv[W](3)
		v12, v13, v14, v15 := iv[W](4)^t, iv[W](5)^s.t[1], iv[W](6)^last, iv[W](7)
		for r := range rounds {
			if r >= len(sigma) {
				r -= len(sigma)
			}
			o := &sigma[r]
			v0, v4, v8, v12 = mix(z, v0, v4, v8, v12, m[o[0]], r1, r2)
			v1, v5, v9, v13 = mix(z, v1, v5, v9, v13, m[o[2]], r1, r2)
			v2, v6, v10, v14 = mix(z, v2, v6, v10, v14, m[o[4]], r1, r2)
			v3, v7, v11, v15 = mix(z, v3, v7, v11, v15, m[o[6]], r1, r2)
			v0, v4, v8, v12 = mix(z, v0, v4, v8, v12, m[o[1]], r3, r4)
			v1, v5, v9, v13 = mix(z, v1, v5, v9, v13, m[o[3]], r3, r4)
			v2, v6, v10, v14 = mix(z, v2, v6, v10, v14, m[o[5]], r3, r4)
			v3, v7, v11, v15 = mix(z, v3, v7, v11, v15, m[o[7]], r3, r4)

			v0, v5, v10, v15 = mix(z, v0, v5, v10, v15, m[o[8]], r1, r2)
			v1, v6, v11, v12 = mix(z, v1, v6, v11, v12, m[o[10]], r1, r2)
			v2, v7, v8, v13 = mix(z, v2, v7, v8, v13, m[o[12]], r1, r2)
			v3, v4, v9, v14 = mix(z, v3, v4, v9, v14, m[o[14]], r1, r2)
			v0, v5, v10, v15 = mix(z, v0, v5, v10, v15, m[o[9]], r3, r4)
			v1, v6, v11, v12 = mix(z, v1, v6, v11, v12, m[o[11]], r3, r4)
			v2, v7, v8, v13 = mix(z, v2, v7, v8, v13, m[o[13]], r3, r4)
			v3, v4, v9, v14 = mix(z, v3, v4, v9, v14, m[o[15]], r3, r4)
		}
		s.h[0] ^= v0 ^ v8
		s.h[1] ^= v1 ^ v9
		s.h[2] ^= v2 ^ v10
		s.h[3] ^= v3 ^ v11
		s.h[4] ^= v4 ^ v12
		s.h[5] ^= v5 ^ v13
		s.h[6] ^= v6 ^ v14
		s.h[7] ^= v7 ^ v15
	}
}

// compressGo is compress in plain Go, whose frame holds the message and the state.
func (s *state[W]) compressGo(p []byte, step, last W) {
	s.reference(p, step, last)
	ct.ScrubSmall()
}
