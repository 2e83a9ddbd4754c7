//go:build !purego

package sha1block

import "github.com/ctcrypto/ctcrypto/internal/backend"

func blocksChunk(h *[5]uint32, p []byte) {
	switch backend.SHA1.Select() {
	case backend.NI:
		blocksSHANI(h, p)
	case backend.AVX2:
		blocksAVX2(h, p)
	default:
		blocksGeneric(h, p)
	}
}

// The kernels are twins of blocksGeneric. Each takes any length, and reads
// only the whole blocks.

//go:noescape
func blocksSHANI(h *[5]uint32, p []byte)

//go:noescape
func blocksAVX2(h *[5]uint32, p []byte)
