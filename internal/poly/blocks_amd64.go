//go:build !purego

package poly

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/scrub"
)

// minAVX2 is the length from which that kernel repays its powers of r, as
// measured on Zen 3.
const minAVX2 = 256

// minIFMA is the same for IFMA, as measured on Zen 5. For the others it is
// counted for Ice Lake: about 175 cycles for the powers and the final sum and 35
// for each further 128 bytes, against 12 for each scalar block.
func minIFMA() int {
	if cpu.Has(cpu.Latency2) {
		return 256
	}
	return 320
}

// chunk absorbs one or more whole blocks. Its stack check is where the runtime
// preempts a long message.
//
//go:noinline
func chunk(s *State, m []byte) {
	switch kernel := backend.Poly1305.Select(); {
	case kernel == backend.Portable:
		blocksPortable(s, m, 1)
	case kernel == backend.Poly1305AVX2 && len(m) >= minAVX2:
		blocksAVX2(s, m)
		scrub.Large()
	case kernel == backend.Poly1305IFMA && len(m) >= minIFMA():
		blocksIFMA(s, m)
		scrub.Large()
	default:
		blocksScalar(s, m)
	}
}

// Each kernel leaves H congruent to what blocksPortable(s, m, 1) would. m holds
// whole blocks: at least one, at least 4 for AVX2, and at least 8 for IFMA.

//go:noescape
func blocksScalar(s *State, m []byte)

//go:noescape
func blocksAVX2(s *State, m []byte)

//go:noescape
func blocksIFMA(s *State, m []byte)
