//go:build (!amd64 && !arm64 && !386 && !arm) || purego

package chacha

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// MaxBatch is the most that Batch returns.
const MaxBatch = BlockSize

// Batch returns one block's size: plain Go gains nothing by making more together.
func Batch(backend.Kernel) int { return BlockSize }

// XORChunk is [XOR] for slices of one length, from 1 to buffer.Chunk.
func XORChunk(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	xorGo(ct.NoDump{}, kernel, dst, src, key, nonce, counter, rounds)
}
