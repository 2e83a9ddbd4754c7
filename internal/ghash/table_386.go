//go:build !purego

package ghash

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (t *table) init(kernel backend.Kernel, h *[blockSize]byte, blocks int) {
	if kernel == backend.NI {
		powersSSE(t, h, max(0, blocks))
	} else {
		tableSSSE3(t, h)
	}
}

// absorbChunk is not inlined, so that the goroutine can yield at its stack check.
//
//go:noinline
func (t *table) absorbChunk(kernel backend.Kernel, f Function, y *[blockSize]byte, blocks []byte) {
	switch carryless := kernel == backend.NI; {
	case carryless && f == POLYVAL:
		polyvalSSE(t, y, blocks)
	case carryless:
		ghashSSE(t, y, blocks)
	case f == POLYVAL:
		polyvalSSSE3(t, y, blocks)
	default:
		ghashSSSE3(t, y, blocks)
	}
}

// powersSSE fills the table from h as amd64's does, up to H^blocks or H^8.
//
//go:noescape
func powersSSE(table *table, h *[blockSize]byte, blocks int)

// These kernels hash whole blocks into y.

//go:noescape
func ghashSSE(table *table, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalSSE(table *table, y *[blockSize]byte, data []byte)
