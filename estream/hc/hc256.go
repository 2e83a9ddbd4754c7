package hc

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file follows Hongjun Wu, "A New Stream Cipher HC-256", section 2.

const size256 = 1024

type table256 = [size256]uint32

func newState256(key, nonce []byte) *state {
	s := &state{tables: expand(key, nonce, size256)}
	// Set-up discards the output of its steps, so it has no need of h.
	for range 4096 / batchWords {
		t, other, j := s.next()
		update256((*table256)(t), (*table256)(other), j)
		ct.ScrubSmall()
	}
	return s
}

// update256 updates a batch of t's words. The index that g looks up depends on
// the word of three steps before, so three look-ups can be made together.
func update256(t, other *table256, first uint) {
	const n = size256
	index := func(j uint) uint32 { return (t[(j-3)%n] ^ t[(j-1023)%n]) & (n - 1) }
	step := func(_ ct.NoDump, j uint, entry uint32) {
		x, y := t[(j-3)%n], t[(j-1023)%n]
		t[j%n] += t[(j-10)%n] + (bits.RotateLeft32(x, -10) ^ bits.RotateLeft32(y, -23)) + entry
	}
	for j, end := first, first+batchWords; j < end; j += 3 {
		a, b, c := pick(ct.NoDump{}, other, index(j), index(j+1), index(j+2))
		step(ct.NoDump{}, j, a)
		step(ct.NoDump{}, j+1, b)
		if j+2 < end { // a batch ends with a pair
			step(ct.NoDump{}, j+2, c)
		}
	}
}
