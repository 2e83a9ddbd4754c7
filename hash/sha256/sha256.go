// Package sha256 implements SHA-256 and SHA-224, of FIPS 180-4, with the API of
// crypto/sha256.
//
// Whoever knows a SHA-256 digest can compute that of a longer message, so
// authenticate with package hmac, never by hashing a key and a message.
//
// The hashes that it returns are also [hash.Cloner], [encoding.BinaryMarshaler],
// [encoding.BinaryAppender] and [encoding.BinaryUnmarshaler] values. A saved
// state moves to and from crypto/sha256, and holds the end of the message in the
// clear.
//
// Importing this package registers its hashes with [crypto.Hash], unless the
// program also links crypto/sha256.
//
// Only the lengths of the message and of its pieces affect timing.
//
//ct:strict
package sha256

import (
	"crypto"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

func init() {
	registry.Offer(crypto.SHA224, New224)
	registry.Offer(crypto.SHA256, New)
}

// Size is the length of a SHA-256 digest in bytes.
const Size = 32

// Size224 is the length of a SHA-224 digest in bytes.
const Size224 = 28

// BlockSize is the length of a block in bytes.
const BlockSize = 64

// New returns a hash that computes SHA-256.
func New() hash.Hash { return md.New(md.SHA256) }

// New224 returns a hash that computes SHA-224.
func New224() hash.Hash { return md.New(md.SHA224) }

// Sum256 returns the SHA-256 digest of data.
func Sum256(data []byte) (sum [Size]byte) {
	md.SHA256.Sum(sum[:], data)
	return sum
}

// Sum224 returns the SHA-224 digest of data.
func Sum224(data []byte) (sum [Size224]byte) {
	md.SHA224.Sum(sum[:], data)
	return sum
}
