//go:build !purego

package keccak

import "github.com/ctcrypto/ctcrypto/internal/backend"

// absorb is absorbPortable on the best kernel. Its stack check is where the
// runtime preempts a long message.
//
//go:noinline
func absorb(s *State, p []byte, rate int) {
	switch backend.SHA3.Select() {
	case backend.AVX512:
		absorbAVX512(s, p, rate)
	case backend.BMI:
		absorbBMI(s, p, rate)
	case backend.Scalar:
		absorbScalar(s, p, rate)
	default:
		absorbPortable(s, p, rate)
	}
}

// Each kernel does what absorbPortable does, for a rate of 0 or one that
// Absorb accepts.

//go:noescape
func absorbScalar(s *State, p []byte, rate int)

//go:noescape
func absorbBMI(s *State, p []byte, rate int)

//go:noescape
func absorbAVX512(s *State, p []byte, rate int)
