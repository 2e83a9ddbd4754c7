// Package chacha20 is an unauthenticated cipher: anyone can change a ciphertext
// undetected. Most programs want the AEAD in the chacha20poly1305 package below
// this one.
//
// It implements ChaCha with 8, 12 or 20 rounds. The size of the nonce picks the
// variant:
//
//	Nonce     Counter  Keystream  Variant
//	8 bytes   64 bits  2⁷⁰ bytes  Bernstein's original
//	12 bytes  32 bits  256 GiB    RFC 8439
//	24 bytes  32 bits  256 GiB    XChaCha (draft-irtf-cfrg-xchacha-03)
//
// A nonce must never be used twice with one key, and only 24 bytes are enough to
// choose at random for any number of messages.
//
// Timing depends only on lengths and on the position in the keystream.
//
//ct:strict
package chacha20

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

const (
	// KeySize is the size of a key in bytes.
	KeySize = 32

	// NonceSize is the size of a ChaCha20 nonce in bytes. It is too short to
	// choose at random if a key encrypts more than 2³² messages.
	NonceSize = 12

	// NonceSizeX is the size of an XChaCha20 nonce in bytes. It is long enough
	// to choose at random.
	NonceSizeX = 24

	// NonceSizeOriginal is the size in bytes of a nonce in the original
	// ChaCha, which leaves room for a 64-bit counter.
	NonceSizeOriginal = 8
)

var (
	errKeySize       = errors.New("chacha20: key must be 32 bytes")
	errNonceSize     = errors.New("chacha20: nonce must be 8, 12 or 24 bytes")
	errIETFNonceSize = errors.New("chacha20: nonce must be 12 or 24 bytes")
	errInputSize     = errors.New("chacha20: HChaCha20 nonce must be 16 bytes")
	errRounds        = errors.New("chacha20: rounds must be 8, 12 or 20")
)

// A Cipher is a position in the keystream of one key and nonce. It implements
// [crypto/cipher.Stream] and [io.Seeker], and is not safe for concurrent use.
// Make one with [New]: the zero value has no key, and panics when used.
//
// A copy goes on separately from the same position, so using both repeats
// keystream. However it is held, fmt prints nothing of its key or keystream.
type Cipher struct {
	_ [0]func() // forbids ==, which takes variable time

	key    [KeySize / 8]nanbox.Word //ct:secret
	nonce  [NonceSize]byte          // starts with the upper half of a 64-bit counter
	wide   bool                     // whether the counter has 64 bits
	rounds int
	state  stream.Hidden
}

// New returns ChaCha20 at the start of its keystream, for a 32-byte key and a
// nonce of 8, 12 or 24 bytes.
func New(key, nonce []byte) (*Cipher, error) {
	// This much inlines, so the Cipher can live on the caller's stack.
	return new(Cipher).init(key, nonce, chacha.Rounds)
}

// NewWithRounds is [New] with a choice of 8, 12 or 20 rounds. Fewer rounds are
// faster and leave a smaller margin of security. With a 24-byte nonce the subkey
// is derived with that many rounds too, as in XChaCha8 and XChaCha12.
func NewWithRounds(key, nonce []byte, rounds int) (*Cipher, error) {
	return new(Cipher).init(key, nonce, rounds)
}

// NewUnauthenticatedCipher is [New] as golang.org/x/crypto/chacha20 has it: the
// nonce must be 12 or 24 bytes.
func NewUnauthenticatedCipher(key, nonce []byte) (*Cipher, error) {
	return new(Cipher).initIETF(key, nonce)
}

func (c *Cipher) initIETF(key, nonce []byte) (*Cipher, error) {
	if len(key) == KeySize && len(nonce) != NonceSize && len(nonce) != NonceSizeX {
		return nil, errIETFNonceSize
	}
	return c.init(key, nonce, chacha.Rounds)
}

func (c *Cipher) init(key, nonce []byte, rounds int) (*Cipher, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	if rounds != 8 && rounds != 12 && rounds != 20 {
		return nil, errRounds
	}
	counterBits := 32
	switch len(nonce) {
	case NonceSizeOriginal:
		c.wide, counterBits = true, 64
		copy(c.nonce[4:], nonce)
	case NonceSize:
		c.nonce = [NonceSize]byte(nonce)
	case NonceSizeX: // its nonce comes with the subkey
	default:
		return nil, errNonceSize
	}
	ct.WithDIT(func() {
		if len(nonce) == NonceSizeX {
			var subkey [KeySize]byte
			chacha.Extend(&subkey, &c.nonce, (*[KeySize]byte)(key), (*[NonceSizeX]byte)(nonce), rounds)
			nanbox.Store(c.key[:], subkey[:])
			clear(subkey[:])
		} else {
			nanbox.Store(c.key[:], key)
		}
	})
	c.rounds = rounds
	c.state.Init("chacha20", chacha.BlockSize, counterBits)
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
	kernel := backend.ChaCha20.Select()
	if block, ok := c.state.Lone(len(src)); ok {
		chacha.XORChunk(ct.NoDump{}, kernel, dst[:len(src)], src, &key, &c.nonce, c.counter(block), c.rounds)
	} else {
		c.xorBuffered(ct.NoDump{}, kernel, dst, src, &key)
	}
	clear(key[:])
}

func (c *Cipher) xorBuffered(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte) {
	var buf stream.Buffer
	for c.state.More() {
		out, in, first := c.state.Next(dst, src, &buf)
		if len(in) == 0 {
			break
		}
		chacha.XORChunk(ct.NoDump{}, kernel, out, in, key, &c.nonce, c.counter(first), c.rounds)
	}
	c.state.End(&buf)
}

// counter returns the low half of a block's number, and puts any high half in the nonce.
func (c *Cipher) counter(block stream.Index) uint32 {
	if c.wide {
		binary.LittleEndian.PutUint32(c.nonce[:], uint32(block.Lo>>32))
	}
	return uint32(block.Lo)
}

// Seek moves to any byte of the keystream, or to its end, as [io.Seeker] says.
// Seeking back is for decrypting: two texts encrypted at one position give away
// their XOR.
//
// It returns an error, and does not move, if the new position is outside the
// keystream or does not fit in an int64. With an 8-byte nonce the end does not
// fit: [Cipher.SeekBlock] and [Cipher.Block] reach all positions.
func (c *Cipher) Seek(offset int64, whence int) (int64, error) { return c.state.Seek(offset, whence) }

// SeekBlock moves, in either direction, to the start of the 64-byte block with
// the number hi·2⁶⁴ + lo. The end of the keystream counts as block 2³², or 2⁶⁴
// with an 8-byte nonce. Beyond that it returns an error, and does not move.
func (c *Cipher) SeekBlock(hi, lo uint64) error { return c.state.SeekBlock(hi, lo) }

// Block returns the position: offset bytes, from 0 to 63, into the block with
// the number hi·2⁶⁴ + lo.
func (c *Cipher) Block() (hi, lo uint64, offset int) { return c.state.Block() }

// SetCounter moves to the start of the given 64-byte block. As in
// golang.org/x/crypto/chacha20, it panics rather than move backwards, even
// within a block.
//
// Only the present position counts, not the furthest one reached: [Cipher.Seek]
// and [Cipher.SeekBlock] go back on purpose, and SetCounter can then go forwards
// over keystream that has been used.
func (c *Cipher) SetCounter(counter uint32) {
	if !c.state.Forward(counter) {
		panic("chacha20: SetCounter attempted to rollback counter")
	}
}

// Format prints the type's name and nothing of the key.
func (Cipher) Format(f fmt.State, _ rune) { io.WriteString(f, "chacha20.Cipher") }

// HChaCha20 derives a 32-byte key from a key and a 16-byte nonce, as XChaCha20
// does. It is a part for building such constructions, not a general key
// derivation function.
func HChaCha20(key, nonce []byte) ([]byte, error) {
	// As in New, inlining can spare the allocation.
	return hChaCha20(new([KeySize]byte), key, nonce)
}

func hChaCha20(out *[KeySize]byte, key, nonce []byte) ([]byte, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	if len(nonce) != 16 {
		return nil, errInputSize
	}
	ct.WithDIT(func() { chacha.HChaCha(out, (*[KeySize]byte)(key), (*[16]byte)(nonce), chacha.Rounds) })
	return out[:], nil
}
