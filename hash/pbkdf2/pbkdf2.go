// Package pbkdf2 implements the password-based key derivation function PBKDF2
// of RFC 8018, section 5.2, with the API of crypto/pbkdf2.
//
// PBKDF2 needs little memory, so guessing is cheap on parallel hardware. Where
// no format or rule calls for it, prefer a memory-hard function like Argon2id.
//
// It works over any [hash.Hash], and is fastest over this module's. Provided
// that the hash is constant time, only the iteration count and the lengths,
// the password's among them, affect timing.
//
// Over this module's hashes it leaves no secret on the heap but its result.
//
//ct:strict
package pbkdf2

import (
	"encoding/binary"
	"errors"
	"hash"
	"math"

	"github.com/ctcrypto/ctcrypto/hash/internal/mac"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

var (
	errIterations = errors.New("pbkdf2: iteration count must be at least 1")
	errTooShort   = errors.New("pbkdf2: keyLength must be at least 1")
	errTooLong    = errors.New("pbkdf2: keyLength too long: the limit is 2^32-1 digests")
)

// Key derives keyLength bytes from a password, with iter iterations of HMAC
// over h. The salt should be random, of 16 bytes or more, and used for one
// password only. Choose iter as high as you can afford.
//
// Each digest's worth of output repeats all the work, while an attacker may
// need only the first. So ask for one digest at most, and stretch it with HKDF.
//
// It is an error if iter or keyLength is below 1, or if keyLength is more than
// 2³²-1 digests. (crypto/pbkdf2 takes a count below 1 to mean 1.)
//
//ct:secret return
func Key[H hash.Hash](h func() H, password string, salt []byte, iter, keyLength int) (key []byte, err error) {
	ct.WithDIT(func() {
		copied := []byte(password)
		prf := mac.New(h(), h(), copied)
		clear(copied)
		key, err = derive(prf, salt, iter, keyLength)
		mac.Wipe(prf)
	})
	return key, err
}

func derive(prf *mac.HMAC, salt []byte, iter, keyLength int) ([]byte, error) {
	size := prf.Size()
	switch {
	case iter < 1:
		return nil, errIterations
	case keyLength < 1:
		return nil, errTooShort
	case uint64((keyLength-1)/size) >= math.MaxUint32:
		return nil, errTooLong
	}

	key := make([]byte, keyLength)
	block, index := make([]byte, 0, size), make([]byte, 4)
	for i, rest := uint32(1), key; len(rest) > 0; i++ {
		// T(i) = U(1) ^ ... ^ U(iter), where U(1) = HMAC(salt | i).
		binary.BigEndian.PutUint32(index, i)
		prf.Reset()
		prf.Write(salt)
		prf.Write(index)
		block = prf.Sum(block[:0])
		mac.Iterate(prf, block, iter-1)
		rest = rest[copy(rest, block):]
	}
	clear(block)
	return key, nil
}
