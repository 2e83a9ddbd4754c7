// Package nistec takes the place of crypto/internal/fips140/nistec in
// crypto/elliptic and crypto/ecdsa.
//
//ct:strict
package nistec

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

type point[P, S any] interface {
	*P
	Bytes() []byte
	SetBytes([]byte) (*P, error)
	Add(q, r *P) *P
	//ct:secret k
	ScalarMult(k *S, q *P) *P
	//ct:secret k
	ScalarBaseMult(k *S) *P
}

type scalar[S any] interface {
	*S
	//ct:secret b
	SetWideBytes(b []byte) *S
}

// A Point is a P of package nist, whose scalars of type S are given as bytes.
type Point[P, S any, PP point[P, S], PS scalar[S]] struct {
	curve *Curve
	value P
}

// Bytes returns the uncompressed encoding, which may be a shared secret.
func (p *Point[P, S, PP, PS]) Bytes() (b []byte) {
	ct.Do[ct.Medium](func() { b = PP(&p.value).Bytes() })
	return b
}

// SetBytes decodes any form of SEC 1.
//
//ct:public b
func (p *Point[P, S, PP, PS]) SetBytes(b []byte) (*Point[P, S, PP, PS], error) {
	if _, err := PP(&p.value).SetBytes(b); err != nil {
		return nil, p.curve.Refusal(b)
	}
	return p, nil
}

// Add sets p = q + r.
func (p *Point[P, S, PP, PS]) Add(q, r *Point[P, S, PP, PS]) *Point[P, S, PP, PS] {
	ct.WithDIT(func() { PP(&p.value).Add(&q.value, &r.value) })
	return p
}

// Double sets p = q + q.
func (p *Point[P, S, PP, PS]) Double(q *Point[P, S, PP, PS]) *Point[P, S, PP, PS] {
	return p.Add(q, q)
}

// ScalarMult sets p = k·q.
func (p *Point[P, S, PP, PS]) ScalarMult(q *Point[P, S, PP, PS], k []byte) (*Point[P, S, PP, PS], error) {
	return p.multiply(q, k)
}

// ScalarBaseMult sets p = k·G.
func (p *Point[P, S, PP, PS]) ScalarBaseMult(k []byte) (*Point[P, S, PP, PS], error) {
	return p.multiply(nil, k)
}

// multiply takes a nil q for G, and a k that need not be below the order.
func (p *Point[P, S, PP, PS]) multiply(q *Point[P, S, PP, PS], k []byte) (*Point[P, S, PP, PS], error) {
	if len(k) != p.curve.Size() {
		return nil, errors.New("invalid scalar length")
	}
	ct.Do[ct.Large](func() {
		var reduced, zero S
		PS(&reduced).SetWideBytes(k)
		if q == nil {
			PP(&p.value).ScalarBaseMult(&reduced)
		} else {
			PP(&p.value).ScalarMult(&reduced, &q.value)
		}
		reduced = zero // it is on the heap
	})
	return p, nil
}
