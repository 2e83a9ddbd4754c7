//go:build !purego

package hc

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func h(words *batch, n int, table []uint32) {
	switch shift := boxShift(table); backend.HC.Select() {
	case backend.AVX512:
		hAVX512(words, n, table, shift)
	case backend.AVX2:
		hAVX2(words, n, table, shift)
	case backend.SSSE3:
		hSSSE3(words, n, table, shift)
	case backend.SSE2:
		hSSE2(words, n, table, shift)
	default:
		hGeneric(words, n, table, shift)
	}
}

func pick(_ ct.NoDump, table *table256, i, j, k uint32) (a, b, c uint32) {
	switch backend.HC.Select() {
	case backend.AVX512:
		return pickAVX512(table, i, j, k)
	case backend.AVX2:
		return pickAVX2(table, i, j, k)
	case backend.SSSE3:
		return pickSSSE3(table, i, j, k)
	case backend.SSE2:
		return pickSSE2(table, i, j, k)
	default:
		return pickGeneric(ct.NoDump{}, table, i, j, k)
	}
}

// These are twins of hGeneric. They need n > 0, and round it up to a whole
// number of vectors.

//go:noescape
func hSSE2(words *batch, n int, table []uint32, shift int)

//go:noescape
func hSSSE3(words *batch, n int, table []uint32, shift int)

//go:noescape
func hAVX2(words *batch, n int, table []uint32, shift int)

//go:noescape
func hAVX512(words *batch, n int, table []uint32, shift int)

// These are twins of pickGeneric.

//go:noescape
func pickSSE2(table *table256, i, j, k uint32) (a, b, c uint32)

//go:noescape
func pickSSSE3(table *table256, i, j, k uint32) (a, b, c uint32)

//go:noescape
func pickAVX2(table *table256, i, j, k uint32) (a, b, c uint32)

//go:noescape
func pickAVX512(table *table256, i, j, k uint32) (a, b, c uint32)
