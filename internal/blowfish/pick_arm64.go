//go:build !purego

package blowfish

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func pick(_ ct.NoDump, kernel backend.Kernel, out *[4]uint32, boxes *table, x uint32) {
	if kernel == backend.NEON {
		pickNEON(out, boxes, x)
	} else {
		pickReference(ct.NoDump{}, out, boxes, x)
	}
}

// pickNEON is pickReference.
//
//go:noescape
func pickNEON(out *[4]uint32, boxes *[256][4]uint32, x uint32)
