//go:build !purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func xorChunk(kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	checkChunk(dst, src, rounds)
	if kernel == backend.SSE2 {
		xorSSE2(dst, src, key, nonce, counter, rounds)
	} else {
		xorReference(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	}
}

// xorSSE2 is a twin of xorReference. It takes any length, touches len(src) bytes
// of both slices, and erases its frame.
//
//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)
