// Package pbkdf2 takes the place of Go's internal PBKDF2.
//
//ct:strict
package pbkdf2

import (
	"errors"
	"hash"
	"math"

	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
)

// Key has Go's errors, and takes a count below 1 as 1.
func Key[H hash.Hash](h func() H, password string, salt []byte, iter, length int) ([]byte, error) {
	if length < 1 {
		return nil, errors.New("pkbdf2: keyLength must be larger than 0")
	}
	if size := h().Size(); length > math.MaxInt-size || uint64(length) > math.MaxUint32*uint64(size) {
		return nil, errors.New("pbkdf2: keyLength too long")
	}
	return pbkdf2.Key(h, password, salt, max(iter, 1), length)
}
