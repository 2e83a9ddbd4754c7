//go:build !purego

package chacha20poly1305

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

func (m *message) crypt(key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	switch kernel := backend.ChaCha20Poly1305.Select(); {
	case kernel == backend.Reference:
		m.cryptReference(key, nonce, tag)
	case m.fitsOneCall():
		m.stitched(kernel, nil, tag, key, nonce, 0)
	default:
		m.inPieces(kernel, key, nonce, tag)
	}
}

// stitched is the kernel, which crypt_amd64.go specifies.
func (m *message) stitched(_ backend.Kernel, mac *poly.State, tag *[Overhead]byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32) {
	dst, src, aad := m.dst, m.src, m.aad
	checkStitched(dst, src, aad, counter)
	stitchedNEON(m.open, mac, tag, dst, src, aad, key, nonce, counter)
	ct.ScrubSmall()
}

//go:noescape
func stitchedNEON(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)
