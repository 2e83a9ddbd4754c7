//go:build (386 || amd64 || arm || arm64) && !purego

package poly

import "github.com/ctcrypto/ctcrypto/internal/buffer"

func blocks(s *State, m []byte) {
	for ; len(m) > buffer.Chunk; m = m[buffer.Chunk:] {
		chunk(s, m[:buffer.Chunk])
	}
	if len(m) >= BlockSize {
		chunk(s, m[:len(m)&^(BlockSize-1)])
	}
}
