// Package chacha20poly1305 makes the AEADs of x/crypto's package of that name, with its
// errors and panics.
//
//ct:strict
package chacha20poly1305

import (
	"crypto/cipher"
	"errors"

	"github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305"
)

// maxText is the keystream less its first block (RFC 8439, section 2.8).
const maxText = (1<<32 - 1) * 64

func New(key []byte) (cipher.AEAD, error) {
	ours, err := chacha20poly1305.New(key)
	return wrap(ours, err)
}

func NewX(key []byte) (cipher.AEAD, error) {
	ours, err := chacha20poly1305.NewX(key)
	return wrap(ours, err)
}

func wrap(ours cipher.AEAD, err error) (cipher.AEAD, error) {
	if err != nil {
		return nil, errors.New("chacha20poly1305: bad key length")
	}
	return &aead{ours, ours.NonceSize()}, nil
}

type aead struct {
	ours      cipher.AEAD
	nonceSize int //ct:public
}

func (a *aead) NonceSize() int { return a.nonceSize }
func (*aead) Overhead() int    { return chacha20poly1305.Overhead }

func (a *aead) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	switch {
	case len(nonce) != a.nonceSize:
		panic("chacha20poly1305: bad nonce length passed to Seal")
	case uint64(len(plaintext)) > maxText:
		panic("chacha20poly1305: plaintext too large")
	}
	return a.ours.Seal(dst, nonce, plaintext, additionalData)
}

func (a *aead) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	switch {
	case len(nonce) != a.nonceSize:
		panic("chacha20poly1305: bad nonce length passed to Open")
	case uint64(len(ciphertext)) > maxText+chacha20poly1305.Overhead:
		panic("chacha20poly1305: ciphertext too large")
	}
	return a.ours.Open(dst, nonce, ciphertext, additionalData)
}
