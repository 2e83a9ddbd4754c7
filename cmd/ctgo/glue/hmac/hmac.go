// Package hmac takes the place of Go's internal HMAC.
//
//ct:strict
package hmac

import (
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/hmac"
)

// New returns the HMAC under key. Ours chooses its code by the hashes that h makes, so
// it does not matter what wraps their constructor.
func New[H hash.Hash](h func() H, key []byte) hash.Hash {
	return hmac.New(func() hash.Hash { return h() }, key)
}
