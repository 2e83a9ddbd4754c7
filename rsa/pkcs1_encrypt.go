package rsa

import (
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

var errZeroPadding = errors.New("rsa: the random source gives only zeros")

// PKCS1v15DecryptOptions asks [PrivateKey.Decrypt] for PKCS #1 v1.5.
type PKCS1v15DecryptOptions struct {
	// SessionKeyLen, unless it is 0, is the length that the message must have.
	// If the padding or the length is wrong, the result is that many random
	// bytes and no error, as with [DecryptPKCS1v15SessionKey].
	SessionKeyLen int
}

// EncryptPKCS1v15 encrypts msg, of at most pub.Size()-11 bytes, with
// RSAES-PKCS1-v1_5 (RFC 8017, section 7.2). The padding comes from rand, or
// from crypto/rand if that is nil.
//
// The scheme is fragile, and is here for old protocols. New ones should use OAEP.
func EncryptPKCS1v15(rand io.Reader, pub *PublicKey, msg []byte) (ciphertext []byte, err error) {
	ct.WithDIT(func() {
		var em []byte
		if em, err = padPKCS1(rand, pub, msg); err == nil {
			ciphertext, err = pub.encryptEncoded(em)
		}
	})
	return ciphertext, err
}

func padPKCS1(rand io.Reader, pub *PublicKey, msg []byte) ([]byte, error) {
	if err := pub.checkUnrestricted(); err != nil {
		return nil, err
	}
	if len(msg) > pub.Size()-pkcs1Overhead {
		return nil, ErrMessageTooLong
	}
	// 00 02 padding 00 message
	em := make([]byte, pub.Size())
	start := len(em) - len(msg)
	if err := readNonZero(rand, em[2:start-1]); err != nil {
		return nil, err
	}
	em[1] = 2
	copy(em[start:], msg)
	return em, nil
}

// readNonZero fills b with random bytes other than zero.
func readNonZero(rand io.Reader, b []byte) error {
	const maxRedraws = 32 // a working source fails with a chance of 2⁻²⁵⁶
	if err := readRandom(rand, b); err != nil {
		return err
	}
	for i := range b {
		for redraws := 0; ; redraws++ {
			if ct.Equal(uint64(b[i]), 0) == 0 { //ct:declassify a zero is discarded
				break
			}
			if redraws == maxRedraws {
				return errZeroPadding
			}
			if err := readRandom(rand, b[i:i+1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// DecryptPKCS1v15 decrypts an RSAES-PKCS1-v1_5 ciphertext. It does not read
// rand.
//
// Unlike crypto/rsa, it reports no error for bad padding, since an attacker who
// sees that verdict can decrypt and sign. It returns a pseudorandom message that
// depends on the key and the ciphertext alone, by the implicit rejection of
// draft-irtf-cfrg-rsa-guidance. So the caller must authenticate the message in
// some other way. Only a ciphertext that is empty, longer than the modulus, or not
// below it, gets [ErrDecryption].
//
// If the message's length is known, use [DecryptPKCS1v15SessionKey].
func DecryptPKCS1v15(rand io.Reader, priv *PrivateKey, ciphertext []byte) ([]byte, error) {
	return priv.Decrypt(rand, ciphertext, nil)
}

// unpadPKCS1 returns the message in em, which it consumes, or the synthetic one.
func (priv *PrivateKey) unpadPKCS1(em, ciphertext []byte) ([]byte, error) {
	var buf [maxEncodedSize]byte
	synthetic := buf[:len(em)]
	syntheticStart, err := priv.syntheticMessage(synthetic, ciphertext)
	if err != nil {
		clear(em)
		return nil, err
	}
	start, valid := findPKCS1Message(em)
	copyIf(valid.Not(), em, synthetic)
	clear(synthetic)
	return releaseMessage(em, ct.Select(valid, start, syntheticStart)), nil
}

// DecryptPKCS1v15SessionKey decrypts an RSAES-PKCS1-v1_5 ciphertext into key if
// the padding is right and the message is as long as key. If not, it leaves key
// as it is. Neither the error nor the time taken says which happened. It does
// not read rand.
//
// Fill key with 16 or more random bytes first, and carry on with the protocol
// whatever it then holds (RFC 5246, section 7.4.7.1). [ErrDecryption] means that
// the ciphertext is empty, too long or not below the modulus, or that no
// message can be as long as key.
func DecryptPKCS1v15SessionKey(rand io.Reader, priv *PrivateKey, ciphertext []byte, key []byte) (err error) {
	if err := priv.checkSessionKeyLen(len(key)); err != nil {
		return err
	}
	ct.Do[ct.Huge](func() {
		var em []byte
		if em, err = priv.decryptEncoded(ciphertext); err == nil {
			unpadSessionKey(key, em)
		}
	})
	return err
}

// unpadSessionKey consumes em, and copies its message to key if it fits exactly.
func unpadSessionKey(key, em []byte) {
	start, valid := findPKCS1Message(em)
	wantStart := len(em) - len(key)
	copyIf(valid&ct.Equal(start, uint64(wantStart)), key, em[wantStart:])
	clear(em)
}

func (priv *PrivateKey) checkSessionKeyLen(n int) error {
	switch err := priv.checkUnrestricted(); {
	case err != nil:
		return err
	case n < 0:
		return fmt.Errorf("rsa: the session key length %d is negative", n)
	case n > priv.Size()-pkcs1Overhead:
		return ErrDecryption
	}
	return nil
}

// randomSessionKey returns the n bytes that stand in for a bad message.
func (priv *PrivateKey) randomSessionKey(rand io.Reader, n int) ([]byte, error) {
	if err := priv.checkSessionKeyLen(n); err != nil {
		return nil, err
	}
	key := make([]byte, n)
	return key, readRandom(rand, key)
}

// findPKCS1Message returns where the message starts in em, if the padding is valid.
func findPKCS1Message(em []byte) (start uint64, valid ct.Choice) {
	// Going backwards, the last zero seen is the first. With none, start is 0.
	for i := len(em) - 1; i >= 2; i-- {
		start = ct.Select(ct.Equal(uint64(em[i]), 0), uint64(i+1), start)
	}
	return start, ct.Equal(uint64(em[0]), 0) & ct.Equal(uint64(em[1]), 2) & ct.Less(start, pkcs1Overhead).Not()
}

// copyIf copies src over dst if c is 1. They have one length.
func copyIf(c ct.Choice, dst, src []byte) {
	for i := range dst {
		dst[i] = ct.Select(c, src[i], dst[i])
	}
}

// releaseMessage returns em[start:] and zeroes the rest. It ends a decryption:
// the message is not moved, so no work or allocation depends on its length.
func releaseMessage(em []byte, start uint64) []byte {
	for i := range em {
		em[i] = ct.Select(ct.Less(uint64(i), start), 0, em[i])
	}
	offset := int(start) //ct:declassify the result's length is public
	return em[offset:]
}
