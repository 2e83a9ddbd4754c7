// Package salsa20 implements the Salsa20 stream cipher, which is not
// authenticated: anyone can change a ciphertext undetected. Most programs want
// an AEAD, such as the one in package chacha20/chacha20poly1305.
//
// It has Salsa20 with 8, 12 and 20 rounds, and XSalsa20, for 32-byte keys.
// Their timing depends only on lengths, the number of rounds and the position
// in the keystream.
//
//ct:strict
package salsa20

import (
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

const (
	// KeySize is the size of a key in bytes.
	KeySize = 32

	// NonceSize is the size of a Salsa20 nonce in bytes. It is too short to
	// choose at random.
	NonceSize = 8

	// NonceSizeX is the size of an XSalsa20 nonce in bytes. It is long enough
	// to choose at random.
	NonceSizeX = 24
)

const (
	blockSize  = 64
	fullRounds = 20
)

var (
	errKeySize   = errors.New("salsa20: key must be 32 bytes")
	errNonceSize = errors.New("salsa20: nonce must be 8 or 24 bytes")
	errRounds    = errors.New("salsa20: rounds must be 8, 12 or 20")
	errInputSize = errors.New("salsa20: HSalsa20 nonce must be 16 bytes")
)

// A Cipher is a position in the keystream of one key and nonce, which has 2⁶⁴
// blocks of 64 bytes. It implements [crypto/cipher.Stream] and [io.Seeker], and
// is not safe for concurrent use. Make one with [New]: the zero value has no
// key, and refuses to encrypt.
//
// A copy goes on separately from the same position, so using both repeats
// keystream. However it is held, fmt prints nothing of its key or keystream.
type Cipher struct {
	_ [0]func() // forbids ==, which takes variable time

	key    [KeySize / 8]nanbox.Word //ct:secret
	nonce  [NonceSize]byte
	rounds int
	state  stream.Hidden
}

// New returns Salsa20 for an 8-byte nonce, or XSalsa20 for a 24-byte one, at
// the start of the keystream. A nonce must never be used twice with one key.
func New(key, nonce []byte) (*Cipher, error) {
	// This much inlines, so the Cipher can live on the caller's stack.
	return new(Cipher).init(key, nonce, fullRounds)
}

// NewWithRounds is [New] for Salsa20/8, Salsa20/12 or Salsa20/20. With a 24-byte
// nonce, the subkey is derived with the same number of rounds.
//
// Fewer rounds leave less margin: published attacks on 8 rounds are slightly
// faster than trying every key.
func NewWithRounds(key, nonce []byte, rounds int) (*Cipher, error) {
	return new(Cipher).init(key, nonce, rounds)
}

func (c *Cipher) init(key, nonce []byte, rounds int) (*Cipher, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	if rounds != 8 && rounds != 12 && rounds != fullRounds {
		return nil, errRounds
	}
	if len(nonce) != NonceSize && len(nonce) != NonceSizeX {
		return nil, errNonceSize
	}
	ct.WithDIT(func() {
		if len(nonce) == NonceSizeX {
			var subkey [KeySize]byte
			hSalsa(&subkey, (*[KeySize]byte)(key), (*[16]byte)(nonce), rounds)
			nanbox.Store(c.key[:], subkey[:])
			clear(subkey[:])
		} else {
			nanbox.Store(c.key[:], key)
		}
	})
	c.nonce, c.rounds = [NonceSize]byte(nonce[len(nonce)-NonceSize:]), rounds
	c.state.Init("salsa20", blockSize, 64)
	return c, nil
}

// XORKeyStream sets dst[:len(src)] to src XOR the next bytes of the keystream.
//
// It panics, having written nothing, if dst is shorter than src, if they
// overlap other than exactly, or if src runs past the end of the keystream.
func (c *Cipher) XORKeyStream(dst, src []byte) {
	ct.WithDIT(func() {
		if c.state.Byte(dst, src) {
			return
		}
		if c.state.Begin(dst, src); c.state.More() {
			c.xorNew(dst, src)
		}
	})
}

// xorNew does the part of a call that needs new keystream.
func (c *Cipher) xorNew(dst, src []byte) {
	var key [KeySize]byte
	nanbox.Load(key[:], c.key[:])
	var buf stream.Buffer
	kernel := backend.Salsa20.Select()
	for c.state.More() {
		out, in, first := c.state.Next(dst, src, &buf)
		if len(in) == 0 {
			break
		}
		xorChunk(kernel, out, in, &key, &c.nonce, first.Lo, c.rounds)
	}
	clear(key[:])
	c.state.End(&buf)
}

// Seek moves to any byte of the keystream, forwards or backwards, and returns
// the new position. Encrypting twice at one position reveals the XOR of the two
// plaintexts.
//
// A position before the start, or one that does not fit in an int64, is an
// error and leaves the Cipher where it was. The keystream's end is that far
// away: use [Cipher.SeekBlock] and [Cipher.Block] there.
func (c *Cipher) Seek(offset int64, whence int) (int64, error) { return c.state.Seek(offset, whence) }

// SeekBlock moves to the start of block number hi×2⁶⁴ + lo. Block 2⁶⁴ is the end
// of the keystream. A later one is an error and leaves the Cipher where it was.
func (c *Cipher) SeekBlock(hi, lo uint64) error { return c.state.SeekBlock(hi, lo) }

// Block returns the position, as block number hi×2⁶⁴ + lo and an offset of 0 to
// 63 bytes within it.
func (c *Cipher) Block() (hi, lo uint64, offset int) { return c.state.Block() }

// Format prints the type's name and nothing of the key.
func (Cipher) Format(f fmt.State, _ rune) { io.WriteString(f, "salsa20.Cipher") }

// XORKeyStream sets out[:len(in)] to in XOR the start of the keystream: that of
// Salsa20 for an 8-byte nonce, or of XSalsa20 for a 24-byte one. It replaces the
// function of this name in golang.org/x/crypto/salsa20. A nonce must never be
// used twice with one key.
//
// It panics, having written nothing, if out is shorter than in, if they overlap
// other than exactly, or if the nonce has another size.
func XORKeyStream(out, in, nonce []byte, key *[KeySize]byte) {
	buffer.CheckStream("salsa20", out, in)
	ct.WithDIT(func() { xorFromStart(out, in, nonce, key) })
}

func xorFromStart(out, in, nonce []byte, key *[KeySize]byte) {
	var subkey [KeySize]byte
	switch len(nonce) {
	case NonceSize:
	case NonceSizeX:
		hSalsa(&subkey, key, (*[16]byte)(nonce), fullRounds)
		key, nonce = &subkey, nonce[16:]
	default:
		panic(errNonceSize.Error())
	}
	kernel := backend.Salsa20.Select()
	// Chunks divide 2³² blocks, so the counter carries only between them.
	for counter := uint64(0); len(in) > 0; counter += buffer.Chunk / blockSize {
		n := min(len(in), buffer.Chunk)
		xorChunk(kernel, out[:n], in[:n], key, (*[NonceSize]byte)(nonce), counter, fullRounds)
		out, in = out[n:], in[n:]
	}
	clear(subkey[:])
}

// HSalsa20 derives a 32-byte key from a key and a 16-byte nonce, as XSalsa20
// does. It is a part for building such constructions, not a general key
// derivation function. Its signature is that of chacha20.HChaCha20, not that of
// x/crypto's salsa.HSalsa20.
func HSalsa20(key, nonce []byte) ([]byte, error) {
	// As in New, inlining can spare the allocation.
	return hSalsa20(new([KeySize]byte), key, nonce)
}

func hSalsa20(out *[KeySize]byte, key, nonce []byte) ([]byte, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	if len(nonce) != 16 {
		return nil, errInputSize
	}
	ct.WithDIT(func() { hSalsa(out, (*[KeySize]byte)(key), (*[16]byte)(nonce), fullRounds) })
	return out[:], nil
}
