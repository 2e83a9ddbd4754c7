package aesct

import (
	"crypto/cipher"
	"crypto/subtle"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// CBC is one direction of AES in cipher block chaining mode (SP 800-38A,
// section 6.2). It is not authenticated: anyone can change the plaintext by
// changing the ciphertext, and a receiver that reveals whether the padding was
// right reveals the plaintext. Prefer [NewGCM] or [NewGCMSIV].
//
// It is a [cipher.BlockMode], which neither adds nor removes padding. It must be
// made by [NewCBCEncrypter] or [NewCBCDecrypter], and is not safe for
// concurrent use. Copies share their chaining value.
type CBC struct{ state **cbcState }

func (c *CBC) get() *cbcState {
	if c.state == nil {
		panic("aesct: CBC was not made by NewCBCEncrypter or NewCBCDecrypter")
	}
	return *c.state
}

var _ cipher.BlockMode = (*CBC)(nil)

// cbcState is two pointers from even a copy of a CBC, for the reason that
// a block's keys are.
type cbcState struct {
	aes      *schedule
	inverse  *roundKeys      // set only if it is needed
	iv       [BlockSize]byte //ct:secret
	kernel   backend.Kernel  //ct:public
	decrypts bool            //ct:public
}

// NewCBCEncrypter returns AES-CBC encryption, which is not authenticated, for a
// key of 16, 24 or 32 bytes and an IV of 16. Each message needs a new IV that
// nobody can predict.
func NewCBCEncrypter(key, iv []byte) (*CBC, error) {
	aes := new(schedule)
	if err := aes.expandWithIV(ct.NoDump{}, key, iv); err != nil {
		return nil, err
	}
	return newCBC(ct.NoDump{}, aes, nil, iv, false), nil
}

// NewCBCDecrypter returns AES-CBC decryption, which detects no change to the
// ciphertext, for a key of 16, 24 or 32 bytes and an IV of 16.
func NewCBCDecrypter(key, iv []byte) (*CBC, error) {
	aes := new(schedule)
	if err := aes.expandWithIV(ct.NoDump{}, key, iv); err != nil {
		return nil, err
	}
	return newCBC(ct.NoDump{}, aes, aes.invert(), iv, true), nil
}

func newCBC(_ ct.NoDump, aes *schedule, inverse *roundKeys, iv []byte, decrypts bool) *CBC {
	s := &cbcState{aes: aes, inverse: inverse, kernel: aes.kernelOf(backend.AESCBC), decrypts: decrypts}
	ct.WithDIT(func() { copy(s.iv[:], iv) })
	return &CBC{&s}
}

// BlockSize returns [BlockSize].
func (*CBC) BlockSize() int { return BlockSize }

// SetIV starts a new message under the same key. It panics unless iv has 16
// bytes, as crypto/cipher's does.
func (c *CBC) SetIV(iv []byte) {
	checkIV(iv)
	ct.WithDIT(func() { copy(c.get().iv[:], iv) })
}

// CryptBlocks encrypts or decrypts src into dst, going on from the last call.
// It panics if src is not whole blocks, if dst is shorter, or if they overlap
// other than exactly.
func (c *CBC) CryptBlocks(dst, src []byte) {
	if len(src)%BlockSize != 0 {
		panic("aesct: input not full blocks")
	}
	buffer.CheckStream("aesct", dst, src)
	ct.WithDIT(func() { c.get().crypt(dst, src) })
}

func (s *cbcState) crypt(dst, src []byte) {
	for len(src) > 0 {
		n := min(len(src), buffer.Chunk)
		if s.decrypts {
			s.decrypt(dst[:n], src[:n])
		} else {
			s.encrypt(dst[:n], src[:n])
		}
		dst, src = dst[n:], src[n:]
	}
}

// Format keeps the key and the IV out of anything that fmt prints.
func (CBC) Format(f fmt.State, _ rune) { io.WriteString(f, "AES-CBC") }

// encryptReference sets C[j] = CIPH(P[j] ^ C[j-1]).
func (s *cbcState) encryptReference(dst, src []byte) {
	for ; len(src) > 0; dst, src = dst[BlockSize:], src[BlockSize:] {
		subtle.XORBytes(s.iv[:], s.iv[:], src)
		s.aes.encrypt(s.iv[:], s.iv[:])
		copy(dst, s.iv[:])
	}
}

// decryptReference sets P[j] = CIPH^-1(C[j]) ^ C[j-1].
func (s *cbcState) decryptReference(dst, src []byte) {
	var chain [BlockSize + 4*batchSize]byte // a copy, since dst may be src
	for len(src) > 0 {
		copy(chain[:], s.iv[:])
		n := copy(chain[BlockSize:], src)
		copy(s.iv[:], chain[n:])
		s.aes.decrypt(s.inverse, dst[:n], src[:n])
		subtle.XORBytes(dst, dst, chain[:n])
		dst, src = dst[n:], src[n:]
	}
}
