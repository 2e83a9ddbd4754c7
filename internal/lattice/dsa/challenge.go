package dsa

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

// Mu sets mu to the representative of a message and its context, of at most MaxContext
// bytes: line 10 of algorithm 2, and line 6 of algorithm 7.
func (pub *PublicKey) Mu(mu *[MuSize]byte, context string, message []byte) {
	var prefix [2 + MaxContext]byte
	prefix[1] = byte(len(context))
	copy(prefix[2:], context)
	hash(mu[:], pub.tr[:], prefix[:2+len(context)], message)
}

// sampleInBall is algorithm 29, times a scale below q: it sets τ coefficients of c to
// ±scale, and the others to zero.
//
//ct:vartime the challenge hash picks the places
func sampleInBall(c *poly, challenge []byte, tau int, scale uint32) {
	*c = poly{}
	h := newH()
	h.Absorb(challenge)
	var block [keccak.Rate256]byte
	h.Squeeze(block[:])
	signs, unread := binary.LittleEndian.Uint64(block[:]), block[8:]
	values := [2]uint32{scale, dsaring.Q - scale}
	for i := dsaring.N - tau; i < dsaring.N; unread = unread[1:] {
		if len(unread) == 0 {
			h.Squeeze(block[:])
			unread = block[:]
		}
		if j := int(unread[0]); j <= i {
			c[i] = c[j]
			c[j] = values[signs&1]
			signs >>= 1
			i++
		}
	}
}
