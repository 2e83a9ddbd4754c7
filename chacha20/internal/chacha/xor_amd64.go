//go:build !purego

package chacha

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func xorChunk(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	switch kernel {
	case backend.AVX512:
		xorAVX512(dst, src, key, nonce, counter, rounds)
		ct.ScrubLarge()
	case backend.AVX2:
		xorAVX2(dst, src, key, nonce, counter, rounds)
		ct.ScrubMedium()
	case backend.SSSE3:
		xorSSSE3(dst, src, key, nonce, counter, rounds)
		ct.ScrubSmall()
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
		ct.ScrubSmall()
	default:
		xorGo(ct.NoDump{}, kernel, dst, src, key, nonce, counter, rounds)
	}
}

// The kernels are twins of xorReference. Each takes any length, and touches
// len(src) bytes of both slices.

//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorSSSE3(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorAVX2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorAVX512(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)
