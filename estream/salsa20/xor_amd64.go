//go:build !purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// xorChunk is xorGeneric on the best kernel, for at most buffer.Chunk bytes.
func xorChunk(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	switch backend.Salsa20.Select() {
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
		xorGeneric(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	}
}

// The kernels are twins of xorGeneric. Each takes any length, and touches
// len(src) bytes of both slices.

//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)

//go:noescape
func xorAVX2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)

//go:noescape
func xorAVX512(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int)
