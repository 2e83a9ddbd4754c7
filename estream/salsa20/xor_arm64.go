//go:build !purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func xorChunk(kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	checkChunk(dst, src, rounds)
	if kernel == backend.NEON {
		xorNEON(dst, src, key, nonce, counter, rounds)
		ct.ScrubSmall()
	} else {
		xorReference(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	}
}

// xorNEON is a twin of xorReference, for rounds that are a multiple of 4. It takes
// any length, and touches len(src) bytes of both slices.
//
//go:noescape
func xorNEON(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)
