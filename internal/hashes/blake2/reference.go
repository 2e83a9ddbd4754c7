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

// mix is the function G (section 3.1).
func mix[W Word](_ ct.NoDump, v *[16]W, a, b, c, d int, x, y *W) {
	r1, r2, r3, r4 := 16, 12, 8, 7
	if wide[W]() {
		r1, r2, r3, r4 = 32, 24, 16, 63
	}
	v[a] += v[b] + *x
	v[d] = rotateRight(v[d]^v[a], r1)
	v[c] += v[d]
	v[b] = rotateRight(v[b]^v[c], r2)
	v[a] += v[b] + *y
	v[d] = rotateRight(v[d]^v[a], r3)
	v[c] += v[d]
	v[b] = rotateRight(v[b]^v[c], r4)
}

func rotateRight[W Word](x W, n int) W { return x>>n | x<<(8*int(unsafe.Sizeof(x))-n) }

// reference is the function F (section 3.2), for a block that is counted already.
// last is the flag f: all ones or zero.
//
//go:noinline
func (s *state[W]) reference(z ct.NoDump, m *[16]W, last W) {
	rounds := 10
	if wide[W]() {
		rounds = 12
	}
	var v [16]W
	for i := range s.h {
		v[i], v[i+8] = s.h[i], iv[W](i)
	}
	v[12] ^= s.t[0]
	v[13] ^= s.t[1]
	v[14] ^= last
	for r := range rounds {
		o := &sigma[r%len(sigma)]
		mix(z, &v, 0, 4, 8, 12, &m[o[0]], &m[o[1]])
		mix(z, &v, 1, 5, 9, 13, &m[o[2]], &m[o[3]])
		mix(z, &v, 2, 6, 10, 14, &m[o[4]], &m[o[5]])
		mix(z, &v, 3, 7, 11, 15, &m[o[6]], &m[o[7]])
		mix(z, &v, 0, 5, 10, 15, &m[o[8]], &m[o[9]])
		mix(z, &v, 1, 6, 11, 12, &m[o[10]], &m[o[11]])
		mix(z, &v, 2, 7, 8, 13, &m[o[12]], &m[o[13]])
		mix(z, &v, 3, 4, 9, 14, &m[o[14]], &m[o[15]])
	}
	for i := range s.h {
		s.h[i] ^= v[i] ^ v[i+8]
	}
}
