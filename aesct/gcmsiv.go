package aesct

import (
	"crypto/cipher"
	"errors"
	"strconv"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// The sizes of RFC 8452, section 6.
const (
	sivNonceSize = 12
	sivTagSize   = 16
	sivMaxInput  = 1 << 36 // P_MAX and A_MAX
)

// NewGCMSIV returns AES-GCM-SIV (RFC 8452), with 12-byte nonces and 16-byte
// tags, for a key of 16 or 32 bytes.
//
// It is for where a nonce might repeat by accident. Unlike in GCM, a repeat
// reveals only whether the messages sealed with that nonce are equal. Still give
// each message a new nonce, best a random one: section 9 of the RFC has the
// limits on a key's use. A plaintext and its additional data each hold at most
// 2^36 bytes.
func NewGCMSIV(key []byte) (cipher.AEAD, error) {
	if n := len(key); n != 16 && n != 32 {
		return nil, errors.New("aesct: invalid GCM-SIV key size " + strconv.Itoa(n) + ", want 16 or 32 bytes")
	}
	g := &gcmSIV{
		aeadSizes: aeadSizes{"AES-GCM-SIV", sivNonceSize, sivTagSize, sivMaxInput, sivMaxInput},
		aes:       new(schedule),
		keySize:   len(key),
	}
	if err := g.aes.expand(key); err != nil {
		return nil, err
	}
	g.kernel = g.aes.kernelOf(backend.AESGCMSIV)
	return g, nil
}

// gcmSIV is the cipher.AEAD: it checks arguments and tags, and leaves the
// computation to the method crypt, which each build has.
type gcmSIV struct {
	aeadSizes
	aes     *schedule // of the key-generating key
	keySize int       //ct:public
	kernel  backend.Kernel
}

// A sivState is the working memory of one message. The kernels know its layout.
//
//ct:secret
type sivState struct {
	counter [BlockSize]byte // the tag that is sent, from which counter mode starts
	hash    [BlockSize]byte // POLYVAL so far
	tag     [BlockSize]byte // the tag that the plaintext has
	nonce   [BlockSize]byte // padded with zeros
}

// sivKeys holds the keys of one message: 16 bytes for POLYVAL, then as many for
// AES as the key-generating key has.
//
//ct:secret
type sivKeys [BlockSize + 32]byte

func (k *sivKeys) authentication() *[BlockSize]byte { return (*[BlockSize]byte)(k[:]) }

func (k *sivKeys) encryption(size int) []byte { return k[BlockSize:][:size] }

//ct:appends dst
func (g *gcmSIV) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	n := len(plaintext)
	g.checkSeal(len(nonce), n, len(additionalData))
	whole, out := buffer.Extend(dst, n+sivTagSize)
	buffer.CheckAEAD("aesct", out, plaintext, additionalData)

	ct.WithDIT(func() {
		var s sivState
		g.crypt(sealing, &s, (*[sivNonceSize]byte)(nonce), out[:n], plaintext, additionalData)
		*(*[sivTagSize]byte)(out[n:]) = s.tag
	})
	return whole //ct:declassify a sealed message is made to be sent
}

func (g *gcmSIV) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	n := len(ciphertext) - sivTagSize
	if err := g.checkOpen(len(nonce), n, len(additionalData)); err != nil {
		return nil, err
	}
	whole, out := buffer.Extend(dst, n)
	buffer.CheckAEAD("aesct", out, ciphertext, additionalData)

	var authentic ct.Choice
	ct.WithDIT(func() {
		s := sivState{counter: [sivTagSize]byte(ciphertext[n:])}
		g.crypt(opening, &s, (*[sivNonceSize]byte)(nonce), out, ciphertext[:n], additionalData)
		authentic = ct.EqualTag(ciphertext[n:], &s.tag)
	})
	if authentic == 0 { //ct:declassify the verdict is Open's result
		clear(out)
		return nil, errOpen
	}
	return whole, nil
}

// blockCount returns the number of blocks that n bytes fill once padded.
func blockCount(n int) int { return int((uint(n) + BlockSize - 1) / BlockSize) }
