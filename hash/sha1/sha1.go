// Package sha1 implements SHA-1, of FIPS 180-4, with the API of crypto/sha1.
//
// SHA-1 is broken: an attacker can make two messages with the same digest, and
// choose how each begins. Do not use it for signatures or certificates, or to
// identify data that someone else can influence. This package does not detect
// such collisions.
//
// It is still fit for protocols that require it where collisions do not matter:
// HMAC and what is built on it (HOTP, TOTP, HKDF, PBKDF2), RSA-OAEP, and checks
// for accidental damage. Anything new should use SHA-256.
//
// The hashes that it returns are also [hash.Cloner], [encoding.BinaryMarshaler],
// [encoding.BinaryAppender] and [encoding.BinaryUnmarshaler] values. A saved
// state moves to and from crypto/sha1, and holds the end of the message in the
// clear. Like crypto/sha1's, they have a method ConstantTimeSum(b []byte) []byte,
// which is Sum in a time that does not depend on the length of the message.
//
// Importing this package registers SHA-1 with [crypto.Hash], unless the
// program also links crypto/sha1.
//
// Only the lengths of the message and of its pieces affect timing.
//
//ct:strict
package sha1

import (
	"crypto"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

func init() {
	registry.Offer(crypto.SHA1, New)
}

// Size is the length of a SHA-1 digest in bytes.
const Size = 20

// BlockSize is the length of a block in bytes.
const BlockSize = 64

// New returns a hash that computes SHA-1.
func New() hash.Hash { return md.NewSHA1() }

// Sum returns the SHA-1 digest of data.
func Sum(data []byte) (sum [Size]byte) {
	md.SHA1.Sum(sum[:], data)
	return sum
}
