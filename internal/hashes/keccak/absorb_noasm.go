//go:build !(amd64 || arm64) || purego

package keccak

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func absorb(_ ct.NoDump, kernel backend.Kernel, s *State, p []byte, rate int) {
	absorbGo(ct.NoDump{}, kernel, s, p, rate)
}
