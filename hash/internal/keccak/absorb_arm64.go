//go:build !purego

package keccak

import "github.com/ctcrypto/ctcrypto/internal/backend"

// The contracts, and the reason against inlining, are those in absorb_amd64.go.

//go:noinline
func absorb(s *State, p []byte, rate int) {
	switch backend.SHA3.Select() {
	case backend.ARMSHA3:
		absorbSHA3(s, p, rate)
	case backend.ARMScalar:
		absorbScalar(s, p, rate)
	default:
		absorbPortable(s, p, rate)
	}
}

//go:noescape
func absorbScalar(s *State, p []byte, rate int)

//go:noescape
func absorbSHA3(s *State, p []byte, rate int)
