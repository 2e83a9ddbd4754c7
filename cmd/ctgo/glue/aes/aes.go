// Package aes takes the place of Go's internal AES in the packages that expand a key.
//
//ct:strict
package aes

import (
	"crypto/cipher"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/modes"
)

// New returns AES under a key whose length has been checked.
func New(key []byte) (*modes.Block, error) {
	b, err := aesct.NewCipher(key)
	if err != nil {
		return nil, err
	}
	both := &struct { // in one allocation
		block modes.Block
		modes modesOf
	}{modes: modesOf{b.(keyed)}}
	both.block = modes.Block{Cipher: b, Modes: &both.modes}
	return &both.block, nil
}

// keyed is the methods by which aesct's block cipher gives its modes.
type keyed interface {
	//ct:secret iv
	NewCTR(iv []byte) cipher.Stream
	//ct:secret iv
	NewCBCEncrypter(iv []byte) cipher.BlockMode
	//ct:secret iv
	NewCBCDecrypter(iv []byte) cipher.BlockMode
	NewGCM(nonceSize, tagSize int) (cipher.AEAD, error)
}

// modesOf gives them types that package modes can name.
type modesOf struct{ key keyed }

func (m *modesOf) CTR(iv []byte) modes.Stream { return m.key.NewCTR(iv) }

func (m *modesOf) CBCEncrypter(iv []byte) modes.Chain { return m.key.NewCBCEncrypter(iv).(*aesct.CBC) }
func (m *modesOf) CBCDecrypter(iv []byte) modes.Chain { return m.key.NewCBCDecrypter(iv).(*aesct.CBC) }

func (m *modesOf) GCM(nonceSize, tagSize int) (modes.AEAD, error) {
	return m.key.NewGCM(nonceSize, tagSize)
}
