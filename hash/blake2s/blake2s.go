// Package blake2s implements BLAKE2s, of RFC 7693, and its extendable form
// BLAKE2Xs, with the API of golang.org/x/crypto/blake2s.
//
// With a key, BLAKE2s is a MAC and needs no HMAC around it. Compare its tags
// with hmac.Equal.
//
// The hashes that it returns are also [hash.Cloner], [encoding.BinaryMarshaler],
// [encoding.BinaryAppender] and [encoding.BinaryUnmarshaler] values, though one
// with a key refuses to be saved. A saved state moves to and from x/crypto, and
// holds the end of the message in the clear.
//
// Importing this package registers its unkeyed hashes with [crypto.Hash], unless
// the program also links x/crypto's.
//
// Only the lengths of the key, the message, the output and their pieces affect timing.
//
//ct:strict
package blake2s

import (
	"crypto"
	"errors"
	"hash"
	"io"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/internal/hashes/blake2"
)

func init() {
	registry.Offer(crypto.BLAKE2s_256, blake2.Unkeyed[uint32](Size))
}

// Size is the length of a BLAKE2s-256 digest in bytes.
const Size = 32

// Size128 is the length of a BLAKE2s-128 digest in bytes.
const Size128 = 16

// BlockSize is the length of a block in bytes.
const BlockSize = 64

// New256 returns a hash that computes BLAKE2s-256. With a key, of at most 32
// bytes, it is a MAC.
func New256(key []byte) (hash.Hash, error) { return blake2.New[uint32](Size, key) }

// New128 returns a MAC that computes BLAKE2s-128 under a key of 1 to 32 bytes.
// The key is required, since 128 bits are too few to resist collisions.
func New128(key []byte) (hash.Hash, error) {
	if len(key) == 0 {
		return nil, errors.New("blake2s: a key is required for a 128-bit hash")
	}
	return blake2.New[uint32](Size128, key)
}

// Sum256 returns the BLAKE2s-256 digest of data.
func Sum256(data []byte) (sum [Size]byte) {
	blake2.Sum[uint32](sum[:], data)
	return sum
}

// An XOF is a hash with output of a chosen length. Those from [NewXOF] are also
// [hash.XOF] values.
type XOF interface {
	// Write adds to the message. It panics after Read.
	io.Writer

	// Read returns the next output, and io.EOF once there is no more.
	io.Reader

	// Clone returns an independent copy.
	Clone() XOF

	// Reset empties the message, and keeps the key and the length.
	Reset()
}

// OutputLengthUnknown is the size for [NewXOF] when the length of the output is
// not known beforehand. Up to 128 GiB can then be read.
const OutputLengthUnknown = 0

// NewXOF returns BLAKE2Xs with size bytes of output, at most 65,534. Each size
// gives unrelated output. With a key, of at most 32 bytes, it is a MAC.
func NewXOF(size uint16, key []byte) (XOF, error) {
	x, err := blake2.NewXOF[uint32](uint32(size), key)
	if err != nil {
		return nil, err
	}
	return xof{x}, nil
}

type xof struct{ blake2.XOF[uint32] }

func (x xof) Clone() XOF { return xof{blake2.CloneXOF(x.XOF)} }
