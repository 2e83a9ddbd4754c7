package edwards25519

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
	"github.com/ctcrypto/ctcrypto/field/f25519scalar"
)

var (
	errScalarLength  = errors.New("edwards25519: a scalar's encoding must be 32 bytes long")
	errScalarRange   = errors.New("edwards25519: the encoded scalar is not below the group order")
	errUniformLength = errors.New("edwards25519: SetUniformBytes needs 64 bytes")
)

// A Scalar is an integer modulo the order of the generator,
//
//	l = 2^252 + 27742317777372353535851937790883648493
//
// The zero value is 0, and a Scalar may be copied by assignment. Compare two
// with Equal.
//
// Methods that compute a Scalar set the receiver and return it. Arguments may
// alias each other and the receiver. A method that returns an error leaves the
// receiver alone.
type Scalar struct{ e f25519scalar.Element }

// NewScalar returns a new Scalar set to 0.
func NewScalar() *Scalar { return new(Scalar) }

// Set sets s = x, and returns s.
func (s *Scalar) Set(x *Scalar) *Scalar {
	*s = *x
	return s
}

// Add sets s = x + y, and returns s.
func (s *Scalar) Add(x, y *Scalar) *Scalar {
	s.e.Add(&x.e, &y.e)
	return s
}

// Subtract sets s = x - y, and returns s.
func (s *Scalar) Subtract(x, y *Scalar) *Scalar {
	s.e.Subtract(&x.e, &y.e)
	return s
}

// Negate sets s = -x, and returns s.
func (s *Scalar) Negate(x *Scalar) *Scalar {
	s.e.Negate(&x.e)
	return s
}

// Multiply sets s = x·y, and returns s.
func (s *Scalar) Multiply(x, y *Scalar) *Scalar {
	s.e.Multiply(&x.e, &y.e)
	return s
}

// MultiplyAdd sets s = x·y + z, and returns s.
func (s *Scalar) MultiplyAdd(x, y, z *Scalar) *Scalar {
	var product Scalar
	s.Add(product.Multiply(x, y), z)
	product = Scalar{}
	return s
}

// Invert sets s = 1/x, and returns s. If x is 0, it sets s = 0.
func (s *Scalar) Invert(x *Scalar) *Scalar {
	s.e.Invert(&x.e)
	return s
}

// Equal returns 1 if s and t are equal, and 0 otherwise.
func (s *Scalar) Equal(t *Scalar) int { return s.e.Equal(&t.e) }

// Bytes returns the canonical encoding of s: 32 bytes, little-endian.
func (s *Scalar) Bytes() []byte { return s.e.Bytes() }

// SetCanonicalBytes sets s to the little-endian integer in b, and returns s. If
// b is not 32 bytes long, or its value is not below l, it returns nil and an
// error.
func (s *Scalar) SetCanonicalBytes(b []byte) (*Scalar, error) {
	if len(b) != f25519scalar.Size {
		return nil, errScalarLength
	}
	if _, err := s.e.SetBytes(b); err != nil {
		return nil, errScalarRange
	}
	return s, nil
}

// SetUniformBytes sets s to the little-endian integer in b, modulo l, and
// returns s. Random bytes give a Scalar indistinguishable from uniform. If b is
// not 64 bytes long, it returns nil and an error.
func (s *Scalar) SetUniformBytes(b []byte) (*Scalar, error) {
	if len(b) != 64 {
		return nil, errUniformLength
	}
	s.e.SetWideBytes(b)
	return s, nil
}

// SetBytesWithClamping prunes a copy of b as in RFC 8032, section 5.1.5, sets s
// to that integer modulo l, and returns s. If b is not 32 bytes long, it returns
// nil and an error.
//
// The reduction loses the factor of 8 that pruning gives, so multiplying by s
// does not clear a point's component of small order.
func (s *Scalar) SetBytesWithClamping(b []byte) (*Scalar, error) {
	if len(b) != f25519scalar.Size {
		return nil, errScalarLength
	}
	k := [32]byte(b)
	curve25519.Clamp(&k)
	s.e.SetWideBytes(k[:])
	clear(k[:])
	return s, nil
}
