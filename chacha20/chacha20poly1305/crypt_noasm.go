//go:build (!amd64 && !arm64) || purego

package chacha20poly1305

func (m *message) crypt(key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	m.cryptReference(key, nonce, tag)
}
