package spec

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// SHA1 returns the hash value after a block of 16 words (FIPS 180-4, section 6.1.2).
func SHA1(z *term.Builder, hash, block []*term.Term) []*term.Term {
	s, w := shaWords{z}, slices.Clone(block)
	for t := 16; t < 80; t++ {
		w = append(w, s.RotateRight(s.xor(w[t-3], w[t-8], w[t-14], w[t-16]), -1))
	}
	a, b, c, d, e := hash[0], hash[1], hash[2], hash[3], hash[4]
	for t := range 80 {
		var f *term.Term // section 4.1.1
		switch t / 20 {
		case 0:
			f = s.ch(b, c, d)
		case 2:
			f = s.maj(b, c, d)
		default:
			f = s.xor(b, c, d)
		}
		k := s.Const(32, [...]uint64{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6}[t/20])
		a, b, c, d, e = s.sum(s.RotateRight(a, -5), f, e, k, w[t]), a, s.RotateRight(b, -30), c, d
	}
	return s.addTo(hash, a, b, c, d, e)
}
