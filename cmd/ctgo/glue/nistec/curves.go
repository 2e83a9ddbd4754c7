package nistec

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/nist"
	"github.com/ctcrypto/ctcrypto/field/p224"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
)

// A Curve has what the glue must know of a curve, besides its arithmetic.
//
//ct:public
type Curve struct {
	Bits int // in the order, and in the prime

	name, element string // as Go's errors spell them
	inField       func([]byte) bool
}

// The curves.
var (
	P224 = Curve{224, "P224", "P224Element", func(b []byte) bool { return decoded(new(p224.Element).SetBytes(b)) }}
	P256 = Curve{256, "P256", "P256 element", func(b []byte) bool { return decoded(new(p256.Element).SetBytes(b)) }}
	P384 = Curve{384, "P384", "P384Element", func(b []byte) bool { return decoded(new(p384.Element).SetBytes(b)) }}
	P521 = Curve{521, "P521", "P521Element", func(b []byte) bool { return decoded(new(p521.Element).SetBytes(b)) }}
)

func decoded[E any](_ *E, err error) bool { return err == nil }

// Size returns the number of bytes in a scalar, and in a coordinate.
func (c *Curve) Size() int { return (c.Bits + 7) / 8 }

// Refusal returns Go's error for an uncompressed point that has been refused.
// Go shows its callers no error about another form.
//
//ct:public point
func (c *Curve) Refusal(point []byte) error {
	switch size := c.Size(); {
	case len(point) != 1+2*size:
		return errors.New("invalid " + c.name + " point encoding")
	case !c.inField(point[1:1+size]) || !c.inField(point[1+size:]):
		return errors.New("invalid " + c.element + " encoding")
	}
	return errors.New(c.name + " point not on curve")
}

// The points of each curve.
type (
	P224Point = Point[nist.P224Point, p224scalar.Element, *nist.P224Point, *p224scalar.Element]
	P256Point = Point[nist.P256Point, p256scalar.Element, *nist.P256Point, *p256scalar.Element]
	P384Point = Point[nist.P384Point, p384scalar.Element, *nist.P384Point, *p384scalar.Element]
	P521Point = Point[nist.P521Point, p521scalar.Element, *nist.P521Point, *p521scalar.Element]
)

// Each of these returns the point at infinity.

func NewP224Point() *P224Point { return &P224Point{curve: &P224} }
func NewP256Point() *P256Point { return &P256Point{curve: &P256} }
func NewP384Point() *P384Point { return &P384Point{curve: &P384} }
func NewP521Point() *P521Point { return &P521Point{curve: &P521} }
