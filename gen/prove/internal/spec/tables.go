package spec

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// Blowfish returns what the cipher's F combines: byte j of x indexes the box in column j of a table of 256 rows.
func Blowfish(b *term.Builder, table []*term.Term, x *term.Term) (found [4]*term.Term) {
	for j := range found {
		box := make([]*term.Term, 256)
		for i := range box {
			box[i] = table[4*i+j]
		}
		found[j] = b.Pick(b.Slice(x, 8*j, 8), box)
	}
	return found
}

// HC returns h1 or h2 of Hongjun Wu's HC-128, for a table of 512 words, or of HC-256, for one of 1024.
// Bytes 0 and 2 of x, or all four, each index a box of 256 words.
func HC(b *term.Builder, table []*term.Term, x *term.Term) *term.Term {
	sum, boxes := b.Const(32, 0), len(table)/256
	for i := range boxes {
		sum = b.Apply(term.Add, sum, b.Pick(b.Slice(x, 32/boxes*i, 8), table[256*i:][:256]))
	}
	return sum
}

// EdwardsEntry returns the entry for a signed digit of 8 bits, as three coordinates of five limbs of
// 51 bits, and whether there is one. The entries, from that for 0, have three coordinates of four words.
// A negative digit exchanges the first two, and takes the third from 2^255 - 19, limb by limb.
func EdwardsEntry(b *term.Builder, entries [][]*term.Term, digit *term.Term) (limbs [3][5]*term.Term, exists *term.Term) {
	negative := b.Slice(digit, 7, 1)
	size := b.Select(negative, b.Apply(term.Sub, b.Const(8, 0), digit), digit)
	for l := range 5 {
		var c [3]*term.Term
		for i := range c {
			c[i] = b.Const(64, 0)
			for n, e := range entries {
				word := 4*i + 51*l/64
				pair := b.Concat(e[word], e[min(word+1, 4*i+3)])
				c[i] = b.Select(b.IsZero(b.Plus(size, int64(-n))), b.ZeroExtend(b.Slice(pair, 51*l%64, 51), 64), c[i])
			}
		}
		prime := uint64(1<<51 - 1)
		if l == 0 {
			prime -= 18
		}
		limbs[0][l], limbs[1][l] = b.Select(negative, c[1], c[0]), b.Select(negative, c[0], c[1])
		limbs[2][l] = b.Select(negative, b.Apply(term.Sub, b.Const(64, prime), c[2]), c[2])
	}
	return limbs, b.Less(size, b.Const(8, uint64(len(entries))))
}

// Scan returns a word of the result of a scan, given that word of entry digit-1, and whether the
// digit is at most the number of entries. The word is zero for the digit 0, and past the end.
func Scan(b *term.Builder, chosen, digit, entries *term.Term) (word, within *term.Term) {
	zero := b.Const(64, 0)
	within = b.Not(b.Less(entries, digit))
	return b.Select(within, b.Select(b.IsZero(digit), zero, chosen), zero), within
}
