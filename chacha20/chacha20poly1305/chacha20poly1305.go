// Package chacha20poly1305 implements the ChaCha20-Poly1305 AEAD of RFC 8439,
// and XChaCha20-Poly1305, its variant with a nonce long enough to be random.
//
// Timing depends only on lengths, and on whether Open accepts. The AEADs are
// safe for concurrent use, and allocate nothing when dst has room.
//
// Seal and Open panic if the nonce has the wrong length, or if their output
// overlaps the additional data, or overlaps the input other than exactly. A
// plaintext may have up to 2³⁸ - 64 bytes: beyond that Seal panics and Open
// returns an error. When Open rejects a tag, it zeroes the part of dst that
// would have held the plaintext.
//
//ct:strict
package chacha20poly1305

import (
	"crypto/cipher"
	"errors"
	"fmt"
	"io"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	// KeySize is the size of a key in bytes.
	KeySize = 32

	// NonceSize is the size in bytes of a nonce for [New].
	NonceSize = 12

	// NonceSizeX is the size in bytes of a nonce for [NewX].
	NonceSizeX = 24

	// Overhead is the size of the tag in bytes, and so how much longer a
	// ciphertext is than its plaintext.
	Overhead = 16
)

// maxPlaintext is the keystream less its first block, which keys Poly1305.
const maxPlaintext = (1<<32 - 1) * chacha.BlockSize

var (
	errKeySize = errors.New("chacha20poly1305: key must be 32 bytes")
	errOpen    = errors.New("chacha20poly1305: message authentication failed")
	errTooLong = errors.New("chacha20poly1305: message is too long")
)

// A hiddenKey points to a [KeySize]byte in a way that fmt cannot follow. It fits in
// an interface as it is, so an AEAD costs one allocation, which holds no pointer.
type hiddenKey struct {
	pointer unsafe.Pointer //ct:secret
}

// The two AEADs differ only in the size of their nonces.
type (
	aead  struct{ hiddenKey }
	aeadX struct{ hiddenKey }
)

// New returns ChaCha20-Poly1305 under a 32-byte key. A nonce must never be
// used twice with one key, and 12 bytes are too few to choose at random for
// more than 2³² messages: count them, or use [NewX].
func New(key []byte) (cipher.AEAD, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	return aead{hide(key)}, nil
}

// NewX returns XChaCha20-Poly1305 under a 32-byte key. Its nonces are safe to
// choose at random.
func NewX(key []byte) (cipher.AEAD, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	return aeadX{hide(key)}, nil
}

func hide(key []byte) hiddenKey {
	k := new([KeySize]byte)
	ct.WithDIT(func() {
		// An assignment would go through the stack, and one copy would be a call.
		copy(k[:16], key[:16])
		copy(k[16:], key[16:KeySize])
	})
	return hiddenKey{unsafe.Pointer(k)}
}

func (aead) NonceSize() int  { return NonceSize }
func (aeadX) NonceSize() int { return NonceSizeX }

func (hiddenKey) Overhead() int { return Overhead }

// Format prints the same for every verb, keeping the key out of logs.
func (hiddenKey) Format(f fmt.State, _ rune) { io.WriteString(f, "chacha20poly1305.AEAD") }

//ct:appends dst
func (a aead) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	return a.seal(dst, checked(nonce, NonceSize), plaintext, additionalData) //ct:declassify a sealed message is made to be sent
}

//ct:appends dst
func (a aeadX) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	return a.seal(dst, checked(nonce, NonceSizeX), plaintext, additionalData) //ct:declassify a sealed message is made to be sent
}

func (a aead) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	return a.open(dst, checked(nonce, NonceSize), ciphertext, additionalData)
}

func (a aeadX) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	return a.open(dst, checked(nonce, NonceSizeX), ciphertext, additionalData)
}

func (k hiddenKey) seal(dst, nonce, plaintext, additionalData []byte) []byte {
	if uint64(len(plaintext)) > maxPlaintext {
		panic(errTooLong.Error())
	}
	whole, out := buffer.Extend(dst, len(plaintext)+Overhead)
	buffer.CheckAEAD("chacha20poly1305", out, plaintext, additionalData)

	var m message
	m.dst, m.src, m.aad = out[:len(plaintext)], plaintext, additionalData
	ct.WithDIT(func() { k.crypt(&m, nonce, (*[Overhead]byte)(out[len(plaintext):])) })
	return whole
}

func (k hiddenKey) open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	n := len(ciphertext) - Overhead
	if n < 0 {
		return nil, errOpen
	}
	if uint64(n) > maxPlaintext {
		return nil, errTooLong
	}
	whole, out := buffer.Extend(dst, n)
	buffer.CheckAEAD("chacha20poly1305", out, ciphertext, additionalData)

	var m message
	m.open, m.dst, m.src, m.aad = true, out, ciphertext[:n], additionalData
	var authentic ct.Choice
	ct.WithDIT(func() {
		var tag [Overhead]byte
		k.crypt(&m, nonce, &tag)
		authentic = ct.EqualTag(ciphertext[n:], &tag)
	})
	//ct:declassify the caller learns whether the message is authentic
	if authentic == 0 {
		clear(out)
		return nil, errOpen
	}
	return whole, nil
}

// crypt encrypts or decrypts m under a nonce of either size, and sets the tag.
func (k hiddenKey) crypt(m *message, nonce []byte, tag *[Overhead]byte) {
	key := (*[KeySize]byte)(k.pointer)
	if len(nonce) == NonceSize {
		m.crypt(key, (*[NonceSize]byte)(nonce), tag)
		return
	}
	var subkey [KeySize]byte
	var subnonce [NonceSize]byte
	chacha.Extend(&subkey, &subnonce, key, (*[NonceSizeX]byte)(nonce), chacha.Rounds)
	m.crypt(&subkey, &subnonce, tag)
	clear(subkey[:])
}

func checked(nonce []byte, size int) []byte {
	if len(nonce) != size {
		panic("chacha20poly1305: nonce has the wrong length")
	}
	return nonce
}
