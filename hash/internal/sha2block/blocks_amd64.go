//go:build !purego

package sha2block

import "github.com/ctcrypto/ctcrypto/internal/backend"

func chunk256(h *[8]uint32, p []byte) {
	switch backend.SHA256.Select() {
	case backend.NI:
		blocks256NI(h, p)
	case backend.AVX2:
		blocks256AVX2(h, p)
	default:
		blocksGeneric(h, p, k256[:])
	}
}

func chunk512(h *[8]uint64, p []byte) {
	switch backend.SHA512.Select() {
	case backend.AVX512:
		blocks512AVX512(h, p)
	case backend.AVX2:
		blocks512AVX2(h, p)
	default:
		blocksGeneric(h, p, k512[:])
	}
}

// The kernels are twins of blocksGeneric. Each takes any length, and reads only
// the whole blocks.

//go:noescape
func blocks256NI(h *[8]uint32, p []byte)

//go:noescape
func blocks256AVX2(h *[8]uint32, p []byte)

//go:noescape
func blocks512AVX2(h *[8]uint64, p []byte)

//go:noescape
func blocks512AVX512(h *[8]uint64, p []byte)
