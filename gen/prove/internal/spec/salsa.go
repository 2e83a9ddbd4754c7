package spec

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// SalsaBlock is the expansion function of Bernstein's "Salsa20 specification", section 9, with an
// even number of rounds. Its input n is the nonce and then the block's number (section 10).
// All words have 32 bits, and are little-endian as bytes.
func SalsaBlock(b *term.Builder, k [8]*term.Term, n [4]*term.Term, rounds int) [16]*term.Term {
	sigma := expand32(b)
	input := [16]*term.Term{
		sigma[0], k[0], k[1], k[2],
		k[3], sigma[1], n[0], n[1],
		n[2], n[3], sigma[2], k[4],
		k[5], k[6], k[7], sigma[3],
	}
	x := input
	line := func(target, i, j, bits int) {
		x[target] = b.Apply(term.Xor, x[target], b.RotateRight(b.Apply(term.Add, x[i], x[j]), -bits))
	}
	quarterRound := func(y0, y1, y2, y3 int) { // section 3
		line(y1, y0, y3, 7)
		line(y2, y1, y0, 9)
		line(y3, y2, y1, 13)
		line(y0, y3, y2, 18)
	}
	for range rounds / 2 {
		quarterRound(0, 4, 8, 12) // the columns, section 5
		quarterRound(5, 9, 13, 1)
		quarterRound(10, 14, 2, 6)
		quarterRound(15, 3, 7, 11)
		quarterRound(0, 1, 2, 3) // the rows, section 4
		quarterRound(5, 6, 7, 4)
		quarterRound(10, 11, 8, 9)
		quarterRound(15, 12, 13, 14)
	}
	for i := range x { // section 8
		x[i] = b.Apply(term.Add, x[i], input[i])
	}
	return x
}
