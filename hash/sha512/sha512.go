// Package sha512 implements SHA-512, SHA-384, SHA-512/224 and SHA-512/256, of
// FIPS 180-4, with the API of crypto/sha512.
//
// Whoever knows a SHA-512 digest can compute that of a longer message, so
// authenticate with package hmac, never by hashing a key and a message.
//
// The hashes that it returns are also [hash.Cloner], [encoding.BinaryMarshaler],
// [encoding.BinaryAppender] and [encoding.BinaryUnmarshaler] values. A saved
// state moves to and from crypto/sha512, and holds the end of the message in the
// clear. Unlike crypto/sha512, this package keeps to the standard's 128-bit
// length from 2⁶¹ bytes on.
//
// Importing this package registers its hashes with [crypto.Hash], unless the
// program also links crypto/sha512.
//
// Only the lengths of the message and of its pieces affect timing.
//
//ct:strict
package sha512

import (
	"crypto"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

func init() {
	registry.Offer(crypto.SHA384, New384)
	registry.Offer(crypto.SHA512, New)
	registry.Offer(crypto.SHA512_224, New512_224)
	registry.Offer(crypto.SHA512_256, New512_256)
}

// Size is the length of a SHA-512 digest in bytes.
const Size = 64

// Size384 is the length of a SHA-384 digest in bytes.
const Size384 = 48

// Size224 is the length of a SHA-512/224 digest in bytes.
const Size224 = 28

// Size256 is the length of a SHA-512/256 digest in bytes.
const Size256 = 32

// BlockSize is the length of a block in bytes.
const BlockSize = 128

// New returns a hash that computes SHA-512.
func New() hash.Hash { return md.New(md.SHA512) }

// New384 returns a hash that computes SHA-384.
func New384() hash.Hash { return md.New(md.SHA384) }

// New512_224 returns a hash that computes SHA-512/224.
func New512_224() hash.Hash { return md.New(md.SHA512_224) }

// New512_256 returns a hash that computes SHA-512/256.
func New512_256() hash.Hash { return md.New(md.SHA512_256) }

// Sum512 returns the SHA-512 digest of data.
func Sum512(data []byte) (sum [Size]byte) {
	md.SHA512.Sum(sum[:], data)
	return sum
}

// Sum384 returns the SHA-384 digest of data.
func Sum384(data []byte) (sum [Size384]byte) {
	md.SHA384.Sum(sum[:], data)
	return sum
}

// Sum512_224 returns the SHA-512/224 digest of data.
func Sum512_224(data []byte) (sum [Size224]byte) {
	md.SHA512_224.Sum(sum[:], data)
	return sum
}

// Sum512_256 returns the SHA-512/256 digest of data.
func Sum512_256(data []byte) (sum [Size256]byte) {
	md.SHA512_256.Sum(sum[:], data)
	return sum
}
