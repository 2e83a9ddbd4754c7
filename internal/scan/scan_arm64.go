//go:build !purego

package scan

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func (s Scanner) selectWords(out, table []uint64, digit uint64) {
	if s.kernel == backend.NEON {
		selectNEON(out, table, digit)
	} else {
		selectReference(ct.NoDump{}, out, table, digit)
	}
}

// selectNEON is selectReference. It needs 4 ≤ len(out) ≤ len(table).
//
//go:noescape
func selectNEON(out, table []uint64, digit uint64)
