//go:build !purego

package chacha

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/scrub"
)

func xorChunk(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	switch backend.ChaCha20.Select() {
	case backend.AVX512:
		xorAVX512(dst, src, key, nonce, counter, rounds)
		scrub.Large()
	case backend.AVX2:
		xorAVX2(dst, src, key, nonce, counter, rounds)
		scrub.Medium()
	case backend.SSSE3:
		xorSSSE3(dst, src, key, nonce, counter, rounds)
		scrub.Small()
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
		scrub.Small()
	default:
		xorGeneric(dst, src, key, nonce, counter, rounds)
	}
}

// The kernels are twins of xorGeneric. Each takes any length, and touches
// len(src) bytes of both slices.

//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorSSSE3(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorAVX2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorAVX512(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)
