package hc

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file takes a step at a time, as in section 2 of each of Hongjun Wu's papers,
// "The Stream Cipher HC-128" and "A New Stream Cipher HC-256".

// setUpReference runs the cipher before its first output. HC-128 puts the output of
// each step in place of its word, and HC-256 discards it.
func (s *state) setUpReference() {
	if len(s.tables) == 2*size128 {
		for range 2 * size128 {
			t, other, j := update(ct.NoDump{}, s)
			t[j] = output(ct.NoDump{}, t, other, j)
		}
		return
	}
	for range 4096 {
		update(ct.NoDump{}, s)
	}
}

// refillReference makes the next batchWords words of keystream.
func (s *state) refillReference() {
	for i := range batchWords {
		t, other, j := update(ct.NoDump{}, s)
		binary.LittleEndian.PutUint32(s.stream[4*i:], output(ct.NoDump{}, t, other, j))
	}
}

// update is the first half of a step, which changes t[j].
func update(_ ct.NoDump, s *state) (t, other []uint32, j uint) {
	inP := s.step < size128
	t, other, j = s.next(1)
	last := uint(len(t) - 1)
	x, y, z := t[(j-3)&last], t[(j-10)&last], t[(j-last)&last]
	switch {
	case len(t) == size256:
		t[j] += y + (bits.RotateLeft32(x, -10) ^ bits.RotateLeft32(z, -23)) + scan(ct.NoDump{}, other, (x^z)&(size256-1))
	case inP:
		t[j] += g1(x, y, z)
	default:
		t[j] += g2(x, y, z)
	}
	return t, other, j
}

func g1(x, y, z uint32) uint32 {
	return (bits.RotateLeft32(x, -10) ^ bits.RotateLeft32(z, -23)) + bits.RotateLeft32(y, -8)
}

func g2(x, y, z uint32) uint32 {
	return (bits.RotateLeft32(x, 10) ^ bits.RotateLeft32(z, 23)) + bits.RotateLeft32(y, 8)
}

// output is the second half, h(t[j-12]) ^ t[j]. The papers' h1 and h2 add up one
// entry from every box of the other table.
func output(_ ct.NoDump, t, other []uint32, j uint) uint32 {
	x, sum := t[(j-lag)&uint(len(t)-1)], uint32(0)
	for box := 0; box < len(other); box += boxWords {
		sum += scan(ct.NoDump{}, other[box:box+boxWords], x&0xff)
		x >>= boxShift(other)
	}
	return sum ^ t[j]
}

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
