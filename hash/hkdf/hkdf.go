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
	first := h()
	key, err := newKey(first, keyLength)
	if err != nil {
		return nil, err
	}
	if d, ok := mac.DirectOver(first); ok {
		d.Key(key, secret, salt, info)
		return key, nil
	}
	prk := extract(first, h(), secret, salt)
	defer clear(prk)
	expand(key, mac.New(h(), h(), prk), info)
	return key, nil
}

// Extract condenses secret into a pseudorandom key of the digest's size, for
// any number of calls to [Expand] (RFC 5869, section 2.2). salt may be empty.
// The error is always nil.
//
//ct:secret return
func Extract[H hash.Hash](h func() H, secret, salt []byte) ([]byte, error) {
	first := h()
	if d, ok := mac.DirectOver(first); ok {
		prk := make([]byte, first.Size())
		d.Extract(prk, secret, salt)
		return prk, nil
	}
	return extract(first, h(), secret, salt), nil
}

// Expand derives keyLength bytes for the purpose that info names (RFC 5869,
// section 2.3). pseudorandomKey must come from [Extract] or be uniformly
// random. It is an error if keyLength is negative or more than 255 digests.
//
//ct:secret return
func Expand[H hash.Hash](h func() H, pseudorandomKey []byte, info string, keyLength int) ([]byte, error) {
	first := h()
	key, err := newKey(first, keyLength)
	if err != nil {
		return nil, err
	}
	if d, ok := mac.DirectOver(first); ok {
		d.Expand(key, pseudorandomKey, info)
	} else {
		expand(key, mac.New(first, h(), pseudorandomKey), info)
	}
	return key, nil
}

// newKey returns room for a key, if h can derive one so long.
func newKey(h hash.Hash, length int) ([]byte, error) {
	if length < 0 {
		return nil, errNegative
	} else if length > maxBlocks*h.Size() {
		return nil, errTooLong
	}
	return make([]byte, length), nil
}

func extract(outer, inner hash.Hash, secret, salt []byte) []byte {
	// HMAC pads a short key with zeros, which is the RFC's default salt.
	if salt == nil && outer.Size() > outer.BlockSize() {
		salt = make([]byte, outer.Size())
	}
	prf := mac.New(outer, inner, salt)
	prf.Write(secret)
	prk := prf.Sum(nil)
	mac.Wipe(prf)
	return prk
}

// expand fills key, and wipes prf.
func expand(key []byte, prf *mac.HMAC, info string) {
	ct.WithDIT(func() {
		// T(i) = HMAC(T(i-1) | info | i), where T(0) is empty.
		size := prf.Size()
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
	})
	mac.Wipe(prf)
}
