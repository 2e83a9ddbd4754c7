//go:build !purego

package ghash

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (t *table) init(_ backend.Kernel, h *[blockSize]byte, _ int) { tableSSSE3(t, h) }

// absorbChunk is not inlined, so that the goroutine can yield at its stack check.
//
//go:noinline
func (t *table) absorbChunk(_ backend.Kernel, f Function, y *[blockSize]byte, blocks []byte) {
	if f == POLYVAL {
		polyvalSSSE3(t, y, blocks)
	} else {
		ghashSSSE3(t, y, blocks)
	}
}
