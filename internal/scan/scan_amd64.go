//go:build !purego

package scan

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func (s Scanner) selectWords(out, table []uint64, digit uint64) {
	switch kernel := s.kernel; {
	case kernel == backend.AVX512 && len(out) >= 8:
		selectAVX512(out, table, digit)
	case kernel == backend.AVX512, kernel == backend.AVX2:
		selectAVX2(out, table, digit)
	case kernel == backend.SSE2:
		selectSSE2(out, table, digit)
	default:
		selectReference(ct.NoDump{}, out, table, digit)
	}
}

// selectAVX512 is selectReference. It needs 8 ≤ len(out) ≤ len(table).
//
//go:noescape
func selectAVX512(out, table []uint64, digit uint64)

// selectAVX2 is selectReference. It needs 4 ≤ len(out) ≤ len(table).
//
//go:noescape
func selectAVX2(out, table []uint64, digit uint64)

// selectSSE2 is selectReference. It needs 4 ≤ len(out) ≤ len(table).
//
//go:noescape
func selectSSE2(out, table []uint64, digit uint64)
