//go:build !purego

package blake2

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// compress is compressGo on kernel k, for at least one block and at most a chunk.
// Its stack check is where the runtime preempts a long message.
//
//go:noinline
func (s *state[W]) compress(k backend.Kernel, p []byte, step, last W) {
	if len(p) == 0 || len(p)%blockSize[W]() != 0 {
		panic("blake2: internal error: not whole blocks")
	}
	switch words := unsafe.Pointer(s); {
	case k == backend.ARMScalar && wide[W]():
		blake2bScalar((*[10]uint64)(words), p, uint64(step), uint64(last))
	case k == backend.ARMScalar:
		blake2sScalar((*[10]uint32)(words), p, uint32(step), uint32(last))
	default:
		s.compressGo(k, p, step, last)
	}
}

//go:noescape
func blake2bScalar(s *[10]uint64, p []byte, step, last uint64)

//go:noescape
func blake2sScalar(s *[10]uint32, p []byte, step, last uint32)
