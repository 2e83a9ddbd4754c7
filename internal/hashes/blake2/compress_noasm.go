//go:build !(amd64 || arm64) || purego

package blake2

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (s *state[W]) compress(k backend.Kernel, p []byte, step, last W) { s.compressGo(k, p, step, last) }
