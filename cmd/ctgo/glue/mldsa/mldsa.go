// Package mldsa takes the place of crypto/internal/fips140/mldsa in Go 1.27's crypto/mldsa.
//
//ct:strict
package mldsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

var (
	errContext = errors.New("mldsa: context too long")
	errMu      = errors.New("mldsa: invalid message hash length")
	errSeed    = errors.New("mldsa: invalid seed length")
	errKey     = errors.New("mldsa: invalid public key length")
	errLength  = errors.New("mldsa: invalid signature length")
	errHint    = errors.New("mldsa: invalid signature encoding")
	errInvalid = errors.New("mldsa: invalid signature")
)

// A PublicKey can be compared with ==, as Go's can. So it holds no expanded
// matrix, and each verification makes one, as Go's does.
//
//ct:public
type PublicKey struct {
	set      mldsa.Parameters
	encoding string
}

//ct:public encoding
func NewPublicKey44(encoding []byte) (*PublicKey, error) { return parse(mldsa.MLDSA44(), encoding) }

//ct:public encoding
func NewPublicKey65(encoding []byte) (*PublicKey, error) { return parse(mldsa.MLDSA65(), encoding) }

//ct:public encoding
func NewPublicKey87(encoding []byte) (*PublicKey, error) { return parse(mldsa.MLDSA87(), encoding) }

func parse(set mldsa.Parameters, encoding []byte) (*PublicKey, error) {
	if len(encoding) != set.PublicKeySize() {
		return nil, errKey
	}
	return &PublicKey{set, string(encoding)}, nil
}

func (k *PublicKey) Bytes() []byte           { return []byte(k.encoding) }
func (k *PublicKey) Equal(x *PublicKey) bool { return *k == *x }
func (k *PublicKey) Parameters() string      { return k.set.String() }

// Verify returns nil if sig is valid.
//
//ct:public message, sig, context
func Verify(k *PublicKey, message, sig []byte, context string) error {
	if len(context) > dsa.MaxContext {
		return errContext
	}
	if len(sig) != k.set.SignatureSize() {
		return errLength
	}
	key, err := mldsa.NewPublicKey(k.set, k.Bytes())
	if err != nil {
		return errKey
	}
	if err = mldsa.Verify(key, message, sig, &mldsa.Options{Context: context}); err == nil {
		return nil
	}
	if _, ok := errors.AsType[dsa.HintError](err); ok {
		return errHint
	}
	return errInvalid
}

// A PrivateKey is copied by Go, and compared with the zero value.
type PrivateKey struct {
	ours   *mldsa.PrivateKey
	public PublicKey
}

func GenerateKey44() *PrivateKey { return generate(mldsa.MLDSA44()) }
func GenerateKey65() *PrivateKey { return generate(mldsa.MLDSA65()) }
func GenerateKey87() *PrivateKey { return generate(mldsa.MLDSA87()) }

func generate(set mldsa.Parameters) *PrivateKey {
	seed := make([]byte, mldsa.PrivateKeySize)
	defer clear(seed)
	entropy.Default(seed)
	key, _ := expand(set, seed) // the length is right
	return key
}

func NewPrivateKey44(seed []byte) (*PrivateKey, error) { return expand(mldsa.MLDSA44(), seed) }
func NewPrivateKey65(seed []byte) (*PrivateKey, error) { return expand(mldsa.MLDSA65(), seed) }
func NewPrivateKey87(seed []byte) (*PrivateKey, error) { return expand(mldsa.MLDSA87(), seed) }

func expand(set mldsa.Parameters, seed []byte) (*PrivateKey, error) {
	key, err := mldsa.NewPrivateKey(set, seed)
	if err != nil {
		return nil, errSeed
	}
	return &PrivateKey{key, PublicKey{set, string(key.PublicKey().Bytes())}}, nil
}

func (k *PrivateKey) Bytes() []byte            { return k.ours.Bytes() }
func (k *PrivateKey) Equal(x *PrivateKey) bool { return k.ours == x.ours || k.ours.Equal(x.ours) }
func (k *PrivateKey) PublicKey() *PublicKey    { return &k.public }

// Sign makes a hedged signature.
//
//ct:public context
func Sign(k *PrivateKey, message []byte, context string) ([]byte, error) {
	if len(context) > dsa.MaxContext {
		return nil, errContext
	}
	return k.ours.Sign(entropy.Default, message, &mldsa.Options{Context: context})
}

// SignDeterministic is Sign with no randomness.
//
//ct:public context
func SignDeterministic(k *PrivateKey, message []byte, context string) ([]byte, error) {
	if len(context) > dsa.MaxContext {
		return nil, errContext
	}
	return k.ours.SignDeterministic(message, &mldsa.Options{Context: context})
}

// SignExternalMu is Sign for a message that is hashed already.
func SignExternalMu(k *PrivateKey, mu []byte) ([]byte, error) {
	if len(mu) != dsa.MuSize {
		return nil, errMu
	}
	return k.ours.Sign(entropy.Default, mu, mldsa.MLDSAMu)
}

// SignExternalMuDeterministic is SignExternalMu with no randomness.
func SignExternalMuDeterministic(k *PrivateKey, mu []byte) ([]byte, error) {
	if len(mu) != dsa.MuSize {
		return nil, errMu
	}
	return k.ours.SignDeterministic(mu, mldsa.MLDSAMu)
}
