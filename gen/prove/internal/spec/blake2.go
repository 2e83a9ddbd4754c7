package spec

import (
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// blake2Sigma is the message schedule of RFC 7693, section 2.7.
var blake2Sigma = [10][16]int{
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

// blake2IV is the first w bits of the fractions of the first primes' square roots (section 2.6).
func blake2IV(b *term.Builder, w int) (iv []*term.Term) {
	for _, prime := range []int64{2, 3, 5, 7, 11, 13, 17, 19} {
		root := new(big.Int).Sqrt(new(big.Int).Lsh(big.NewInt(prime), uint(2*w)))
		iv = append(iv, b.Const(w, root.And(root, new(big.Int).SetUint64(1<<64-1)).Uint64()))
	}
	return iv
}

// BLAKE2 adds a number of bytes to the counter t (section 3.3), and compresses the block m (section 3.2).
// The state is h and then t, low word first. The flag f is all ones for the last block, or else zero.
// Words of 32 bits make it BLAKE2s, and of 64 bits BLAKE2b.
func BLAKE2(b *term.Builder, state [10]*term.Term, m [16]*term.Term, bytes, f *term.Term) [10]*term.Term {
	w, rounds, r := f.Width, 10, [4]int{16, 12, 8, 7} // section 2.1
	if w == 64 {
		rounds, r = 12, [4]int{32, 24, 16, 63}
	}
	add := func(x, y *term.Term) *term.Term { return b.Apply(term.Add, x, y) }
	xor := func(x, y *term.Term) *term.Term { return b.Apply(term.Xor, x, y) }

	h, t := state[:8], state[8:]
	t[0], t[1] = add(t[0], bytes), b.AddCarry(t[1], b.Const(w, 0), b.Carry(t[0], bytes, b.Const(1, 0)))

	v := slices.Concat(h, blake2IV(b, w))
	v[12], v[13], v[14] = xor(v[12], t[0]), xor(v[13], t[1]), xor(v[14], f)
	rotate := b.RotateRight
	g := func(a, b, c, d int, x, y *term.Term) { // section 3.1
		v[a] = add(add(v[a], v[b]), x)
		v[d] = rotate(xor(v[d], v[a]), r[0])
		v[c] = add(v[c], v[d])
		v[b] = rotate(xor(v[b], v[c]), r[1])
		v[a] = add(add(v[a], v[b]), y)
		v[d] = rotate(xor(v[d], v[a]), r[2])
		v[c] = add(v[c], v[d])
		v[b] = rotate(xor(v[b], v[c]), r[3])
	}
	for i := range rounds {
		s := blake2Sigma[i%10]
		g(0, 4, 8, 12, m[s[0]], m[s[1]])
		g(1, 5, 9, 13, m[s[2]], m[s[3]])
		g(2, 6, 10, 14, m[s[4]], m[s[5]])
		g(3, 7, 11, 15, m[s[6]], m[s[7]])
		g(0, 5, 10, 15, m[s[8]], m[s[9]])
		g(1, 6, 11, 12, m[s[10]], m[s[11]])
		g(2, 7, 8, 13, m[s[12]], m[s[13]])
		g(3, 4, 9, 14, m[s[14]], m[s[15]])
	}
	for i := range h {
		h[i] = xor(h[i], xor(v[i], v[i+8]))
	}
	return state
}
