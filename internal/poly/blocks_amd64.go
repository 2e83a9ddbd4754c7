//go:build !purego

package poly

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// The lengths from which the vector kernels repay their powers of r. Two are
// measured, on Zen 3 and Zen 5. minIFMA is counted for Ice Lake: about 175 cycles
// for the powers and the final sum and 35 for each further 128 bytes, against 12
// for each scalar block.
const (
	minAVX2     = 256
	minIFMAZen5 = 256
	minIFMA     = 320
)

// chunk absorbs one or more whole blocks. Its stack check is where the runtime
// preempts a long message.
//
//go:noinline
func chunk(s *State, m []byte) {
	switch kernel := s.Kernel; {
	case kernel == backend.Reference:
		blocksReference(s, m, 1)
	case kernel == backend.AVX2 && len(m) >= minAVX2:
		blocksAVX2(s, m)
	case kernel == backend.IFMA && len(m) >= minIFMA, kernel == backend.IFMAZen5 && len(m) >= minIFMAZen5:
		blocksIFMA(s, m)
	default:
		blocksScalar(s, m)
	}
}

// Each kernel leaves H congruent to what blocksReference(s, m, 1) would. m holds
// whole blocks: at least one, at least 4 for AVX2, and at least 8 for IFMA.

//go:noescape
func blocksScalar(s *State, m []byte)

//go:noescape
func blocksAVX2(s *State, m []byte)

//go:noescape
func blocksIFMA(s *State, m []byte)
