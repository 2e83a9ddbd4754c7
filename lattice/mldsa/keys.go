package mldsa

import (
	"bytes"
	"crypto"
	"fmt"
	"io"
	"log/slog"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// A PublicKey is a key expanded for verification. It is safe for concurrent use. The
// zero value verifies nothing, and has no encoding.
//
//ct:public
type PublicKey struct {
	_   [0]func() // forbids ==, which would tell equal keys apart
	key *dsa.PublicKey
}

// NewPublicKey decodes a public key. It returns an error if encoding has the wrong
// length; any bytes of the right length are a key.
//
//ct:public encoding
func NewPublicKey(params Parameters, encoding []byte) (*PublicKey, error) {
	if params.set == nil {
		return nil, errParameters
	}
	key, err := dsa.ParsePublicKey(params.set, encoding)
	if err != nil {
		return nil, fmt.Errorf("mldsa: %w", err)
	}
	return &PublicKey{key: key}, nil
}

func (pk *PublicKey) valid() bool { return pk != nil && pk.key != nil }

// Bytes returns a copy of the key's encoding.
func (pk *PublicKey) Bytes() []byte {
	if !pk.valid() {
		return nil
	}
	return bytes.Clone(pk.key.Encoding())
}

// Parameters returns the key's parameter set.
func (pk *PublicKey) Parameters() Parameters {
	if !pk.valid() {
		return Parameters{}
	}
	return Parameters{pk.key.Parameters()}
}

// Equal reports whether x is a *PublicKey of this package with the same Bytes.
// The zero PublicKey equals nothing.
func (pk *PublicKey) Equal(x crypto.PublicKey) bool {
	other, _ := x.(*PublicKey)
	return pk.valid() && other.valid() && bytes.Equal(pk.key.Encoding(), other.key.Encoding())
}

// A PrivateKey is a seed and all that is derived from it. It is safe for concurrent
// use, and fmt and log/slog print only its type. The zero value signs nothing.
//
// It is a [crypto.Signer], but crypto/tls and crypto/x509 accept only one whose
// public key has the standard library's type: under Go 1.27, give them the result of
// keys.Signer.
type PrivateKey struct {
	public *PublicKey
	held   secret.Holder[expandedKey]
}

//ct:secret
type expandedKey struct {
	dsa.PrivateKey
	seed [PrivateKeySize]byte
}

// GenerateKey returns a new key whose seed comes from crypto/rand. To use another
// source, read a seed from it and call [NewPrivateKey].
func GenerateKey(params Parameters) (*PrivateKey, error) {
	if params.set == nil {
		return nil, errParameters
	}
	held, key := secret.New[expandedKey]()
	if err := secret.ReadRandom(key.seed[:], nil); err != nil {
		return nil, fmt.Errorf("mldsa: %w", err)
	}
	pk := new(PublicKey)
	ct.Do[dsa.Stack](func() { pk.key = key.Generate(params.set, &key.seed) })
	return &PrivateKey{pk, held}, nil
}

// NewPrivateKey returns the key with the given seed, or an error if the seed does not
// have PrivateKeySize bytes.
func NewPrivateKey(params Parameters, seed []byte) (*PrivateKey, error) {
	if params.set == nil {
		return nil, errParameters
	}
	if len(seed) != PrivateKeySize {
		return nil, fmt.Errorf("mldsa: bad seed length %d, want %d", len(seed), PrivateKeySize)
	}
	held, key := secret.New[expandedKey]()
	pk := new(PublicKey)
	ct.Do[dsa.Stack](func() {
		copy(key.seed[:], seed)
		pk.key = key.Generate(params.set, &key.seed)
	})
	return &PrivateKey{pk, held}, nil
}

// PublicKey returns the public half, even after Wipe, or nil for the zero PrivateKey.
func (sk *PrivateKey) PublicKey() *PublicKey {
	if sk == nil {
		return nil
	}
	return sk.public
}

// Public is [PrivateKey.PublicKey], with the signature of [crypto.Signer].
func (sk *PrivateKey) Public() crypto.PublicKey {
	if pk := sk.PublicKey(); pk != nil {
		return pk
	}
	return nil
}

// acquire returns the secrets, which the caller releases.
func (sk *PrivateKey) acquire() (*expandedKey, error) {
	if sk == nil {
		return nil, secret.ErrUnset
	}
	return sk.held.Acquire()
}

// Bytes returns a copy of the seed, or nil if the key has been wiped.
//
//ct:secret return
func (sk *PrivateKey) Bytes() []byte {
	key, err := sk.acquire()
	if err != nil {
		return nil
	}
	defer sk.held.Release()
	return secret.Clone(key.seed[:])
}

// Equal reports whether x is a *PrivateKey of this package with the same parameter set
// and seed. Only the answer leaks. A wiped key equals nothing, nor does the zero
// PrivateKey.
func (sk *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	if sk.PublicKey().Parameters() != other.PublicKey().Parameters() {
		return false
	}
	a, b := sk.Bytes(), other.Bytes()
	defer clear(a)
	defer clear(b)
	return a != nil && secret.Equal(a, b) == 1 //ct:declassify the verdict is the result
}

// Wipe zeroes the seed and the secrets derived from it, once any operation under way
// has ended, and makes later use an error, through copies of sk too. It cannot reach
// what Bytes returned.
func (sk *PrivateKey) Wipe() {
	if sk != nil {
		sk.held.Wipe()
	}
}

const redacted = "mldsa.PrivateKey"

// Format prints the type's name and nothing else, whatever the verb.
func (PrivateKey) Format(f fmt.State, _ rune) { io.WriteString(f, redacted) }

// LogValue gives log/slog the type's name and nothing else.
func (PrivateKey) LogValue() slog.Value { return slog.StringValue(redacted) }
