//go:build !purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// xorChunk is xorReference on the given kernel, for at most buffer.Chunk bytes.
func xorChunk(kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	checkChunk(dst, src, rounds)
	switch kernel {
	case backend.AVX512:
		xorAVX512(dst, src, key, nonce, counter, rounds)
	case backend.AVX2:
		xorAVX2(dst, src, key, nonce, counter, rounds)
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
	default:
		xorReference(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	}
}

// The kernels are twins of xorReference. Each takes any length, touches
// len(src) bytes of both slices, and erases its frame.

//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)

//go:noescape
func xorAVX2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)

//go:noescape
func xorAVX512(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)
