package hc

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// boxWords is the size of a box: the part of a table that one byte indexes.
const boxWords = 256

// boxShift returns the distance in bits between the bytes that index the boxes
// of a table. HC-128 has two boxes and uses every other byte; HC-256 has four.
func boxShift(table []uint32) int {
	if len(table) == size128 {
		return 16
	}
	return 8
}

// hGeneric applies the papers' h1 or h2 to the first n words: each becomes the
// sum of one entry from every box of the table. A kernel may also change the
// words after those.
func hGeneric(words *batch, n int, table []uint32, shift int) {
	for i, x := range words[:n] {
		var sum uint32
		for box := 0; box < len(table); box += boxWords {
			sum += scan(ct.NoDump{}, table[box:box+boxWords], x&0xff)
			x >>= shift
		}
		words[i] = sum
	}
}

// pickGeneric returns table[i], table[j] and table[k].
func pickGeneric(_ ct.NoDump, table *table256, i, j, k uint32) (a, b, c uint32) {
	return scan(ct.NoDump{}, table[:], i), scan(ct.NoDump{}, table[:], j), scan(ct.NoDump{}, table[:], k)
}

// scan returns table[index], having read every entry. It takes the table as
// rows of eight 64-bit pairs, so that the columns' masks are made only once.
func scan(_ ct.NoDump, table []uint32, index uint32) uint32 {
	row, column := uint64(index>>4), uint64(index>>1&7)
	m0, m1, m2, m3 := match(column, 0), match(column, 1), match(column, 2), match(column, 3)
	m4, m5, m6, m7 := match(column, 4), match(column, 5), match(column, 6), match(column, 7)
	var found uint64
	for ; len(table) >= 16; table = table[16:] {
		r := (*[16]uint32)(table)
		found |= match(row, 0) & (pair(r, 0)&m0 | pair(r, 1)&m1 | pair(r, 2)&m2 | pair(r, 3)&m3 |
			pair(r, 4)&m4 | pair(r, 5)&m5 | pair(r, 6)&m6 | pair(r, 7)&m7)
		row-- // it is zero at the wanted row
	}
	return ct.Select(ct.Choice(index&1), uint32(found>>32), uint32(found))
}

// match returns all ones if a == b, and otherwise zero.
func match(a, b uint64) uint64 { return ct.Equal(a, b).Mask() }

func pair(row *[16]uint32, i int) uint64 { return uint64(row[2*i]) | uint64(row[2*i+1])<<32 }
