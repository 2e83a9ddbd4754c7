package ecdsa

import (
	"crypto"
	"errors"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
)

// The first byte of a point's encoding, in SEC 1, section 2.3.3.
const (
	tagInfinity     = 0
	tagCompressed   = 2 // plus the low bit of y
	tagUncompressed = 4
)

var (
	errNoPublicKey     = errors.New("ecdsa: public key is uninitialised")
	errInfinity        = errors.New("ecdsa: public key is the point at infinity")
	errNotUncompressed = errors.New("ecdsa: an uncompressed public key must start with the byte 4")
	errNotCompressed   = errors.New("ecdsa: a compressed public key must start with the byte 2 or 3")
)

// A PublicKey is a point on a curve, other than infinity. It is safe for
// concurrent use. The zero value verifies nothing.
type PublicKey struct {
	_ [0]func() // forbids ==, which would tell equal keys apart

	curve   *Curve
	encoded encodedPoint //ct:public
	point   verifier
}

// ParseUncompressedPublicKey decodes the form 04‖x‖y of SEC 1, section 2.3.3.
// It refuses infinity, a coordinate not below p, and a point off the curve.
//
//ct:public data
func ParseUncompressedPublicKey(curve *Curve, data []byte) (*PublicKey, error) {
	if len(data) == 0 || data[0] != tagUncompressed {
		return nil, wrongForm(data, errNotUncompressed)
	}
	return curve.newPublicKey(data)
}

// ParseCompressedPublicKey decodes the forms 02‖x and 03‖x of SEC 1, section
// 2.3.3. It refuses infinity, and an x that is not below p or is no point's.
//
//ct:public data
func ParseCompressedPublicKey(curve *Curve, data []byte) (*PublicKey, error) {
	if len(data) == 0 || data[0]&^1 != tagCompressed {
		return nil, wrongForm(data, errNotCompressed)
	}
	return curve.newPublicKey(data)
}

func wrongForm(data []byte, otherwise error) error {
	if len(data) == 1 && data[0] == tagInfinity {
		return errInfinity
	}
	return otherwise
}

func (c *Curve) newPublicKey(data []byte) (*PublicKey, error) {
	if !c.valid() {
		return nil, errNoCurve
	}
	point, encoded, err := c.group.newVerifier(data)
	if err != nil {
		return nil, fmt.Errorf("ecdsa: invalid public key: %w", err)
	}
	return &PublicKey{curve: c, encoded: encoded, point: point}, nil
}

func (pub *PublicKey) valid() bool { return pub != nil && pub.curve != nil }

// Curve returns the key's curve, or nil for the zero PublicKey.
func (pub *PublicKey) Curve() *Curve {
	if !pub.valid() {
		return nil
	}
	return pub.curve
}

// Bytes returns the uncompressed encoding. Only the zero PublicKey has none.
func (pub *PublicKey) Bytes() ([]byte, error) {
	if !pub.valid() {
		return nil, errNoPublicKey
	}
	return slices.Clone(pub.encoded[:1+2*pub.curve.size()]), nil
}

// BytesCompressed returns the compressed encoding. Only the zero PublicKey has
// none.
func (pub *PublicKey) BytesCompressed() ([]byte, error) {
	if !pub.valid() {
		return nil, errNoPublicKey
	}
	size := pub.curve.size()
	out := slices.Clone(pub.encoded[:1+size])
	out[0] = tagCompressed | pub.encoded[2*size]&1
	return out, nil
}

// Precompute returns an equal key that verifies two to three times as fast, with
// exactly the same verdicts. It is for a key that checks many signatures: the new
// key holds a table, of 88 KB on P-256 and under 150 KB on any curve, and making it
// pays after about 20 verifications.
//
// It does not change pub. A key that has its table already is returned as it is,
// and a nil or zero key gives nil.
func (pub *PublicKey) Precompute() *PublicKey {
	if !pub.valid() {
		return nil
	}
	point := pub.point.precompute()
	if point == pub.point {
		return pub
	}
	return &PublicKey{curve: pub.curve, encoded: pub.encoded, point: point}
}

// ECDH returns the same point as a key for package ecdh.
func (pub *PublicKey) ECDH() (*ecdh.PublicKey, error) {
	encoded, err := pub.Bytes()
	if err != nil {
		return nil, err
	}
	return pub.curve.group.ecdhCurve().NewPublicKey(encoded)
}

// Equal reports whether x is a *PublicKey of this package with the same curve
// and point. The zero PublicKey equals nothing.
func (pub *PublicKey) Equal(x crypto.PublicKey) bool {
	other, _ := x.(*PublicKey)
	return pub.valid() && other.valid() && pub.curve == other.curve && pub.encoded == other.encoded
}
