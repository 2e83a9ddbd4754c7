// Package aesct is AES (FIPS 197) with the modes GCM (SP 800-38D), GCM-SIV
// (RFC 8452), CTR and CBC (SP 800-38A), in constant time on every target: where
// the processor has no AES instructions it runs bitsliced code or shuffles within
// vector registers, and never indexes memory by a secret. Only the lengths of keys,
// nonces and messages may leak, a position in a keystream, and whether Open succeeds.
//
// Most programs want [NewGCM], or [NewGCMSIV] if a nonce might repeat. [CTR]
// and [CBC] are unauthenticated: they do not detect changes, and are for
// protocols that add a MAC of their own. A bare block cipher from [NewCipher]
// does not even hide repeated blocks.
//
// Block ciphers and AEADs are safe for concurrent use. CTR and CBC keep a
// position, and are not. None of them prints anything secret.
//
//ct:strict
package aesct

import (
	"crypto/cipher"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// BlockSize is the size of an AES block in bytes.
const BlockSize = 16

// A KeySizeError is the length of a key that is not 16, 24 or 32 bytes long.
type KeySizeError int

func (k KeySizeError) Error() string {
	return "aesct: invalid key size " + strconv.Itoa(int(k)) + ", want 16, 24 or 32 bytes"
}

func ivSizeError(n int) error {
	return errors.New("aesct: invalid IV length " + strconv.Itoa(n) + ", want 16 bytes")
}

// expandWithIV checks the arguments of a mode's constructor, and expands the key.
func (s *schedule) expandWithIV(_ ct.NoDump, key, iv []byte) error {
	if len(iv) != BlockSize {
		return ivSizeError(len(iv))
	}
	return s.expand(key)
}

// checkIV is for the methods that crypto/cipher gives no way to return an error.
func checkIV(iv []byte) {
	if len(iv) != BlockSize {
		panic(ivSizeError(len(iv)).Error())
	}
}

// NewCipher returns AES-128, AES-192 or AES-256, for a key of 16, 24 or 32
// bytes. Given the result, [cipher.NewGCM] and its variants for other nonce
// and tag sizes, [cipher.NewCTR], [cipher.NewCBCEncrypter] and
// [cipher.NewCBCDecrypter] return this package's modes.
func NewCipher(key []byte) (cipher.Block, error) {
	both := new(struct { // in one allocation
		block block
		aes   schedule
	})
	if err := both.aes.expand(key); err != nil {
		return nil, err
	}
	both.block.schedule = &both.aes
	return &both.block, nil
}

// block is the cipher.Block. Its keys are behind a second pointer because fmt
// may follow the first, and calls no Format method in an unexported field.
type block struct {
	*schedule
	inverse atomic.Pointer[roundKeys]
}

// inverseKeys derives the keys for decryption on first use, since most modes
// never need them. Goroutines that race to do so store equal keys.
func (b *block) inverseKeys() *roundKeys {
	inverse := b.inverse.Load()
	if inverse == nil && !b.soft() {
		inverse = b.invert()
		b.inverse.Store(inverse)
	}
	return inverse
}

func (*block) BlockSize() int { return BlockSize }

func (b *block) Encrypt(dst, src []byte) {
	checkBlock(dst, src)
	ct.WithDIT(func() { b.encrypt(dst[:BlockSize], src[:BlockSize]) })
}

func (b *block) Decrypt(dst, src []byte) {
	checkBlock(dst, src)
	ct.WithDIT(func() { b.decrypt(b.inverseKeys(), dst[:BlockSize], src[:BlockSize]) })
}

func checkBlock(dst, src []byte) {
	switch {
	case len(src) < BlockSize:
		panic("aesct: input not full block")
	case len(dst) < BlockSize:
		panic("aesct: output not full block")
	case buffer.Shifted(dst[:BlockSize], src[:BlockSize]):
		panic("aesct: invalid buffer overlap")
	}
}

// NewGCM is the method that crypto/cipher looks for. Without it, that package
// would use its own GHASH, which indexes tables by secrets.
func (b *block) NewGCM(nonceSize, tagSize int) (cipher.AEAD, error) {
	var k gcmKey
	k.adopt(b.schedule)
	return newGCM(k, nonceSize, tagSize).checked()
}

// NewCTR is the method that crypto/cipher looks for. That package does not
// check the IV first.
func (b *block) NewCTR(iv []byte) cipher.Stream {
	checkIV(iv)
	return newCTR(ct.NoDump{}, b.schedule, iv)
}

// NewCBCEncrypter is the method that crypto/cipher looks for.
func (b *block) NewCBCEncrypter(iv []byte) cipher.BlockMode {
	checkIV(iv)
	return newCBC(ct.NoDump{}, b.schedule, nil, iv, false)
}

// NewCBCDecrypter is the method that crypto/cipher looks for.
func (b *block) NewCBCDecrypter(iv []byte) cipher.BlockMode {
	checkIV(iv)
	return newCBC(ct.NoDump{}, b.schedule, b.inverseKeys(), iv, true)
}

// Format keeps the key out of anything that fmt prints.
func (b *block) Format(f fmt.State, _ rune) { io.WriteString(f, b.name()) }
