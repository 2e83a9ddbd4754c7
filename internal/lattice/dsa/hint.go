package dsa

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

// A hint has a bit for each coefficient of a polynomial.
type hint [dsaring.N / 64]uint64

// makeHint is algorithm 39, given the high bits of r and of r + z. It returns how
// many bits it set.
func makeHint(h *hint, r1, v1 *poly) (ones uint32) {
	for i := range h {
		var word uint64
		a, b := (*[64]uint32)(r1[64*i:]), (*[64]uint32)(v1[64*i:])
		for j := 63; j >= 0; j-- {
			differ := -(a[j] ^ b[j]) >> 31
			word = word<<1 | uint64(differ)
			ones += differ
		}
		h[i] = word
	}
	return ones
}

// useHint is algorithm 40. It turns r1 into the result, given Decompose's r1 and r0
// and the places where the hint is 1.
//
//ct:vartime only verification uses hints
func useHint(r1, r0 *poly, places []byte, g dsaring.Rounding) {
	m := g.Steps()
	for _, j := range places {
		next := r1[j] + m - 1
		if 0 < r0[j] && r0[j] <= dsaring.Q/2 { // positive
			next = r1[j] + 1
		}
		if next >= m {
			next -= m
		}
		r1[j] = next
	}
}

// hintBitPack is algorithm 20, for hints with at most ω ones in all. It fills y, of
// ω + len(h) zero bytes.
//
//ct:vartime the hints are part of the signature
func hintBitPack(y []byte, h []hint) {
	counts := y[len(y)-len(h):]
	index := 0
	for i := range h {
		for j, word := range h[i] {
			for ; word != 0; word &= word - 1 {
				y[index] = byte(64*j + bits.TrailingZeros64(word))
				index++
			}
		}
		counts[i] = byte(index)
	}
}

// A HintError says how the hint in a signature is malformed.
type HintError string

func (e HintError) Error() string { return "invalid signature: malformed hint: " + string(e) }

const (
	errHintCountFalls = HintError("the counts fall")
	errHintCountHigh  = HintError("a count is above omega")
	errHintOrder      = HintError("the indices do not strictly rise")
	errHintPadding    = HintError("an unused byte is not zero")
)

// hintBitUnpack is algorithm 21, for a y of ω + k bytes. It returns the places of each
// polynomial's ones, as parts of y.
//
//ct:vartime the hints are part of the signature
func hintBitUnpack(y []byte, omega int) (places [maxK][]byte, err error) {
	index := 0
	for i, count := range y[omega:] {
		end := int(count)
		if end < index {
			return places, errHintCountFalls
		}
		if end > omega {
			return places, errHintCountHigh
		}
		for j := index + 1; j < end; j++ {
			if y[j-1] >= y[j] {
				return places, errHintOrder
			}
		}
		places[i], index = y[index:end], end
	}
	for _, unused := range y[index:omega] {
		if unused != 0 {
			return places, errHintPadding
		}
	}
	return places, nil
}
