// Package edwards25519 implements the group of points on the curve
//
//	-x² + y² = 1 - (121665/121666)·x²·y²
//
// modulo 2^255 - 19 (RFC 8032, section 5.1), and its scalars. The group has 8·l
// points, where the prime l is the order of the generator B.
//
// It is a building block for protocols. For signatures use package ed25519, and
// for key agreement package ecdh.
//
// Every method without VarTime in its name takes time independent of the values
// it is given. Lengths leak, and so does whether an encoding is accepted.
//
// On arm64 only ScalarMult and ScalarBaseMult set the DIT bit. Run a protocol's
// other steps inside [crypto/subtle.WithDataIndependentTiming].
//
//ct:strict
package edwards25519

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
	"github.com/ctcrypto/ctcrypto/field/f25519"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

var (
	errPointLength = errors.New("edwards25519: a point's encoding must be 32 bytes long")
	errNotOnCurve  = errors.New("edwards25519: the encoded point is not on the curve")
)

// A Point is a point on the curve, of any order. The zero value is the
// identity, and a Point may be copied by assignment. Compare two with Equal.
//
// Methods that compute a Point set the receiver and return it. Arguments may
// alias each other and the receiver. No arithmetic allocates.
type Point struct {
	// offset is the point's coordinates minus the identity's, (0, 1, 1, 1).
	offset curve25519.Point
}

func (v *Point) get() curve25519.Point {
	var one f25519.Element
	p := v.offset
	p.Y.Add(&p.Y, one.One())
	p.Z.Add(&p.Z, &one)
	p.T.Add(&p.T, &one)
	return p
}

func (v *Point) set(p *curve25519.Point) *Point {
	var one f25519.Element
	v.offset.X = p.X
	v.offset.Y.Subtract(&p.Y, one.One())
	v.offset.Z.Subtract(&p.Z, &one)
	v.offset.T.Subtract(&p.T, &one)
	return v
}

// NewIdentityPoint returns a new Point set to the identity, (0, 1).
func NewIdentityPoint() *Point { return new(Point) }

// NewGeneratorPoint returns a new Point set to the generator B.
func NewGeneratorPoint() *Point { return new(Point).setGenerator() }

func (v *Point) setGenerator() *Point {
	var p curve25519.Point
	return v.set(p.SetGenerator())
}

// Set sets v = u, and returns v.
func (v *Point) Set(u *Point) *Point {
	*v = *u
	return v
}

// SetBytes sets v to the point encoded in b (RFC 8032, section 5.1.3), and
// returns v. If b is not 32 bytes long, or not on the curve, SetBytes returns
// nil and an error, and leaves v alone.
//
// Like crypto/ed25519, it accepts points of any order, and two kinds of
// encoding that the RFC refuses: a y that is not below 2^255 - 19, and x = 0
// with the sign bit set. To refuse those, compare b with v.Bytes().
func (v *Point) SetBytes(b []byte) (*Point, error) {
	if len(b) != 32 {
		return nil, errPointLength
	}
	var p curve25519.Point
	ok := p.Decode((*[32]byte)(b))
	//ct:declassify the verdict on an encoding is returned as an error
	if ok == 0 {
		return nil, errNotOnCurve
	}
	return v.set(&p), nil
}

// Bytes returns the canonical 32-byte encoding of v (RFC 8032, section 5.1.2).
func (v *Point) Bytes() []byte {
	// This much inlines, so the array can stay on the caller's stack.
	var out [32]byte
	v.encode(&out)
	return out[:]
}

func (v *Point) encode(out *[32]byte) {
	p := v.get()
	p.Encode(out)
}

// BytesMontgomery returns the 32-byte u-coordinate of v's image on Curve25519
// (RFC 7748, section 4.1), as X25519 uses it. A point and its negative give the
// same bytes, and the identity gives zeros.
func (v *Point) BytesMontgomery() []byte {
	var out [32]byte
	v.encodeMontgomery(&out)
	return out[:]
}

func (v *Point) encodeMontgomery(out *[32]byte) {
	p := v.get()
	p.EncodeMontgomery(out)
}

// Add sets v = p + q, and returns v.
func (v *Point) Add(p, q *Point) *Point {
	a, b := p.get(), q.get()
	return v.set(a.Add(&a, &b))
}

// Subtract sets v = p - q, and returns v.
func (v *Point) Subtract(p, q *Point) *Point {
	a, b := p.get(), q.get()
	return v.set(a.Add(&a, b.Negate(&b)))
}

// Negate sets v = -p, and returns v.
func (v *Point) Negate(p *Point) *Point {
	v.offset.Negate(&p.offset) // only X changes, which has no offset
	return v
}

// MultByCofactor sets v = 8·p, and returns v. That is the identity exactly if p
// has small order.
func (v *Point) MultByCofactor(p *Point) *Point {
	a := p.get()
	return v.set(a.Double(&a).Double(&a).Double(&a))
}

// Equal returns 1 if v and u are the same point, and 0 otherwise.
func (v *Point) Equal(u *Point) int {
	a, b := v.get(), u.get()
	return a.Equal(&b)
}

// ScalarMult sets v = k·q, and returns v. It takes k as an integer below l,
// which matters if q is not a multiple of B.
func (v *Point) ScalarMult(k *Scalar, q *Point) *Point {
	ct.WithDIT(func() { v.scalarMult(k, q) })
	return v
}

// The closures only call these methods. Where one is copied into a caller, the
// compiler does not inline Bytes in it, and the scalar would go to the heap.

func (v *Point) scalarMult(k *Scalar, q *Point) {
	p := q.get()
	v.set(p.ScalarMult((*[32]byte)(k.Bytes()), &p))
}

func (v *Point) scalarBaseMult(k *Scalar) {
	v.set(new(curve25519.Point).ScalarBaseMult((*[32]byte)(k.Bytes())))
}

// ScalarBaseMult sets v = k·B, and returns v.
func (v *Point) ScalarBaseMult(k *Scalar) *Point {
	ct.WithDIT(func() { v.scalarBaseMult(k) })
	return v
}

// VarTimeDoubleScalarBaseMult sets v = a·q + b·B, and returns v. Its running
// time reveals a and b, so it is for public values only.
//
//ct:vartime the digits of a and b steer branches and index tables
func (v *Point) VarTimeDoubleScalarBaseMult(a *Scalar, q *Point, b *Scalar) *Point {
	p := q.get()
	return v.set(p.VarTimeDoubleScalarBaseMult((*[32]byte)(a.Bytes()), &p, (*[32]byte)(b.Bytes())))
}
