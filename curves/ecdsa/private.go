package ecdsa

import (
	"crypto"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// keyAttempts bounds the candidates for a key. A sound source has one refused
// with a chance of 2⁻³² at most.
const keyAttempts = 8

// do derives a public key or signs, and clears as much stack as that can use. The
// larger curves need the most with AVX-512.
func (c *Curve) do(f func()) {
	if c.bits <= 256 {
		ct.Do[ct.Medium](f)
	} else {
		ct.Do[ct.Large](f)
	}
}

var (
	errScalarRange = errors.New("ecdsa: private key is zero or not below the curve's order")
	errStuckRandom = errors.New("ecdsa: the random source is broken: it gives only scalars out of range")
)

// A PrivateKey is a secret scalar and its public key. It is safe for concurrent
// use, and fmt and log/slog print only its curve. The zero value signs nothing.
//
// It is a [crypto.Signer], but crypto/tls and crypto/x509 accept only one whose
// public key has the standard library's type: give them the result of
// keys.Signer.
type PrivateKey struct {
	public *PublicKey
	scalar secret.Holder[integer]
}

// GenerateKey returns a new key, drawn from rand by rejection sampling as in
// FIPS 186-5, appendix A.2.2. A nil rand means [crypto/rand.Reader].
func GenerateKey(curve *Curve, rand io.Reader) (*PrivateKey, error) {
	if !curve.valid() {
		return nil, errNoCurve
	}
	candidate := make([]byte, curve.size())
	defer clear(candidate)
	for range keyAttempts {
		if err := readRandom(rand, candidate); err != nil {
			return nil, err
		}
		ct.WithDIT(func() { candidate[0] &= 0xff >> (8*curve.size() - curve.bits) })
		if priv, err := ParseRawPrivateKey(curve, candidate); err != errScalarRange {
			return priv, err
		}
	}
	return nil, errStuckRandom
}

func readRandom(rand io.Reader, b []byte) error {
	if err := secret.ReadRandom(b, rand); err != nil {
		return fmt.Errorf("ecdsa: %w", err)
	}
	return nil
}

// ParseRawPrivateKey decodes a big-endian scalar, as in SEC 1, section 2.3.6.
// It must be exactly as long as the curve's order, below it, and not zero.
func ParseRawPrivateKey(curve *Curve, data []byte) (*PrivateKey, error) {
	if !curve.valid() {
		return nil, errNoCurve
	}
	if len(data) != curve.size() {
		return nil, fmt.Errorf("ecdsa: a %s private key must be %d bytes long, not %d", curve.name, curve.size(), len(data))
	}
	scalar, d := secret.New[integer]()
	var public *PublicKey
	err := errScalarRange
	curve.do(func() {
		copy(d[:], data)
		if encoded, ok := curve.group.publicKey(d); ok {
			ct.ScrubMedium()
			// The point is decoded afresh: its projective form would tell of d.
			public, err = curve.newPublicKey(slices.Clone(encoded[:1+2*curve.size()]))
		}
	})
	if err != nil {
		scalar.Wipe()
		return nil, err
	}
	return &PrivateKey{public, scalar}, nil
}

// acquire returns the scalar, which the caller must release.
func (priv *PrivateKey) acquire() (*integer, error) {
	if priv == nil {
		priv = new(PrivateKey)
	}
	d, err := priv.scalar.Acquire()
	if err != nil {
		return nil, fmt.Errorf("ecdsa: %w", err)
	}
	return d, nil
}

// Bytes returns the encoding that [ParseRawPrivateKey] reads.
func (priv *PrivateKey) Bytes() ([]byte, error) {
	d, err := priv.acquire()
	if err != nil {
		return nil, err
	}
	defer priv.scalar.Release()
	return secret.Clone(d[:priv.Curve().size()]), nil
}

// ECDH returns a copy of the key for package ecdh, which must be wiped
// separately.
func (priv *PrivateKey) ECDH() (*ecdh.PrivateKey, error) {
	d, err := priv.Bytes()
	if err != nil {
		return nil, err
	}
	defer clear(d)
	return priv.Curve().group.ecdhCurve().NewPrivateKey(d)
}

// Curve returns the key's curve, or nil for the zero PrivateKey.
func (priv *PrivateKey) Curve() *Curve { return priv.PublicKey().Curve() }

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

// Equal reports whether x is a *PrivateKey of this package with the same curve
// and scalar. A wiped key equals nothing, nor does the zero PrivateKey.
func (priv *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	// Each public key belongs to one scalar, so no secret need be compared.
	return priv.usable() && other.usable() && priv.public.Equal(other.public)
}

func (priv *PrivateKey) usable() bool {
	if _, err := priv.acquire(); err != nil {
		return false
	}
	priv.scalar.Release()
	return true
}

// Wipe zeroes the scalar, once any operation under way has ended, and makes
// later use an error, through copies of priv too. It cannot reach what Bytes
// or ECDH returned.
func (priv *PrivateKey) Wipe() {
	if priv != nil {
		priv.scalar.Wipe()
	}
}

// Format prints the key's curve and nothing else, whatever the verb.
func (priv PrivateKey) Format(f fmt.State, _ rune) { io.WriteString(f, priv.label()) }

// LogValue gives log/slog the key's curve and nothing else.
func (priv PrivateKey) LogValue() slog.Value { return slog.StringValue(priv.label()) }

func (priv *PrivateKey) label() string { return "ecdsa.PrivateKey(" + priv.Curve().String() + ")" }
