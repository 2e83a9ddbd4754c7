//go:build !purego

package md

import "github.com/ctcrypto/ctcrypto/internal/backend"

// iterateKernel is the kernel that iterate256Asm belongs to.
const iterateKernel = backend.NI

// compress is Blocks for one chunk. Its stack check is where the runtime preempts
// a long message.
//
//go:noinline
func (c Compressor) compress(s *State, p []byte) {
	switch on := c.on; {
	case on.sha1 == backend.NI:
		sha1NI(s.sha1(), p)
	case on.sha256 == backend.NI:
		sha256NI(&s.h32, p)
	case on.sha512 == backend.AVX2:
		sha512AVX2(&s.h64, p)
	case on.sha1 == backend.AVX2:
		sha1AVX2(s.sha1(), p)
	case on.sha256 == backend.AVX2:
		sha256AVX2(&s.h32, p)
	case on.sha512 == backend.AVX512:
		sha512AVX512(&s.h64, p)
	default:
		c.compressGo(s, p)
	}
}

// Each kernel takes any length, and reads only the whole blocks.

//go:noescape
func sha1NI(h *[5]uint32, p []byte)

//go:noescape
func sha256NI(h *[8]uint32, p []byte)

//go:noescape
func sha512AVX2(h *[8]uint64, p []byte)

//go:noescape
func sha1AVX2(h *[5]uint32, p []byte)

//go:noescape
func sha256AVX2(h *[8]uint32, p []byte)

//go:noescape
func sha512AVX512(h *[8]uint64, p []byte)
