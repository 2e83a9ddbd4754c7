//go:build (!amd64 && !arm64) || purego

package chacha

import "github.com/ctcrypto/ctcrypto/internal/backend"

func xorChunk(kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	xorGo(kernel, dst, src, key, nonce, counter, rounds)
}
