//go:build !(amd64 || arm64) || purego

package blake2

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (s *state[W]) compress(_ backend.Kernel, p []byte, step, last W) { s.compressGo(p, step, last) }
