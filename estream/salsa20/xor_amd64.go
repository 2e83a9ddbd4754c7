//go:build !purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// xorChunk is xorReference on the given kernel, for at most buffer.Chunk bytes.
func xorChunk(kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	if kernel == backend.AVX2 && len(src) <= blockSize {
		kernel = backend.SSE2 // as fast for one block, with half the frame to clear
	}
	switch kernel {
	case backend.AVX512:
		xorAVX512(dst, src, key, nonce, counter, rounds)
		ct.ScrubLarge()
	case backend.AVX2:
		xorAVX2(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
		ct.ScrubSmall()
	default:
		xorReference(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	}
}

// The kernels are twins of xorReference. Each takes any length, and touches
// len(src) bytes of both slices.

//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)

//go:noescape
func xorAVX2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)

//go:noescape
func xorAVX512(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)
