//go:build !purego

package sha2block

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func chunk256(h *[8]uint32, p []byte) {
	if backend.SHA256.Select() == backend.ARMCrypto {
		blocks256ARM(h, p)
	} else {
		blocksGeneric(h, p, k256[:])
	}
}

func chunk512(h *[8]uint64, p []byte) {
	if backend.SHA512.Select() == backend.ARMCrypto {
		blocks512ARM(h, p)
	} else {
		blocksGeneric(h, p, k512[:])
	}
}

// The kernels are twins of blocksGeneric. Each takes any length, and reads only
// the whole blocks.

//go:noescape
func blocks256ARM(h *[8]uint32, p []byte)

//go:noescape
func blocks512ARM(h *[8]uint64, p []byte)
