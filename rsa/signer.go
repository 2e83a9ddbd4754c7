package rsa

import (
	"crypto"
	"errors"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

var (
	// ErrMessageTooLong means that a message, or a digest and its salt, do not
	// fit the key.
	ErrMessageTooLong = errors.New("rsa: message too long for RSA key size")

	// ErrDecryption means that a ciphertext was refused. It gives no cause,
	// since the cause would help to decrypt other ciphertexts.
	ErrDecryption = errors.New("rsa: decryption error")

	// ErrVerification means that a signature is not valid.
	ErrVerification = errors.New("rsa: verification error")
)

// maxEncodedSize is the length in bytes of the longest encoded message.
const maxEncodedSize = maxBits / 8

// Sign signs a digest, as [crypto.Signer] requires: with [SignPSS] if opts is a
// *[PSSOptions], and with [SignPKCS1v15] if it is a [crypto.Hash].
//
// Any other type is refused, so that the PSSOptions of crypto/rsa cannot be
// mistaken for a request for PKCS #1 v1.5.
func (priv *PrivateKey) Sign(rand io.Reader, digest []byte, opts crypto.SignerOpts) (sig []byte, err error) {
	switch opts := opts.(type) {
	case *PSSOptions:
		ct.Do[ct.Huge](func() { sig, err = priv.signPSS(rand, digest, opts) })
		return sig, err
	case crypto.Hash:
		return SignPKCS1v15(rand, priv, opts, digest)
	}
	return nil, errors.New("rsa: the options for Sign must be a crypto.Hash or this package's *PSSOptions")
}

func (priv *PrivateKey) signPSS(rand io.Reader, digest []byte, opts *PSSOptions) ([]byte, error) {
	em, err := priv.encodePSS(rand, digest, opts)
	if err != nil {
		return nil, err
	}
	return priv.signEncoded(em)
}

// Decrypt decrypts a ciphertext, as [crypto.Decrypter] requires: with OAEP if
// opts is an *[OAEPOptions], and with PKCS #1 v1.5 if it is nil or a
// *[PKCS1v15DecryptOptions]. It reads rand only for a session key.
//
// In every scheme, a ciphertext may lack its leading zeros.
func (priv *PrivateKey) Decrypt(rand io.Reader, ciphertext []byte, opts crypto.DecrypterOpts) (msg []byte, err error) {
	ct.Do[ct.Huge](func() { msg, err = priv.decryptMessage(rand, ciphertext, opts) })
	return msg, err
}

func (priv *PrivateKey) decryptMessage(rand io.Reader, ciphertext []byte, opts crypto.DecrypterOpts) ([]byte, error) {
	var scheme oaep
	var sessionKey []byte
	var err error
	switch opts := opts.(type) {
	case nil:
	case *PKCS1v15DecryptOptions:
		if opts != nil && opts.SessionKeyLen != 0 {
			sessionKey, err = priv.randomSessionKey(rand, opts.SessionKeyLen)
		}
	case *OAEPOptions:
		scheme, err = opts.scheme()
	default:
		err = errors.New("rsa: the options for Decrypt must be nil, or this package's *OAEPOptions or *PKCS1v15DecryptOptions")
	}
	if err != nil {
		return nil, err
	}
	em, err := priv.decryptEncoded(ciphertext)
	if err != nil {
		return nil, err
	}
	if _, ok := opts.(*OAEPOptions); ok {
		return scheme.unpad(em)
	}
	if sessionKey != nil {
		unpadSessionKey(sessionKey, em)
		return sessionKey, nil
	}
	return priv.unpadPKCS1(em, ciphertext)
}

// encryptEncoded turns an encoded message into its ciphertext, in place.
func (pub *PublicKey) encryptEncoded(em []byte) ([]byte, error) {
	if err := pub.encrypt(em, em); err != nil {
		clear(em)
		return nil, err
	}
	return em, nil //ct:declassify the ciphertext is published
}

// decryptEncoded returns the encoded message in a ciphertext. Anyone with the
// public key can tell which ciphertexts it refuses.
func (priv *PrivateKey) decryptEncoded(ciphertext []byte) ([]byte, error) {
	if err := priv.checkUnrestricted(); err != nil {
		return nil, err
	}
	if len(ciphertext) == 0 || len(ciphertext) > priv.Size() {
		return nil, ErrDecryption
	}
	em := make([]byte, priv.Size())
	copy(em[len(em)-len(ciphertext):], ciphertext)
	switch err := priv.decrypt(em, em); {
	case err == errInputRange:
		return nil, ErrDecryption
	case err != nil:
		return nil, err
	}
	return em, nil
}
