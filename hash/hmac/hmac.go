// Package hmac implements the message authentication code HMAC of FIPS 198-1
// and RFC 2104, with the API of crypto/hmac.
//
// It works over any [hash.Hash], and is fastest when [New] is given one of this
// module's constructors itself. Check a tag with [Equal]: bytes.Equal would tell a
// forger how much of a guess is right.
//
// Provided that the hash is constant time, only the lengths of the key, the
// message and its pieces affect timing.
//
//ct:strict
package hmac

import (
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/internal/mac"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// New returns the HMAC under key, which may have any length and is not
// retained. h must make a new hash on each call, as sha256.New does: New panics
// if it gets the same one twice.
//
// To authenticate many messages under one key, call Reset between them, which
// saves hashing the key again.
//
// The result is a [hash.Cloner], whose Clone fails with an error that wraps
// [errors.ErrUnsupported] if the hash cannot be cloned. Its state cannot be
// marshalled, and fmt prints nothing of it. It is as good as the key, and stays
// in memory until the garbage collector reuses that.
func New(h func() hash.Hash, key []byte) hash.Hash { return mac.Over(h, key) }

// Equal reports whether two tags are the same, in a time that depends only on
// their lengths.
func Equal(mac1, mac2 []byte) bool {
	var equal ct.Choice
	ct.WithDIT(func() { equal = ct.EqualBytes(mac1, mac2) })
	//ct:declassify the caller learns whether the tag is accepted
	return equal == 1
}
