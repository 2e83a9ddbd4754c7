//go:build !purego

package sha1block

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func blocksChunk(h *[5]uint32, p []byte) {
	if backend.SHA1.Select() == backend.ARMCrypto {
		blocksARM(h, p)
	} else {
		blocksGeneric(h, p)
	}
}

// blocksARM is a twin of blocksGeneric. It takes any length, and reads only the
// whole blocks.
//
//go:noescape
func blocksARM(h *[5]uint32, p []byte)
