//go:build !purego

package hc

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// h applies the papers' h1 or h2 to the first n words, and may also change the words
// after those.
func h(kernel backend.Kernel, words *batch, n int, table []uint32) {
	if len(table) != size128 && len(table) != size256 {
		panic("hc: internal error: a table of another size")
	}
	switch shift := boxShift(table); kernel {
	case backend.AVX512:
		hAVX512(words, n, table, shift)
	case backend.AVX2:
		hAVX2(words, n, table, shift)
	case backend.SSSE3:
		hSSSE3(words, n, table, shift)
	default:
		hSSE2(words, n, table, shift)
	}
}

// pick returns table[i], table[j] and table[k].
func pick(_ ct.NoDump, kernel backend.Kernel, table *table256, i, j, k uint32) (a, b, c uint32) {
	switch kernel {
	case backend.AVX512:
		return pickAVX512(table, i, j, k)
	case backend.AVX2:
		return pickAVX2(table, i, j, k)
	case backend.SSSE3:
		return pickSSSE3(table, i, j, k)
	default:
		return pickSSE2(table, i, j, k)
	}
}

// The kernels of h need n > 0, and round it up to a whole
// number of vectors.

//go:noescape
func hSSE2(words *batch, n int, table []uint32, shift int)

//go:noescape
func hSSSE3(words *batch, n int, table []uint32, shift int)

//go:noescape
func hAVX2(words *batch, n int, table []uint32, shift int)

//go:noescape
func hAVX512(words *batch, n int, table []uint32, shift int)

//go:noescape
func pickSSE2(table *table256, i, j, k uint32) (a, b, c uint32)

//go:noescape
func pickSSSE3(table *table256, i, j, k uint32) (a, b, c uint32)

//go:noescape
func pickAVX2(table *table256, i, j, k uint32) (a, b, c uint32)

//go:noescape
func pickAVX512(table *table256, i, j, k uint32) (a, b, c uint32)
