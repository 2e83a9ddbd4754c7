//go:build !purego

package hc

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file takes many steps together, so that a kernel can make their look-ups at once.

type (
	batch    = [batchWords]uint32 // a word for each step
	table128 = [size128]uint32
	table256 = [size256]uint32
)

func (s *state) setUp() {
	switch {
	case s.kernel == backend.Reference:
		s.setUpReference()
	case len(s.tables) == 2*size128:
		p, q := (*table128)(s.tables), (*table128)(s.tables[size128:])
		mix128(s.kernel, p, q, true)
		ct.ScrubLarge()
		mix128(s.kernel, q, p, false)
	default:
		for range 4096 / batchWords {
			t, other, j := s.next(batchWords)
			update256(s.kernel, (*table256)(t), (*table256)(other), j)
			ct.ScrubSmall()
		}
	}
}

// refill makes the next batch of keystream: h(t[j-12]) ^ t[j] for each step j.
func (s *state) refill() {
	if s.kernel == backend.Reference {
		s.refillReference()
		return
	}
	var words batch
	inP := s.step < size128
	t, other, j := s.next(batchWords)

	// The first steps' arguments precede the batch, around the end if need be.
	copy(words[:lag], t[(j-lag)&uint(len(t)-1):])
	switch {
	case len(t) == size256:
		update256(s.kernel, (*table256)(t), (*table256)(other), j)
	case inP:
		updateP128((*table128)(t), j)
	default:
		updateQ128((*table128)(t), j)
	}
	ct.ScrubSmall()
	updated := (*batch)(t[j:])
	copy(words[lag:], updated[:])

	h(s.kernel, &words, batchWords, other)
	for i := range words {
		binary.LittleEndian.PutUint32(s.stream[4*i:], words[i]^updated[i])
	}
}

// mix128 takes the steps of key set-up for one table, which is P or else Q.
// Each step's output replaces its word and is an argument of h lag steps later,
// so only that many look-ups can be made together.
func mix128(kernel backend.Kernel, t, other *table128, isP bool) {
	const n = size128
	var words batch
	for first := uint(0); first < n; first += lag {
		steps := min(lag, n-first)
		for i := range steps {
			words[i] = t[(first+i-lag)%n]
		}
		h(kernel, &words, int(steps), other[:])
		for i, sum := range words[:steps] {
			j := first + uint(i)
			x, y, z := t[(j-3)%n], t[(j-10)%n], t[(j-511)%n]
			if isP {
				t[j] = (t[j] + g1(x, y, z)) ^ sum
			} else {
				t[j] = (t[j] + g2(x, y, z)) ^ sum
			}
		}
	}
}

// updateP128 updates a batch of P's words.
func updateP128(p *table128, first uint) {
	const n = size128
	for j := first; j < first+batchWords; j++ {
		p[j%n] += g1(p[(j-3)%n], p[(j-10)%n], p[(j-511)%n])
	}
}

// updateQ128 updates a batch of Q's words.
func updateQ128(q *table128, first uint) {
	const n = size128
	for j := first; j < first+batchWords; j++ {
		q[j%n] += g2(q[(j-3)%n], q[(j-10)%n], q[(j-511)%n])
	}
}

// update256 updates a batch of t's words. The index that g looks up depends on
// the word of three steps before, so three look-ups can be made together.
func update256(kernel backend.Kernel, t, other *table256, first uint) {
	const n = size256
	index := func(j uint) uint32 { return (t[(j-3)%n] ^ t[(j-1023)%n]) & (n - 1) }
	step := func(_ ct.NoDump, j uint, entry uint32) {
		x, y := t[(j-3)%n], t[(j-1023)%n]
		t[j%n] += t[(j-10)%n] + (bits.RotateLeft32(x, -10) ^ bits.RotateLeft32(y, -23)) + entry
	}
	for j, end := first, first+batchWords; j < end; j += 3 {
		a, b, c := pick(ct.NoDump{}, kernel, other, index(j), index(j+1), index(j+2))
		step(ct.NoDump{}, j, a)
		step(ct.NoDump{}, j+1, b)
		if j+2 < end { // a batch ends with a pair
			step(ct.NoDump{}, j+2, c)
		}
	}
}
