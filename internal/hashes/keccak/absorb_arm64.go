//go:build !purego

package keccak

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// The contracts, and the reason against inlining, are those in absorb_amd64.go.

//go:noinline
func absorb(_ ct.NoDump, kernel backend.Kernel, s *State, p []byte, rate int) {
	switch kernel {
	case backend.ARMSHA3:
		absorbSHA3(s, p, rate)
	case backend.ARMScalar:
		absorbScalar(s, p, rate)
	default:
		absorbGo(ct.NoDump{}, kernel, s, p, rate)
	}
}

//go:noescape
func absorbScalar(s *State, p []byte, rate int)

//go:noescape
func absorbSHA3(s *State, p []byte, rate int)
