//go:build !purego

package blowfish

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func pick(_ ct.NoDump, kernel backend.Kernel, out *[4]uint32, boxes *table, x uint32) {
	switch kernel {
	case backend.AVX512, backend.AVX2:
		pickAVX2(out, boxes, x)
	case backend.SSE2:
		pickSSE2(out, boxes, x)
	default:
		pickReference(ct.NoDump{}, out, boxes, x)
	}
}

// pickAVX2 is pickReference.
//
//go:noescape
func pickAVX2(out *[4]uint32, boxes *[256][4]uint32, x uint32)

// pickSSE2 is pickReference.
//
//go:noescape
func pickSSE2(out *[4]uint32, boxes *[256][4]uint32, x uint32)
