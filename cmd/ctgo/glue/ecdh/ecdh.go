// Package ecdh takes the place of crypto/internal/fips140/ecdh in crypto/ecdh,
// and does that package's X25519.
//
//ct:strict
package ecdh

import (
	"errors"
	"io"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/nistec"
	"github.com/ctcrypto/ctcrypto/curves/curve25519"
	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Our keys have the methods that Go calls.
type (
	PrivateKey = ecdh.PrivateKey
	PublicKey  = ecdh.PublicKey
)

// A Curve is one of NIST's.
type Curve struct {
	*nistec.Curve
	ours ecdh.Curve
}

func P256() Curve { return Curve{&nistec.P256, ecdh.P256()} }
func P384() Curve { return Curve{&nistec.P384, ecdh.P384()} }
func P521() Curve { return Curve{&nistec.P521, ecdh.P521()} }

// GenerateKey makes the key that Go would of the same bytes, even of zeros.
func GenerateKey(c Curve, rand io.Reader) (*PrivateKey, error) {
	candidate := make([]byte, c.Size())
	defer clear(candidate)
	for {
		if _, err := io.ReadFull(rand, candidate); err != nil {
			return nil, err
		}
		ct.WithDIT(func() {
			candidate[0] &= 0xff >> (8*c.Size() - c.Bits)
			candidate[1] ^= 0x42
		})
		if key, err := c.ours.NewPrivateKey(candidate); err == nil {
			return key, nil
		}
	}
}

// NewPrivateKey decodes a scalar.
func NewPrivateKey(c Curve, scalar []byte) (*PrivateKey, error) {
	key, err := c.ours.NewPrivateKey(scalar)
	if err != nil {
		return nil, errors.New("crypto/ecdh: invalid private key")
	}
	return key, nil
}

// NewPublicKey decodes an uncompressed point.
//
//ct:public point
func NewPublicKey(c Curve, point []byte) (*PublicKey, error) {
	key, err := c.ours.NewPublicKey(point)
	if err != nil {
		return nil, c.Refusal(point)
	}
	return key, nil
}

// ECDH returns the shared secret.
func ECDH(_ Curve, key *PrivateKey, peer *PublicKey) ([]byte, error) { return key.ECDH(peer) }

// X25519 sets dst to scalar times a public key, or the base point. Each has 32 bytes.
//
//ct:public point
func X25519(dst, scalar, point []byte) {
	if [32]byte(point) == [32]byte{9} {
		curve25519.ScalarBaseMult((*[32]byte)(dst), (*[32]byte)(scalar))
	} else {
		curve25519.ScalarMult((*[32]byte)(dst), (*[32]byte)(scalar), (*[32]byte)(point))
	}
}
