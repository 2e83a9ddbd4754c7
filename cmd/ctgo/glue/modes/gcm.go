package modes

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

const (
	usualNonceSize = 12
	minTagSize     = 12
	fullTagSize    = 16
	maxText        = (1<<32 - 2) * blockSize // SP 800-38D, section 5.2.1.1
)

var errOpen = errors.New("cipher: message authentication failed")

// An AEAD is aesct's GCM.
type AEAD interface {
	//ct:secret dst, nonce, plaintext, additionalData
	Seal(dst, nonce, plaintext, additionalData []byte) []byte
	//ct:secret dst, nonce, ciphertext, additionalData
	//ct:public err
	Open(dst, nonce, ciphertext, additionalData []byte) (plaintext []byte, err error)
}

// GCM is AES-GCM.
type GCM struct {
	aead AEAD
	//ct:public
	nonceSize, tagSize int
}

// New returns GCM under b's key.
func New(b *Block, nonceSize, tagSize int) (*GCM, error) {
	if tagSize < minTagSize || tagSize > fullTagSize {
		return nil, errors.New("cipher: incorrect tag size given to GCM")
	}
	if nonceSize < 1 {
		return nil, errors.New("cipher: the nonce can't have zero length")
	}
	aead, err := b.Modes.GCM(nonceSize, tagSize)
	if err != nil {
		return nil, err
	}
	return &GCM{aead, nonceSize, tagSize}, nil
}

// Go's GCMs for protocols differ from the plain one only in FIPS 140 mode.

func NewGCMForTLS12(b *Block) (*GCM, error) { return New(b, usualNonceSize, fullTagSize) }
func NewGCMForTLS13(b *Block) (*GCM, error) { return New(b, usualNonceSize, fullTagSize) }
func NewGCMForHPKE(b *Block) (*GCM, error)  { return New(b, usualNonceSize, fullTagSize) }

func (g *GCM) NonceSize() int { return g.nonceSize }
func (g *GCM) Overhead() int  { return g.tagSize }

func (g *GCM) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	g.checkNonce(len(nonce))
	if uint64(len(plaintext)) > maxText {
		panic("crypto/cipher: message too large for GCM")
	}
	whole, out := buffer.Extend(dst, len(plaintext)+g.tagSize)
	buffer.CheckAEAD("crypto/cipher", out, plaintext, additionalData)
	return g.aead.Seal(whole[:len(dst)], nonce, plaintext, additionalData)
}

func (g *GCM) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	g.checkNonce(len(nonce))
	n := len(ciphertext) - g.tagSize
	if n < 0 || uint64(n) > maxText {
		return nil, errOpen
	}
	whole, out := buffer.Extend(dst, n)
	buffer.CheckAEAD("crypto/cipher", out, ciphertext, additionalData)
	if _, err := g.aead.Open(whole[:len(dst)], nonce, ciphertext, additionalData); err != nil {
		return nil, errOpen
	}
	return whole, nil
}

func (g *GCM) checkNonce(size int) {
	if size != g.nonceSize {
		panic("crypto/cipher: incorrect nonce length given to GCM")
	}
}

// SealWithRandomNonce fills nonce from Go's generator, and then out with the ciphertext
// and the tag.
func SealWithRandomNonce(g *GCM, nonce, out, plaintext, additionalData []byte) {
	entropy.Default(nonce)
	g.Seal(out[:0], nonce, plaintext, additionalData)
}

// GHASH hashes the inputs, each padded to whole blocks, for GCM over a cipher that is not AES.
func GHASH(h *[blockSize]byte, inputs ...[]byte) []byte {
	sum := new([blockSize]byte)
	ct.WithDIT(func() {
		var key ghash.Key
		key.Init(h)
		for _, input := range inputs {
			key.Absorb(sum, input)
		}
		key = ghash.Key{}
	})
	return sum[:]
}
