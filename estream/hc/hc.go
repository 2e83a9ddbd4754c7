// Package hc implements the unauthenticated stream ciphers HC-128 and HC-256:
// anyone can change a ciphertext undetected. Most programs want an AEAD, such
// as [github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305].
//
// Use them only for compatibility. Hongjun Wu designed both around tables that
// are indexed by secrets. Here every such look-up reads the whole table, in key
// set-up too, so that timing depends only on lengths and on the position in the
// keystream. That forfeits the speed for which the ciphers are known:
// docs/performance.md gives the cost.
//
// Each word of keystream depends on those before it, so they cannot seek. Keys,
// nonces and the keystream are little-endian words, as in eSTREAM's vectors.
//
//ct:strict
package hc

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// The sizes in bytes of each cipher's key and nonce, which the papers call
// the IV.
const (
	KeySize128   = 16
	NonceSize128 = 16

	KeySize256   = 32
	NonceSize256 = 32
)

var (
	errKeySize128   = errors.New("hc: HC-128 key must be 16 bytes")
	errNonceSize128 = errors.New("hc: HC-128 nonce must be 16 bytes")
	errKeySize256   = errors.New("hc: HC-256 key must be 32 bytes")
	errNonceSize256 = errors.New("hc: HC-256 nonce must be 32 bytes")
)

// A Cipher is a position in the keystream of one key and nonce. It implements
// [crypto/cipher.Stream], and is not safe for concurrent use. Make one with
// [New128] or [New256]: the zero value has no key, and refuses to encrypt.
// Copies of a Cipher share their position.
type Cipher struct {
	state **state // two pointers keep it from fmt, even in a copy
}

// New128 returns HC-128 at the start of its keystream. A nonce must never be
// used twice with one key.
func New128(key, nonce []byte) (*Cipher, error) {
	if len(key) != KeySize128 {
		return nil, errKeySize128
	}
	if len(nonce) != NonceSize128 {
		return nil, errNonceSize128
	}
	var s *state
	ct.WithDIT(func() { s = newState(key, nonce, size128) })
	return &Cipher{&s}, nil
}

// New256 returns HC-256 at the start of its keystream. A nonce must never be
// used twice with one key.
func New256(key, nonce []byte) (*Cipher, error) {
	if len(key) != KeySize256 {
		return nil, errKeySize256
	}
	if len(nonce) != NonceSize256 {
		return nil, errNonceSize256
	}
	var s *state
	ct.WithDIT(func() { s = newState(key, nonce, size256) })
	return &Cipher{&s}, nil
}

// XORKeyStream sets dst[:len(src)] to src XOR the next bytes of the keystream.
//
// It panics, having written nothing, if dst is shorter than src or if they
// overlap other than exactly.
func (c *Cipher) XORKeyStream(dst, src []byte) {
	buffer.CheckStream("hc", dst, src)
	if c.state == nil {
		panic("hc: Cipher was not made by New128 or New256")
	}
	ct.WithDIT(func() { (*c.state).xor(dst, src) })
}

func (s *state) xor(dst, src []byte) {
	for len(src) > 0 {
		if s.unused == 0 {
			s.refill()
			ct.ScrubLarge()
			s.unused = len(s.stream)
		}
		n := min(s.unused, len(src))
		subtle.XORBytes(dst, src[:n], s.stream[len(s.stream)-s.unused:])
		s.unused -= n
		dst, src = dst[n:], src[n:]
	}
}

// Format prints the type's name and nothing of the key.
func (Cipher) Format(f fmt.State, _ rune) { io.WriteString(f, "hc.Cipher") }
