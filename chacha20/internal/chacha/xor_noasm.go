//go:build (!amd64 && !arm64) || purego

package chacha

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func xorChunk(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	xorGo(ct.NoDump{}, kernel, dst, src, key, nonce, counter, rounds)
}
