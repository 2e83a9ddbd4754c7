// Package modes takes the place of Go's internal AES and GCM in crypto/cipher, crypto/tls
// and crypto/hpke. Its types have the methods and the panics of Go's, and no more.
//
// Package aesct imports crypto/cipher, so this one cannot import either. It reaches
// aesct through the interfaces in a [Block], which the glue for crypto/aes makes.
//
//ct:strict
package modes

import "github.com/ctcrypto/ctcrypto/internal/buffer"

const blockSize = 16

// A Block is what aes.NewCipher returns.
type Block struct {
	Cipher Cipher
	Modes  Modes
}

// A Cipher is aesct's block cipher.
type Cipher interface {
	//ct:secret dst, src
	Encrypt(dst, src []byte)
	//ct:secret dst, src
	Decrypt(dst, src []byte)
}

// Modes makes aesct's modes under one key.
type Modes interface {
	//ct:secret iv
	CTR(iv []byte) Stream
	//ct:secret iv
	CBCEncrypter(iv []byte) Chain
	//ct:secret iv
	CBCDecrypter(iv []byte) Chain
	GCM(nonceSize, tagSize int) (AEAD, error)
}

// A Stream is aesct's CTR.
type Stream interface {
	//ct:secret dst, src
	XORKeyStream(dst, src []byte)
}

// A Chain is aesct's CBC.
type Chain interface {
	//ct:secret dst, src
	CryptBlocks(dst, src []byte)
	//ct:secret iv
	SetIV(iv []byte)
}

func (*Block) BlockSize() int { return blockSize }

func (b *Block) Encrypt(dst, src []byte) {
	checkBlock(dst, src)
	b.Cipher.Encrypt(dst, src)
}

func (b *Block) Decrypt(dst, src []byte) {
	checkBlock(dst, src)
	b.Cipher.Decrypt(dst, src)
}

func checkBlock(dst, src []byte) {
	switch {
	case len(src) < blockSize:
		panic("crypto/aes: input not full block")
	case len(dst) < blockSize:
		panic("crypto/aes: output not full block")
	case buffer.Shifted(dst[:blockSize], src[:blockSize]):
		panic("crypto/aes: invalid buffer overlap")
	}
}

// CTR is counter mode.
type CTR struct{ stream Stream }

func NewCTR(b *Block, iv []byte) *CTR {
	if len(iv) != blockSize {
		panic("bad IV length")
	}
	return &CTR{b.Modes.CTR(iv)}
}

func (c *CTR) XORKeyStream(dst, src []byte) {
	if len(dst) < len(src) {
		panic("crypto/aes: len(dst) < len(src)")
	}
	buffer.CheckStream("crypto/aes", dst, src)
	c.stream.XORKeyStream(dst, src)
}

// CBC is either direction of cipher block chaining.
type CBC struct{ chain Chain }

func NewCBCEncrypter(b *Block, iv [blockSize]byte) *CBC { return &CBC{b.Modes.CBCEncrypter(iv[:])} }
func NewCBCDecrypter(b *Block, iv [blockSize]byte) *CBC { return &CBC{b.Modes.CBCDecrypter(iv[:])} }

func (*CBC) BlockSize() int { return blockSize }

func (c *CBC) CryptBlocks(dst, src []byte) {
	if len(src)%blockSize != 0 {
		panic("crypto/cipher: input not full blocks")
	}
	buffer.CheckStream("crypto/cipher", dst, src)
	c.chain.CryptBlocks(dst, src)
}

func (c *CBC) SetIV(iv []byte) {
	if len(iv) != blockSize {
		panic("cipher: incorrect length IV")
	}
	c.chain.SetIV(iv)
}
