package hc

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file follows Hongjun Wu, "The Stream Cipher HC-128", section 2.

const size128 = 512

type table128 = [size128]uint32

func newState128(key, nonce []byte) *state {
	tables := expand(key, nonce, size128)
	p, q := (*table128)(tables), (*table128)(tables[size128:])
	ct.ScrubSmall()
	mix128(p, q, true)
	ct.ScrubLarge()
	mix128(q, p, false)
	ct.ScrubLarge()
	return &state{tables: tables}
}

// mix128 takes the steps of key set-up for one table, which is P or else Q.
// Each step's output replaces its word and is an argument of h lag steps later,
// so only that many look-ups can be made together.
func mix128(t, other *table128, isP bool) {
	const n = size128
	var words batch
	for first := uint(0); first < n; first += lag {
		steps := min(lag, n-first)
		for i := range steps {
			words[i] = t[(first+i-lag)%n]
		}
		h(&words, int(steps), other[:])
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

func g1(x, y, z uint32) uint32 {
	return (bits.RotateLeft32(x, -10) ^ bits.RotateLeft32(z, -23)) + bits.RotateLeft32(y, -8)
}

func g2(x, y, z uint32) uint32 {
	return (bits.RotateLeft32(x, 10) ^ bits.RotateLeft32(z, 23)) + bits.RotateLeft32(y, 8)
}
