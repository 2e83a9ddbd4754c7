package spec

import (
	"encoding/binary"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// ChaChaBlock is the block function of RFC 8439, section 2.3, with an even number of rounds.
// All words have 32 bits, and are little-endian as bytes.
func ChaChaBlock(b *term.Builder, key [8]*term.Term, counter *term.Term, nonce [3]*term.Term, rounds int) [16]*term.Term {
	input := [16]*term.Term(slices.Concat(expand32(b), key[:], []*term.Term{counter}, nonce[:]))
	x := input
	line := func(sum, addend, target, bits int) {
		x[sum] = b.Apply(term.Add, x[sum], x[addend])
		x[target] = b.RotateRight(b.Apply(term.Xor, x[target], x[sum]), -bits)
	}
	quarterRound := func(a, b, c, d int) { // section 2.1
		line(a, b, d, 16)
		line(c, d, b, 12)
		line(a, b, d, 8)
		line(c, d, b, 7)
	}
	for range rounds / 2 {
		quarterRound(0, 4, 8, 12)
		quarterRound(1, 5, 9, 13)
		quarterRound(2, 6, 10, 14)
		quarterRound(3, 7, 11, 15)
		quarterRound(0, 5, 10, 15)
		quarterRound(1, 6, 11, 12)
		quarterRound(2, 7, 8, 13)
		quarterRound(3, 4, 9, 14)
	}
	for i := range x {
		x[i] = b.Apply(term.Add, x[i], input[i])
	}
	return x
}

// expand32 returns the four constants of ChaCha and Salsa20.
func expand32(b *term.Builder) (words []*term.Term) {
	for word := range slices.Chunk([]byte("expand 32-byte k"), 4) {
		words = append(words, b.Const(32, uint64(binary.LittleEndian.Uint32(word))))
	}
	return words
}
