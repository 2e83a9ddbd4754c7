//go:build !purego

package md

import "github.com/ctcrypto/ctcrypto/internal/backend"

// iterateKernel is the kernel that iterate256Asm belongs to.
const iterateKernel = backend.ARMCrypto

// compress is Blocks for one chunk. Its stack check is where the runtime preempts
// a long message.
//
//go:noinline
func (c Compressor) compress(s *State, p []byte) {
	switch on := c.on; {
	case on.sha512 == backend.ARMCrypto:
		sha512ARM(&s.h64, p)
	case on.sha1 == backend.ARMCrypto:
		sha1ARM(s.sha1(), p)
	case on.sha256 == backend.ARMCrypto:
		sha256ARM(&s.h32, p)
	default:
		c.compressGo(s, p)
	}
}

// Each kernel takes any length, and reads only the whole blocks.

//go:noescape
func sha512ARM(h *[8]uint64, p []byte)

//go:noescape
func sha1ARM(h *[5]uint32, p []byte)

//go:noescape
func sha256ARM(h *[8]uint32, p []byte)
