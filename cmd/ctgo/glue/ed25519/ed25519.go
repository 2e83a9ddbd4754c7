// Package ed25519 takes the place of crypto/internal/fips140/ed25519 in crypto/ed25519.
//
//ct:strict
package ed25519

import (
	"crypto"
	"errors"
	"strconv"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

const (
	privateKeySize = ed25519.SeedSize + ed25519.PublicKeySize
	digestSize     = 64
	maxContext     = 255
)

func badLength(of string, n int) error {
	return errors.New("ed25519: bad " + of + " length: " + strconv.Itoa(n))
}

// A PrivateKey is Go's form, a seed and a public half, and our key of that seed.
//
// Signing derives the public half, and ignores the given one. If they differ, Go
// makes a signature that is valid for neither, and that reveals the key to whoever
// has a proper one of the same message. We make the proper one.
type PrivateKey struct {
	ours  *ed25519.PrivateKey
	given [privateKeySize]byte //ct:secret
}

// Bytes returns a copy of Go's form, by which Go's cache notices a change.
func (k *PrivateKey) Bytes() []byte {
	given := k.given
	return given[:]
}

// PublicKey returns the seed's public half.
func (k *PrivateKey) PublicKey() []byte { return k.ours.PublicKey().Bytes() }

// GenerateKey returns a new key.
func GenerateKey() (*PrivateKey, error) {
	seed := make([]byte, ed25519.SeedSize)
	defer clear(seed)
	entropy.Default(seed)
	return NewPrivateKeyFromSeed(seed)
}

// NewPrivateKeyFromSeed expands a seed.
func NewPrivateKeyFromSeed(seed []byte) (*PrivateKey, error) {
	if len(seed) != ed25519.SeedSize {
		return nil, badLength("seed", len(seed))
	}
	k := &PrivateKey{ours: ed25519.NewKeyFromSeed(seed)}
	copy(k.given[:], seed)
	copy(k.given[ed25519.SeedSize:], k.PublicKey())
	return k, nil
}

// NewPrivateKey reads Go's form.
func NewPrivateKey(key []byte) (*PrivateKey, error) {
	if len(key) != privateKeySize {
		return nil, badLength("private key", len(key))
	}
	k := &PrivateKey{ours: ed25519.NewKeyFromSeed(key[:ed25519.SeedSize])}
	copy(k.given[:], key)
	return k, nil
}

// NewPublicKey decodes a key whose length Go has checked.
//
//ct:public key
func NewPublicKey(key []byte) (*ed25519.PublicKey, error) {
	public, err := ed25519.NewPublicKey(key)
	if err != nil {
		return nil, errors.New("ed25519: bad public key")
	}
	return public, nil
}

// Sign makes a pure signature.
func Sign(k *PrivateKey, message []byte) []byte { return ed25519.Sign(k.ours, message) }

// SignPH makes an Ed25519ph signature.
//
//ct:public context
func SignPH(k *PrivateKey, digest []byte, context string) ([]byte, error) {
	return k.sign(digest, &ed25519.Options{Hash: crypto.SHA512, Context: context})
}

// SignCtx makes an Ed25519ctx signature. The context is not empty.
//
//ct:public context
func SignCtx(k *PrivateKey, message []byte, context string) ([]byte, error) {
	return k.sign(message, &ed25519.Options{Context: context})
}

func (k *PrivateKey) sign(message []byte, variant *ed25519.Options) ([]byte, error) {
	if err := check(message, variant); err != nil {
		return nil, err
	}
	return k.ours.Sign(nil, message, variant)
}

// check returns Go's error if a variant cannot take its message or context.
func check(message []byte, variant *ed25519.Options) error {
	switch prehashed := variant.Hash != 0; {
	case prehashed && len(message) != digestSize:
		return badLength("Ed25519ph message hash", len(message))
	case len(variant.Context) <= maxContext:
		return nil
	case prehashed:
		return badLength("Ed25519ph context", len(variant.Context))
	}
	return badLength("Ed25519ctx context", len(variant.Context))
}

// Verify checks a pure signature.
//
//ct:public message, sig
func Verify(key *ed25519.PublicKey, message, sig []byte) error {
	return verify(key, message, sig, &ed25519.Options{})
}

// VerifyPH checks an Ed25519ph signature.
//
//ct:public digest, sig, context
func VerifyPH(key *ed25519.PublicKey, digest, sig []byte, context string) error {
	return verify(key, digest, sig, &ed25519.Options{Hash: crypto.SHA512, Context: context})
}

// VerifyCtx checks an Ed25519ctx signature. The context is not empty.
//
//ct:public message, sig, context
func VerifyCtx(key *ed25519.PublicKey, message, sig []byte, context string) error {
	return verify(key, message, sig, &ed25519.Options{Context: context})
}

func verify(key *ed25519.PublicKey, message, sig []byte, variant *ed25519.Options) error {
	if err := check(message, variant); err != nil {
		return err
	}
	if len(sig) != ed25519.SignatureSize {
		return badLength("signature", len(sig))
	}
	if ed25519.VerifyWithOptions(key, message, sig, variant) != nil {
		return errors.New("ed25519: invalid signature")
	}
	return nil
}
