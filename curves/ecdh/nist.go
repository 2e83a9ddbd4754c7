package ecdh

import (
	"bytes"
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/nist"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
)

// P224 returns NIST P-224, also called secp224r1.
// Private keys and shared secrets have 28 bytes.
func P224() Curve { return &p224 }

// P256 returns NIST P-256, also called secp256r1 or prime256v1.
// Private keys and shared secrets have 32 bytes.
func P256() Curve { return &p256 }

// P384 returns NIST P-384, also called secp384r1.
// Private keys and shared secrets have 48 bytes.
func P384() Curve { return &p384 }

// P521 returns NIST P-521, also called secp521r1.
// Private keys and shared secrets have 66 bytes.
func P521() Curve { return &p521 }

var (
	p224 = curve{"P-224", p224Group{}, 224, true}
	p256 = curve{"P-256", p256Group{}, 256, true}
	p384 = curve{"P-384", p384Group{}, 384, true}
	p521 = curve{"P-521", p521Group{}, 521, true}
)

// Each group names its own types in its multiplications, which keeps the scalar
// and the product on the stack: type parameters would move them to the heap. The
// orders are prime, so no product of valid keys is at infinity.
type (
	p224Group struct {
		nistDecoder[nist.P224Point, *nist.P224Point]
	}
	p256Group struct {
		nistDecoder[nist.P256Point, *nist.P256Point]
	}
	p384Group struct {
		nistDecoder[nist.P384Point, *nist.P384Point]
	}
	p521Group struct {
		nistDecoder[nist.P521Point, *nist.P521Point]
	}
)

func (p224Group) derive(key []byte) []byte {
	var d p224scalar.Element
	if _, err := d.SetBytes(key); err != nil {
		return nil
	}
	return publish(new(nist.P224Point).ScalarBaseMult(&d).Bytes())
}

func (p224Group) agree(key []byte, remote *PublicKey) ([]byte, error) {
	d := new(p224scalar.Element).SetWideBytes(key)
	return new(nist.P224Point).ScalarMult(d, remote.point.(*nist.P224Point)).BytesX()
}

func (p256Group) derive(key []byte) []byte {
	var d p256scalar.Element
	if _, err := d.SetBytes(key); err != nil {
		return nil
	}
	return publish(new(nist.P256Point).ScalarBaseMult(&d).Bytes())
}

func (p256Group) agree(key []byte, remote *PublicKey) ([]byte, error) {
	d := new(p256scalar.Element).SetWideBytes(key)
	return new(nist.P256Point).ScalarMult(d, remote.point.(*nist.P256Point)).BytesX()
}

func (p384Group) derive(key []byte) []byte {
	var d p384scalar.Element
	if _, err := d.SetBytes(key); err != nil {
		return nil
	}
	return publish(new(nist.P384Point).ScalarBaseMult(&d).Bytes())
}

func (p384Group) agree(key []byte, remote *PublicKey) ([]byte, error) {
	d := new(p384scalar.Element).SetWideBytes(key)
	return new(nist.P384Point).ScalarMult(d, remote.point.(*nist.P384Point)).BytesX()
}

func (p521Group) derive(key []byte) []byte {
	var d p521scalar.Element
	if _, err := d.SetBytes(key); err != nil {
		return nil
	}
	return publish(new(nist.P521Point).ScalarBaseMult(&d).Bytes())
}

func (p521Group) agree(key []byte, remote *PublicKey) ([]byte, error) {
	d := new(p521scalar.Element).SetWideBytes(key)
	return new(nist.P521Point).ScalarMult(d, remote.point.(*nist.P521Point)).BytesX()
}

type nistPoint[P any] interface {
	*P
	point
	SetBytes([]byte) (*P, error)
	Bytes() []byte
}

// A nistDecoder decodes points of type P.
type nistDecoder[P any, PP nistPoint[P]] struct{}

var (
	errInfinity     = errors.New("the point at infinity")
	errCompressed   = errors.New("the point is compressed: use ParseCompressedPublicKey where the protocol allows that")
	errUncompressed = errors.New("the point is not compressed: use NewPublicKey")
)

func (nistDecoder[P, PP]) decode(key []byte, compressed bool) ([]byte, point, error) {
	switch {
	case len(key) == 0:
	case len(key) == 1 && key[0] == 0:
		return nil, nil, errInfinity
	case !compressed && key[0]&^1 == tagCompressed:
		return nil, nil, errCompressed
	case compressed && key[0] == tagUncompressed:
		return nil, nil, errUncompressed
	}
	q, encoding := PP(new(P)), bytes.Clone(key)
	if _, err := q.SetBytes(encoding); err != nil {
		return nil, nil, err
	}
	if compressed {
		encoding = q.Bytes()
	}
	return encoding, q, nil
}

// publish returns the encoding of d·G, or nil if that is infinity, as for d = 0.
func publish(product []byte) []byte {
	if len(product) == 1 {
		return nil
	}
	return product //ct:declassify the public key is published
}
