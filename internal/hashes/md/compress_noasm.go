//go:build !(386 || amd64 || arm64) || purego

package md

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (c Compressor) compress(s *State, p []byte) { c.compressGo(s, p) }

// iterate256 returns false: this build has no kernel for the loop of PBKDF2.
func iterate256(_ backend.Kernel, _ *[8]uint32, _ []byte, _, _ *[8]uint32, _ int) bool { return false }
