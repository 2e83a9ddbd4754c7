// Package blake2b implements BLAKE2b, of RFC 7693, and its extendable form
// BLAKE2Xb, with the API of golang.org/x/crypto/blake2b.
//
// With a key, BLAKE2b is a MAC and needs no HMAC around it. Compare its tags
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
package blake2b

import (
	"crypto"
	"hash"
	"io"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/internal/hashes/blake2"
)

func init() {
	registry.Offer(crypto.BLAKE2b_512, blake2.Unkeyed[uint64](Size))
	registry.Offer(crypto.BLAKE2b_384, blake2.Unkeyed[uint64](Size384))
	registry.Offer(crypto.BLAKE2b_256, blake2.Unkeyed[uint64](Size256))
}

// Size is the length of a BLAKE2b-512 digest in bytes.
const Size = 64

// Size384 is the length of a BLAKE2b-384 digest in bytes.
const Size384 = 48

// Size256 is the length of a BLAKE2b-256 digest in bytes.
const Size256 = 32

// BlockSize is the length of a block in bytes.
const BlockSize = 128

// New512 returns a hash that computes BLAKE2b-512. With a key, of at most 64
// bytes, it is a MAC.
func New512(key []byte) (hash.Hash, error) { return blake2.New[uint64](Size, key) }

// New384 returns a hash that computes BLAKE2b-384. With a key, of at most 64
// bytes, it is a MAC.
func New384(key []byte) (hash.Hash, error) { return blake2.New[uint64](Size384, key) }

// New256 returns a hash that computes BLAKE2b-256. With a key, of at most 64
// bytes, it is a MAC.
func New256(key []byte) (hash.Hash, error) { return blake2.New[uint64](Size256, key) }

// New returns a hash with digests of size bytes, from 1 to 64. With a key, of at
// most 64 bytes, it is a MAC. Choose at least 32 bytes for a hash, or 16 for a MAC.
func New(size int, key []byte) (hash.Hash, error) { return blake2.New[uint64](size, key) }

// Sum512 returns the BLAKE2b-512 digest of data.
func Sum512(data []byte) (sum [Size]byte) {
	blake2.Sum[uint64](sum[:], data)
	return sum
}

// Sum384 returns the BLAKE2b-384 digest of data.
func Sum384(data []byte) (sum [Size384]byte) {
	blake2.Sum[uint64](sum[:], data)
	return sum
}

// Sum256 returns the BLAKE2b-256 digest of data.
func Sum256(data []byte) (sum [Size256]byte) {
	blake2.Sum[uint64](sum[:], data)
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
// not known beforehand. Up to 256 GiB can then be read.
const OutputLengthUnknown = 0

// NewXOF returns BLAKE2Xb with size bytes of output, at most 2³² − 2. Each size
// gives unrelated output. With a key, of at most 64 bytes, it is a MAC.
func NewXOF(size uint32, key []byte) (XOF, error) {
	x, err := blake2.NewXOF[uint64](size, key)
	if err != nil {
		return nil, err
	}
	return xof{x}, nil
}

type xof struct{ blake2.XOF[uint64] }

func (x xof) Clone() XOF { return xof{blake2.CloneXOF(x.XOF)} }
