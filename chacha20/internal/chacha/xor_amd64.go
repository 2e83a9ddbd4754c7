//go:build !purego

package chacha

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

// XORChunk is [XOR] for slices of one length, from 1 to buffer.Chunk.
func XORChunk(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	checkChunk(dst, src, rounds)
	if len(src) <= BlockSize && kernel != backend.Reference && kernel != backend.Unrolled {
		var block [BlockSize]byte
		blockScalar(&block, key, nonce, counter, rounds)
		stream.XORShort(dst, src, block[:])
		clear(block[:]) // it may key Poly1305
		return
	}
	switch kernel {
	case backend.AVX512:
		xorAVX512(dst, src, key, nonce, counter, rounds)
	case backend.AVX2:
		xorAVX2(dst, src, key, nonce, counter, rounds)
	case backend.SSSE3:
		xorSSSE3(dst, src, key, nonce, counter, rounds)
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
	default:
		xorGo(ct.NoDump{}, kernel, dst, src, key, nonce, counter, rounds)
	}
}

// blockScalar makes one block of keystream, and leaves nothing in its frame or registers.
//
//go:noescape
func blockScalar(out *[BlockSize]byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

// These two are as xorSSE2.

//go:noescape
func xorAVX2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorAVX512(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)
