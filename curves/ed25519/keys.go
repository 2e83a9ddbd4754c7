package ed25519

import (
	"crypto"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
	"github.com/ctcrypto/ctcrypto/field/f25519scalar"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// Lengths in bytes.
const (
	PublicKeySize = 32
	SeedSize      = 32 // of what RFC 8032 calls the private key
	SignatureSize = 64
)

// A PublicKey is a point of the curve, decoded for verification. It is safe for
// concurrent use. The zero value verifies nothing, and has no encoding.
//
//ct:public
type PublicKey struct {
	encoding [PublicKeySize]byte
	point    curve25519.Point
	table    *table // nil, unless from Precompute; fmt does not follow such a pointer
	set      bool   // false in the zero value
}

// NewPublicKey decodes a public key. It returns an error if key has the wrong
// length or is not a point of the curve.
//
//ct:public key
func NewPublicKey(key []byte) (*PublicKey, error) {
	if len(key) != PublicKeySize {
		return nil, fmt.Errorf("ed25519: bad public key length %d, want %d", len(key), PublicKeySize)
	}
	pub := &PublicKey{encoding: [PublicKeySize]byte(key), set: true}
	if pub.point.Decode(&pub.encoding) == 0 {
		return nil, errors.New("ed25519: invalid public key: the encoded point is not on the curve")
	}
	return pub, nil
}

func (pub *PublicKey) valid() bool { return pub != nil && pub.set }

// Bytes returns a copy of the key's encoding, as it was given.
func (pub *PublicKey) Bytes() []byte {
	if !pub.valid() {
		return nil
	}
	encoding := pub.encoding
	return encoding[:]
}

// Equal reports whether x is a *PublicKey of this package with the same Bytes.
// The zero PublicKey equals nothing.
func (pub *PublicKey) Equal(x crypto.PublicKey) bool {
	other, _ := x.(*PublicKey)
	return pub.valid() && other.valid() && pub.encoding == other.encoding
}

// A PrivateKey is a seed and all that is derived from it. It is safe for
// concurrent use, and fmt and log/slog print only its type. The zero value signs
// nothing.
//
// It is a [crypto.Signer], but crypto/tls and crypto/x509 accept only one whose
// public key has the standard library's type: give them the result of
// keys.Signer.
type PrivateKey struct {
	public *PublicKey
	held   secret.Holder[expandedKey]
}

// An expandedKey holds the values of RFC 8032, section 5.1.5.
//
//ct:secret
type expandedKey struct {
	seed   [SeedSize]byte
	s      f25519scalar.Element
	prefix [32]byte
}

// stack bounds what expanding a key or signing uses.
type stack = ct.Medium

// GenerateKey returns a new key pair whose seed is the next SeedSize bytes of
// rand, or of crypto/rand if rand is nil. It returns the source's error.
//
//ct:public pub
func GenerateKey(rand io.Reader) (pub *PublicKey, priv *PrivateKey, err error) {
	held, key := secret.New[expandedKey]()
	if err := secret.ReadRandom(key.seed[:], rand); err != nil {
		return nil, nil, fmt.Errorf("ed25519: %w", err)
	}
	ct.Do[stack](func() { pub = key.expand() })
	return pub, &PrivateKey{pub, held}, nil
}

// NewPrivateKey returns the key with the given seed, or an error if the seed
// has the wrong length.
func NewPrivateKey(seed []byte) (*PrivateKey, error) {
	if len(seed) != SeedSize {
		return nil, fmt.Errorf("ed25519: bad seed length %d, want %d", len(seed), SeedSize)
	}
	held, key := secret.New[expandedKey]()
	priv := &PrivateKey{held: held}
	ct.Do[stack](func() {
		copy(key.seed[:], seed)
		priv.public = key.expand()
	})
	return priv, nil
}

// NewKeyFromSeed is [NewPrivateKey], but panics on a seed of the wrong length.
func NewKeyFromSeed(seed []byte) *PrivateKey {
	priv, err := NewPrivateKey(seed)
	if err != nil {
		panic(err)
	}
	return priv
}

// expand derives the rest of key from its seed, and returns its public half.
func (key *expandedKey) expand() *PublicKey {
	digest := sha512.Sum512(key.seed[:])
	ct.ScrubMedium()
	curve25519.Clamp((*[32]byte)(digest[:]))
	key.s.SetWideBytes(digest[:32])
	copy(key.prefix[:], digest[32:])

	// The projective coordinates of a tell of s, and verification would leak
	// them. Only the affine ones are kept.
	var a curve25519.Point
	affine := a.ScalarBaseMult((*[32]byte)(key.s.Bytes())).Affine() //ct:declassify the public key is published
	public := &PublicKey{point: affine, set: true}
	affine.EncodeAffine(&public.encoding)
	return public
}

// PublicKey returns the public half, even after Wipe, or nil for the zero
// PrivateKey.
func (priv *PrivateKey) PublicKey() *PublicKey {
	if priv == nil {
		return nil
	}
	return priv.public
}

// Public is [PrivateKey.PublicKey], with the signature of [crypto.Signer].
func (priv *PrivateKey) Public() crypto.PublicKey {
	if pub := priv.PublicKey(); pub != nil {
		return pub
	}
	return nil
}

// Seed returns a copy of the seed, or nil if the key has been wiped.
//
//ct:secret return
func (priv *PrivateKey) Seed() []byte {
	if priv == nil {
		return nil
	}
	key, err := priv.held.Acquire()
	if err != nil {
		return nil
	}
	defer priv.held.Release()
	return secret.Clone(key.seed[:])
}

// Equal reports whether x is a *PrivateKey of this package with the same seed.
// Only the answer leaks. A wiped key equals nothing, nor does the zero
// PrivateKey.
func (priv *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	a, b := priv.Seed(), other.Seed()
	defer clear(a)
	defer clear(b)
	return a != nil && secret.Equal(a, b) == 1 //ct:declassify the verdict is the result
}

// Wipe zeroes the seed and the secrets derived from it, once any operation
// under way has ended, and makes later use an error, through copies of priv too.
// It cannot reach what Seed returned.
func (priv *PrivateKey) Wipe() {
	if priv != nil {
		priv.held.Wipe()
	}
}

const redacted = "ed25519.PrivateKey"

// Format prints the type's name and nothing else, whatever the verb.
func (PrivateKey) Format(f fmt.State, _ rune) { io.WriteString(f, redacted) }

// LogValue gives log/slog the type's name and nothing else.
func (PrivateKey) LogValue() slog.Value { return slog.StringValue(redacted) }
