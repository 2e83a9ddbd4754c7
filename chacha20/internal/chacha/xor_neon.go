//go:build (arm || arm64) && !purego

package chacha

import (
	"runtime"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// MaxBatch is the most that Batch returns.
const MaxBatch = 3 * BlockSize

// Batch returns how many bytes a kernel makes in one run of the rounds. It is for
// 32-bit ARM: on arm64 the AEADs have kernels of their own.
func Batch(kernel backend.Kernel) int {
	if kernel == backend.NEON {
		return MaxBatch
	}
	return BlockSize
}

// XORChunk is [XOR] for slices of one length, from 1 to buffer.Chunk.
func XORChunk(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	checkChunk(dst, src, rounds)
	if kernel == backend.NEON {
		xorNEON(dst, src, key, nonce, counter, rounds)
		if runtime.GOARCH == "arm64" { // arm's kernel erases its own frame
			ct.ScrubSmall()
		}
	} else {
		xorGo(ct.NoDump{}, kernel, dst, src, key, nonce, counter, rounds)
	}
}

// xorNEON is a twin of xorReference, for rounds that are a multiple of 4. It takes
// any length, and touches len(src) bytes of both slices.
//
//go:noescape
func xorNEON(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)
