// Package ecdh implements elliptic curve Diffie-Hellman on P-224, P-256, P-384
// and P-521 (SEC 1, section 3.3.1) and X25519 (RFC 7748), in constant time.
//
// It has the API of crypto/ecdh, with these differences:
//
//   - P-224 is offered.
//   - [ParseCompressedPublicKey] reads a compressed point.
//   - GenerateKey reads the source that it is given.
//   - A private key prints nothing secret, and can be wiped.
//
// Keys are safe for concurrent use. A program links only the curves it names.
//
//ct:strict
package ecdh

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// A KeyExchanger is a private key that may be kept elsewhere, such as in a
// hardware module. [PrivateKey] implements it.
type KeyExchanger interface {
	PublicKey() *PublicKey
	Curve() Curve
	ECDH(*PublicKey) ([]byte, error)
}

var (
	errNoRemote = errors.New("ecdh: public key is nil or uninitialised")
	errMismatch = errors.New("ecdh: the private and public keys are on different curves")
)

// A PublicKey is a party's share, decoded and checked. It is safe for concurrent
// use. The zero value agrees on nothing, and has no curve or encoding.
type PublicKey struct {
	curve    *curve
	encoding []byte //ct:public
	point    point  // nil for X25519
}

// A point is a pointer to one of the point types of package nist.
type point interface{ IsInfinity() int }

// The first byte of a point (SEC 1, section 2.3.3).
const (
	tagCompressed   = 2 // plus the lowest bit of y
	tagUncompressed = 4
)

func (k *PublicKey) valid() bool { return k != nil && k.curve != nil }

// Bytes returns a copy of the key's encoding. On a NIST curve that is the
// uncompressed point, however the key was given.
func (k *PublicKey) Bytes() []byte {
	if !k.valid() {
		return nil
	}
	return bytes.Clone(k.encoding)
}

// BytesCompressed returns the compressed point on a NIST curve. For X25519,
// which has one encoding, it is the same as Bytes.
func (k *PublicKey) BytesCompressed() []byte {
	if !k.valid() || k.point == nil {
		return k.Bytes()
	}
	b := bytes.Clone(k.encoding[:1+len(k.encoding)/2])
	b[0] = tagCompressed | k.encoding[len(k.encoding)-1]&1
	return b
}

// Curve returns the key's curve, or nil for the zero PublicKey.
func (k *PublicKey) Curve() Curve {
	if !k.valid() {
		return nil
	}
	return k.curve
}

// Equal reports whether x is a *PublicKey of this package with the same curve
// and Bytes. Two X25519 keys can differ and yet give the same shared secrets.
// The zero PublicKey equals nothing.
func (k *PublicKey) Equal(x crypto.PublicKey) bool {
	other, _ := x.(*PublicKey)
	return k.valid() && other.valid() && k.curve == other.curve && bytes.Equal(k.encoding, other.encoding)
}

// A PrivateKey is a secret scalar and its public key. It is safe for concurrent
// use, and fmt and log/slog print only its curve. The zero value agrees on
// nothing.
type PrivateKey struct {
	curve  *curve
	public *PublicKey
	held   secret.Holder[scalar]
}

// A scalar has room for the encoding of a private key on the largest curve.
//
//ct:secret
type scalar [66]byte

// ECDH returns the secret that k shares with the owner of remote, which must
// be on the same curve. Pass it through a key derivation function before use.
//
// On a NIST curve it is the x coordinate of the product, with its leading
// zeros. For X25519, a result of all zeros is an error (RFC 7748, section 6.1).
//
//ct:secret return
func (k *PrivateKey) ECDH(remote *PublicKey) ([]byte, error) {
	if k == nil {
		return nil, fmt.Errorf("ecdh: %w", secret.ErrUnset)
	}
	key, err := k.held.Acquire()
	if err != nil {
		return nil, fmt.Errorf("ecdh: %w", err)
	}
	defer k.held.Release()
	if !remote.valid() {
		return nil, errNoRemote
	}
	if remote.curve != k.curve {
		return nil, errMismatch
	}
	var shared []byte
	k.curve.do(func() { shared, err = k.curve.group.agree(key[:k.curve.size()], remote) })
	return shared, err
}

// Bytes returns a copy of the key's encoding, or nil if it has been wiped.
//
//ct:secret return
func (k *PrivateKey) Bytes() []byte {
	if k == nil {
		return nil
	}
	key, err := k.held.Acquire()
	if err != nil {
		return nil
	}
	defer k.held.Release()
	return secret.Clone(key[:k.curve.size()])
}

// Curve returns the key's curve, or nil for the zero PrivateKey.
func (k *PrivateKey) Curve() Curve { return k.PublicKey().Curve() }

// PublicKey returns the public half, even after Wipe, or nil for the zero
// PrivateKey.
func (k *PrivateKey) PublicKey() *PublicKey {
	if k == nil {
		return nil
	}
	return k.public
}

// Public is [PrivateKey.PublicKey], with the signature that Go's private keys
// share.
func (k *PrivateKey) Public() crypto.PublicKey {
	if pub := k.PublicKey(); pub != nil {
		return pub
	}
	return nil
}

// Equal reports whether x is a *PrivateKey of this package with the same curve
// and Bytes. Only the answer leaks. A wiped key equals nothing, nor does the
// zero PrivateKey.
func (k *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	if k == nil || other == nil || k.curve != other.curve {
		return false
	}
	a, b := k.Bytes(), other.Bytes()
	defer clear(a)
	defer clear(b)
	return a != nil && secret.Equal(a, b) == 1 //ct:declassify the verdict is the result
}

// Wipe zeroes the scalar, once any operation under way has ended, and makes
// later use an error, through copies of k too. It cannot reach what Bytes
// or ECDH returned.
func (k *PrivateKey) Wipe() {
	if k != nil {
		k.held.Wipe()
	}
}

// Format prints the key's curve and nothing else, whatever the verb.
func (k PrivateKey) Format(f fmt.State, _ rune) { io.WriteString(f, k.label()) }

// LogValue gives log/slog the key's curve and nothing else.
func (k PrivateKey) LogValue() slog.Value { return slog.StringValue(k.label()) }

func (k *PrivateKey) label() string {
	if k.curve == nil {
		return "ecdh.PrivateKey(no curve)"
	}
	return "ecdh.PrivateKey(" + k.curve.name + ")"
}
