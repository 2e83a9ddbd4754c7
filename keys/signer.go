package keys

import (
	"crypto"
	stded25519 "crypto/ed25519"
	stdrsa "crypto/rsa"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// Signer returns an RSA, ECDSA, Ed25519 or ML-DSA key in the form that crypto/tls,
// crypto/x509 and golang.org/x/crypto/ssh accept: its Public method gives the
// standard library's type, and it takes the standard library's options as well
// as this module's. It signs with priv itself, so it fails once priv is wiped.
// It is safe for concurrent use.
//
// The result is also a [crypto.MessageSigner], which hashes with this module's
// SHA-1, SHA-2 or SHA-3. For RSA it is a [crypto.Decrypter] too, with the
// implicit rejection of [rsa.DecryptPKCS1v15], and with crypto/rsa's
// ErrDecryption for a ciphertext that it refuses. It obeys an [rsa.PSSRestriction],
// but the result of its Public method cannot carry one.
//
// ML-DSA needs Go 1.27. Its options are an *Options of either mldsa package,
// or crypto.MLDSAMu to sign a message representative.
func Signer(priv PrivateKey) (crypto.Signer, error) {
	if err := usablePrivate(priv); err != nil {
		return nil, err
	}
	switch priv := priv.(type) {
	case *rsa.PrivateKey:
		return &rsaSigner{key: priv, stdPublic: stdPublic{stdRSANumbers(priv.PublicKey())}}, nil
	case *ecdsa.PrivateKey:
		own := priv.PublicKey() //ct:declassify the public key is published
		pub, err := ToStdPublicKey(own)
		return converted[crypto.Signer](&ecdsaSigner{key: priv, stdPublic: stdPublic{pub}}, err)
	case *ed25519.PrivateKey:
		pub, err := ToStdPublicKey(priv.PublicKey())
		return converted[crypto.Signer](&ed25519Signer{key: priv, stdPublic: stdPublic{pub}}, err)
	case *mldsa.PrivateKey:
		return newMLDSASigner(priv)
	case *ecdh.PrivateKey:
		return nil, fmt.Errorf("keys: found an ecdh key on %v, which cannot sign: %s", priv.Curve(), signingKeys)
	}
	return nil, errors.New("keys: found an ML-KEM key, which cannot sign: " + signingKeys)
}

const signingKeys = "use an RSA, ECDSA, Ed25519 or ML-DSA key"

// stdPublic is a public key of the standard library's type.
//
//ct:public
type stdPublic struct{ pub crypto.PublicKey }

func (p stdPublic) Public() crypto.PublicKey { return p.pub }

// hashNamed returns the hash that opts names, or 0. The HashFunc methods of the
// standard option types would panic on a nil pointer.
//
//ct:public opts, return
func hashNamed(opts crypto.SignerOpts) crypto.Hash {
	switch opts {
	case nil, (*stdrsa.PSSOptions)(nil), (*stded25519.Options)(nil):
		return 0
	}
	return opts.HashFunc()
}

// digestOf returns what SignMessage hands to Sign: the message itself, if opts
// names no hash.
func digestOf(message []byte, opts crypto.SignerOpts) ([]byte, error) {
	h := hashNamed(opts)
	if h == 0 {
		return message, nil
	}
	if !hashes.Has(h) {
		return nil, fmt.Errorf("keys: SignMessage hashes with SHA-1, SHA-2 or SHA-3, not %v: pass the digest to Sign", h)
	}
	digest := make([]byte, h.Size())
	hashes.Sum(h, digest, message)
	return digest, nil
}

type ecdsaSigner struct {
	key *ecdsa.PrivateKey
	stdPublic
	noTextForm
}

//ct:public opts
func (s *ecdsaSigner) Sign(rand io.Reader, digest []byte, opts crypto.SignerOpts) ([]byte, error) {
	return s.key.Sign(rand, digest, hashNamed(opts))
}

//ct:public opts
func (s *ecdsaSigner) SignMessage(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	if hashNamed(opts) == 0 { // ECDSA would sign only the start of the message
		return nil, errors.New("keys: SignMessage with an ECDSA key needs options that name a hash")
	}
	digest, err := digestOf(message, opts)
	if err != nil {
		return nil, err
	}
	return s.Sign(rand, digest, opts)
}

type ed25519Signer struct {
	key *ed25519.PrivateKey
	stdPublic
	noTextForm
}

//ct:public opts
func (s *ed25519Signer) Sign(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	variant := &ed25519.Options{Hash: hashNamed(opts)}
	switch opts := opts.(type) {
	case *ed25519.Options:
		variant = opts
	case *stded25519.Options:
		if opts != nil {
			variant.Context = opts.Context
		}
	}
	return s.key.Sign(rand, message, variant)
}

//ct:public opts
func (s *ed25519Signer) SignMessage(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	digest, err := digestOf(message, opts)
	if err != nil {
		return nil, err
	}
	return s.Sign(rand, digest, opts)
}

type rsaSigner struct {
	key *rsa.PrivateKey
	stdPublic
	noTextForm
}

// Sign follows crypto/rsa: all options but those of PSS ask for PKCS #1 v1.5.
//
//ct:public opts
func (s *rsaSigner) Sign(rand io.Reader, digest []byte, opts crypto.SignerOpts) ([]byte, error) {
	if opts == nil {
		return nil, errors.New("keys: signing with an RSA key needs options: a crypto.Hash or a *PSSOptions")
	}
	return s.key.Sign(rand, digest, rsaSignerOpts(opts))
}

func rsaSignerOpts(opts crypto.SignerOpts) crypto.SignerOpts {
	switch opts := opts.(type) {
	case *rsa.PSSOptions:
		return opts
	case *stdrsa.PSSOptions:
		pss := &rsa.PSSOptions{Hash: hashNamed(opts)}
		if opts != nil { // the two packages number their salt lengths alike
			pss.SaltLength = opts.SaltLength
		}
		return pss
	}
	return hashNamed(opts)
}

//ct:public opts
func (s *rsaSigner) SignMessage(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	digest, err := digestOf(message, opts)
	if err != nil {
		return nil, err
	}
	return s.Sign(rand, digest, opts)
}

//ct:public ciphertext, opts
func (s *rsaSigner) Decrypt(rand io.Reader, ciphertext []byte, opts crypto.DecrypterOpts) ([]byte, error) {
	switch std := opts.(type) {
	case *stdrsa.OAEPOptions:
		var oaep rsa.OAEPOptions
		if std != nil {
			oaep = rsa.OAEPOptions{Hash: std.Hash, MGFHash: std.MGFHash, Label: std.Label}
		}
		opts = &oaep
	//lint:ignore SA1019 crypto/tls passes it for the RSA key exchange
	case *stdrsa.PKCS1v15DecryptOptions:
		var pkcs1 rsa.PKCS1v15DecryptOptions
		if std != nil {
			pkcs1.SessionKeyLen = std.SessionKeyLen
		}
		opts = &pkcs1
	}
	plaintext, err := s.key.Decrypt(rand, ciphertext, opts)
	if err == rsa.ErrDecryption {
		err = stdrsa.ErrDecryption
	}
	return plaintext, err
}
