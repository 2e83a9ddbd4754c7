// Package ecdsa takes the place of crypto/internal/fips140/ecdsa in crypto/ecdsa.
//
//ct:strict
package ecdsa

import (
	"errors"
	"io"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/nistec"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Point has the methods with which crypto/ecdsa derives a public key.
type Point[P any] interface {
	ScalarBaseMult([]byte) (P, error)
	Bytes() []byte
}

// A Curve is the one whose points have type P.
type Curve[P any] curve

type curve struct {
	*nistec.Curve
	ours func() *ecdsa.Curve

	// reduce returns b modulo the order.
	//
	//ct:secret b, return
	reduce func(b []byte) []byte
}

var (
	p224 = Curve[*nistec.P224Point]{&nistec.P224, ecdsa.P224, func(b []byte) []byte { return new(p224scalar.Element).SetWideBytes(b).Bytes() }}
	p256 = Curve[*nistec.P256Point]{&nistec.P256, ecdsa.P256, func(b []byte) []byte { return new(p256scalar.Element).SetWideBytes(b).Bytes() }}
	p384 = Curve[*nistec.P384Point]{&nistec.P384, ecdsa.P384, func(b []byte) []byte { return new(p384scalar.Element).SetWideBytes(b).Bytes() }}
	p521 = Curve[*nistec.P521Point]{&nistec.P521, ecdsa.P521, func(b []byte) []byte { return new(p521scalar.Element).SetWideBytes(b).Bytes() }}
)

func P224() *Curve[*nistec.P224Point] { return &p224 }
func P256() *Curve[*nistec.P256Point] { return &p256 }
func P384() *Curve[*nistec.P384Point] { return &p384 }
func P521() *Curve[*nistec.P521Point] { return &p521 }

// keepLeftmost cuts b, which is as long as a scalar, to as many of its leading
// bits as the order has.
func (c *curve) keepLeftmost(b []byte) {
	excess := uint(8*c.Size() - c.Bits)
	ct.WithDIT(func() {
		var above uint
		for i := range b {
			above = above<<8 | uint(b[i])
			b[i] = byte(above >> excess)
		}
	})
}

// A PublicKey is a point on a curve.
//
//ct:public
type PublicKey struct {
	ours     *ecdsa.PublicKey
	encoding []byte
}

// Bytes returns the uncompressed point, and not a copy.
func (k *PublicKey) Bytes() []byte { return k.encoding }

// NewPublicKey decodes an uncompressed point, and keeps the slice.
//
//ct:public point
func NewPublicKey[P any](c *Curve[P], point []byte) (*PublicKey, error) {
	return (*curve)(c).newPublicKey(point)
}

func (c *curve) newPublicKey(point []byte) (*PublicKey, error) {
	if len(point) == 0 || point[0] == 0 {
		return nil, errors.New("ecdsa: invalid public key encoding")
	}
	key, err := ecdsa.ParseUncompressedPublicKey(c.ours(), point)
	if err != nil {
		return nil, c.Refusal(point)
	}
	return &PublicKey{key, point}, nil
}

// A PrivateKey is a scalar, and the point that its owner says is its public key.
// As in Go, they need not match. That is safe, since signing never reads the point.
type PrivateKey struct {
	ours   *ecdsa.PrivateKey
	public *PublicKey
}

// Bytes returns a copy of the scalar.
func (k *PrivateKey) Bytes() []byte {
	d, _ := k.ours.Bytes() // nothing wipes the key
	return d
}

// PublicKey returns the point that k was made with.
func (k *PrivateKey) PublicKey() *PublicKey { return k.public }

// NewPrivateKey decodes a key. Go has made sure that d has the order's length, and is not zero.
//
//ct:public point
func NewPrivateKey[P any](c *Curve[P], d, point []byte) (*PrivateKey, error) {
	public, err := NewPublicKey(c, point)
	if err != nil {
		return nil, err
	}
	key, err := ecdsa.ParseRawPrivateKey(c.ours(), d)
	if err != nil {
		return nil, errors.New("input overflows the modulus")
	}
	return &PrivateKey{key, public}, nil
}

// GenerateKey makes the key that Go would of the same bytes.
func GenerateKey[P any](c *Curve[P], rand io.Reader) (*PrivateKey, error) {
	return (*curve)(c).generateKey(rand)
}

func (c *curve) generateKey(rand io.Reader) (*PrivateKey, error) {
	candidate := make([]byte, c.Size())
	defer clear(candidate)
	for {
		if _, err := io.ReadFull(rand, candidate); err != nil {
			return nil, err
		}
		c.keepLeftmost(candidate)
		if key, err := ecdsa.ParseRawPrivateKey(c.ours(), candidate); err == nil {
			point, err := key.PublicKey().Bytes()
			return &PrivateKey{key, &PublicKey{key.PublicKey(), point}}, err
		}
	}
}
