//go:build (!amd64 && !arm64) || purego

package openssh

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const maxHead = macOffset + chacha.MaxBatch

// makeHead fills a zero head, to size bytes if they fit in the batch that makes
// the Poly1305 key, and returns how far it got.
func makeHead(head *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte) int {
	size = min(chacha.WholeBlocks(size), macOffset+chacha.Batch(backend.OpenSSH.Select()))
	return headReference(head[:size], key, nonce)
}
