//go:build !purego

package scan

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func selectWords(_ ct.NoDump, out, table []uint64, digit uint64) {
	if backend.TableScan.Select() == backend.NEON {
		selectNEON(out, table, digit)
	} else {
		selectGeneric(ct.NoDump{}, out, table, digit)
	}
}

// selectNEON is selectGeneric. It needs 4 ≤ len(out) ≤ len(table).
//
//go:noescape
func selectNEON(out, table []uint64, digit uint64)
