//go:build (386 || amd64 || arm64) && !purego

package md

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

// iterate256 is the loop of [Kind.Iterate] for SHA-256, whose block it
// takes: a digest and its padding. It adds the n digests that follow to total.
// If the kernel has no such loop, it does nothing and returns false.
func iterate256(kernel backend.Kernel, total *[8]uint32, block []byte, inner, outer *[8]uint32, n int) bool {
	if kernel != iterateKernel {
		return false
	}
	var words [16]uint32
	for i := range words {
		words[i] = binary.BigEndian.Uint32(block[4*i:])
	}
	const chunk = buffer.Chunk / (2 * 64)
	for ; n > 0; n -= chunk {
		iterateChunk(total, &words, inner, outer, min(n, chunk))
	}
	clear(words[:])
	return true
}

// iterateChunk gives the runtime a place to preempt.
//
//go:noinline
func iterateChunk(total *[8]uint32, block *[16]uint32, inner, outer *[8]uint32, n int) {
	iterate256Asm(total, block, inner, outer, n)
}

// iterate256Asm needs n > 0, and leaves the last digest in block.
//
//go:noescape
func iterate256Asm(total *[8]uint32, block *[16]uint32, inner, outer *[8]uint32, n int)
