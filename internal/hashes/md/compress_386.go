//go:build !purego

package md

import "github.com/ctcrypto/ctcrypto/internal/backend"

// iterateKernel is the kernel that iterate256Asm belongs to.
const iterateKernel = backend.NI

// compress has the contract in compress_amd64.go, as have the kernels.
//
//go:noinline
func (c Compressor) compress(s *State, p []byte) {
	switch c.on.sha256 {
	case backend.NI:
		sha256NI(&s.h32, p)
	case backend.SSE2:
		sha256SSE2(&s.h32, p)
	default:
		c.compressGo(s, p)
	}
}

//go:noescape
func sha256NI(h *[8]uint32, p []byte)

//go:noescape
func sha256SSE2(h *[8]uint32, p []byte)
