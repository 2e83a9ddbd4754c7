//go:build !purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/scrub"
)

// xorChunk is xorGeneric on the best kernel, for at most buffer.Chunk bytes.
func xorChunk(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	switch backend.Salsa20.Select() {
	case backend.AVX512:
		xorAVX512(dst, src, key, nonce, counter, rounds)
		scrub.Large()
	case backend.AVX2:
		xorAVX2(dst, src, key, nonce, counter, rounds)
		scrub.Medium()
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
		scrub.Small()
	default:
		xorGeneric(dst, src, key, nonce, counter, rounds)
		scrub.Medium()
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
