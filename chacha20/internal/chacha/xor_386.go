//go:build !purego

package chacha

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// MaxBatch is the most that Batch returns.
const MaxBatch = 8 * BlockSize

// Batch returns how many bytes a kernel makes in one run of the rounds.
func Batch(kernel backend.Kernel) int {
	switch kernel {
	case backend.SSSE3:
		return MaxBatch
	case backend.SSE2:
		return 4 * BlockSize
	}
	return BlockSize
}

// XORChunk is [XOR] for slices of one length, from 1 to buffer.Chunk.
func XORChunk(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	checkChunk(dst, src, rounds)
	switch kernel {
	case backend.SSSE3:
		xorSSSE3(dst, src, key, nonce, counter, rounds)
	case backend.SSE2:
		xorSSE2(dst, src, key, nonce, counter, rounds)
	default:
		xorGo(ct.NoDump{}, kernel, dst, src, key, nonce, counter, rounds)
	}
}
