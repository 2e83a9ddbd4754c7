//go:build (!amd64 && !arm64 && !386) || purego

package salsa20

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func xorChunk(_ backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	xorReference(dst, src, key, nonce, counter, rounds)
	ct.ScrubMedium()
}
