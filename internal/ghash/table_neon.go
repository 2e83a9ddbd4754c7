//go:build (arm || arm64) && !purego

package ghash

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (t *table) init(_ backend.Kernel, h *[blockSize]byte, _ int) { tableNEON(t, h) }

// absorbChunk is not inlined, so that the goroutine can yield at its stack check.
//
//go:noinline
func (t *table) absorbChunk(_ backend.Kernel, f Function, y *[blockSize]byte, blocks []byte) {
	if f == POLYVAL {
		polyvalNEON(t, y, blocks)
	} else {
		ghashNEON(t, y, blocks)
	}
}

// tableNEON fills the table from h, an element of POLYVAL's field.
//
//go:noescape
func tableNEON(table *table, h *[blockSize]byte)

// These kernels hash whole blocks into y.

//go:noescape
func ghashNEON(table *table, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalNEON(table *table, y *[blockSize]byte, data []byte)
