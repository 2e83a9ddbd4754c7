//go:build !purego

package sha2block

import "github.com/ctcrypto/ctcrypto/internal/backend"

const iterateNeeds = backend.NI

// iterateChunk gives the runtime a place to preempt.
//
//go:noinline
func iterateChunk(total *[8]uint32, block *[16]uint32, inner, outer *[8]uint32, n int) {
	iterate256NI(total, block, inner, outer, n)
}

// iterate256NI needs n > 0, and leaves the last digest in block.
//
//go:noescape
func iterate256NI(total *[8]uint32, block *[16]uint32, inner, outer *[8]uint32, n int)
