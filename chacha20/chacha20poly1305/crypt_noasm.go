//go:build (!amd64 && !arm64) || purego

package chacha20poly1305

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// crypt makes two passes. Where ChaCha20 has a vector kernel, the start of the
// text shares a batch with the Poly1305 key.
func (m *message) crypt(key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	if backend.ChaCha20Poly1305.Select() == backend.Reference {
		m.cryptReference(key, nonce, tag)
		return
	}
	// The unused word makes Go zero the buffer faster: it aligns it on arm, and takes
	// it over 512 bytes on 386.
	var first struct {
		_     uint32
		bytes [chacha.MaxBatch]byte
	}
	head := min(len(m.src), chacha.Batch(backend.ChaCha20.Select())-chacha.BlockSize)
	m.twoPasses(first.bytes[:chacha.BlockSize+chacha.WholeBlocks(head)], key, nonce, tag)
}
