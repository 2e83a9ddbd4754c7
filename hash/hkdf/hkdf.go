// Package hkdf implements the key derivation function HKDF of RFC 5869, with
// the API of crypto/hkdf.
//
// HKDF turns a secret that is already hard to guess, such as the result of a
// key exchange, into keys. It is fast, and so is unfit for passwords.
//
// It works over any [hash.Hash], and is fastest over this module's. Provided
// that the hash is constant time, only lengths affect timing.
//
// Over this module's hashes it leaves no secret on the heap but its result.
//
//ct:strict
package hkdf

import (
	"errors"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/internal/mac"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// maxBlocks is as far as the one-byte counter goes.
const maxBlocks = 255

var (
	errNegative = errors.New("hkdf: requested key length is negative")
	errTooLong  = errors.New("hkdf: requested key length too large: the limit is 255 digests")
)

// Key derives keyLength bytes from secret: it is [Extract] and then [Expand].
// salt and info may be empty.
//
//ct:secret return
func Key[H hash.Hash](h func() H, secret, salt []byte, info string, keyLength int) ([]byte, error) {
	prk := extract(h, secret, salt)
	defer clear(prk)
	return Expand(h, prk, info, keyLength)
}

// Extract condenses secret into a pseudorandom key of the digest's size, for
// any number of calls to [Expand] (RFC 5869, section 2.2). salt may be empty.
// The error is always nil.
//
//ct:secret return
func Extract[H hash.Hash](h func() H, secret, salt []byte) ([]byte, error) {
	return extract(h, secret, salt), nil
}

func extract[H hash.Hash](h func() H, secret, salt []byte) []byte {
	outer := h()
	// HMAC pads a short key with zeros, which is the RFC's default salt.
	if salt == nil && outer.Size() > outer.BlockSize() {
		salt = make([]byte, outer.Size())
	}
	prf := mac.New(outer, h(), salt)
	prf.Write(secret)
	prk := prf.Sum(nil)
	mac.Wipe(prf)
	return prk
}

// Expand derives keyLength bytes for the purpose that info names (RFC 5869,
// section 2.3). pseudorandomKey must come from [Extract] or be uniformly
// random. It is an error if keyLength is negative or more than 255 digests.
//
//ct:secret return
func Expand[H hash.Hash](h func() H, pseudorandomKey []byte, info string, keyLength int) (key []byte, err error) {
	prf := mac.New(h(), h(), pseudorandomKey)
	ct.WithDIT(func() { key, err = expand(prf, info, keyLength) })
	mac.Wipe(prf)
	return key, err
}

func expand(prf *mac.HMAC, info string, keyLength int) ([]byte, error) {
	size := prf.Size()
	if keyLength < 0 {
		return nil, errNegative
	} else if keyLength > maxBlocks*size {
		return nil, errTooLong
	}

	// T(i) = HMAC(T(i-1) | info | i), where T(0) is empty.
	key := make([]byte, keyLength)
	scratch := make([]byte, size+len(info)+1)
	block, suffix := scratch[:0], scratch[size:]
	copy(suffix, info)
	for i, rest := 1, key; len(rest) > 0; i++ {
		if i > 1 {
			prf.Reset()
			prf.Write(block)
		}
		suffix[len(info)] = byte(i)
		prf.Write(suffix)
		block = prf.Sum(block[:0])
		rest = rest[copy(rest, block):]
	}
	clear(block)
	return key, nil
}
