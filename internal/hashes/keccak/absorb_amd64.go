//go:build !purego

package keccak

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// absorb is absorbGo on any kernel. Its stack check is where the
// runtime preempts a long message.
//
//go:noinline
func absorb(_ ct.NoDump, kernel backend.Kernel, s *State, p []byte, rate int) {
	switch kernel {
	case backend.AVX512:
		absorbAVX512(s, p, rate)
	case backend.BMI:
		absorbBMI(s, p, rate)
	case backend.Scalar:
		absorbScalar(s, p, rate)
	default:
		absorbGo(ct.NoDump{}, kernel, s, p, rate)
	}
}

// Each kernel does what absorbGo does, for a rate of 0 or one that
// absorbBlocks accepts.

//go:noescape
func absorbScalar(s *State, p []byte, rate int)

//go:noescape
func absorbBMI(s *State, p []byte, rate int)

//go:noescape
func absorbAVX512(s *State, p []byte, rate int)
