// Package curve25519 implements the function X25519 of RFC 7748 on plain bytes,
// in constant time, with the API of golang.org/x/crypto/curve25519.
//
// It suits protocols that keep their keys as arrays, such as Noise and WireGuard.
// Each function clears the stack that it used, but the scalar and the result are
// the caller's to hide and to erase. Package ecdh has keys that do that themselves.
//
// A scalar is any 32 bytes, and is clamped. The top bit of a point is ignored,
// and a value that is not below the prime is reduced.
//
//ct:strict
package curve25519

import (
	"errors"
	"strconv"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	// ScalarSize is the length of a scalar, or private key, in bytes.
	ScalarSize = 32
	// PointSize is the length of a point, or public key, in bytes.
	PointSize = 32
)

// Basepoint is the generator, u = 9. Do not change it: [X25519] multiplies
// whatever it holds.
var Basepoint = basepoint[:]

var basepoint = [PointSize]byte{9} //ct:public

var errLowOrder = errors.New("curve25519: bad X25519 input: the point is a low order point, so the result is all zero")

// X25519 returns scalar times point. With [Basepoint] that is the public key of
// scalar, and with a peer's public key it is their shared secret, which should
// pass through a key derivation function before use.
//
// It is an error if an argument does not have 32 bytes, or if the point has low
// order, which makes the result all zeros (RFC 7748, section 6.1).
//
// Basepoint itself is multiplied from a table, which is faster. A copy of it is not.
//
//ct:secret scalar
func X25519(scalar, point []byte) ([]byte, error) {
	if len(point) != PointSize {
		return nil, lengthError("point", len(point))
	}
	if len(scalar) != ScalarSize {
		return nil, lengthError("scalar", len(scalar))
	}
	product := new([PointSize]byte)
	//ct:declassify the verdict on the point is returned as an error
	if multiply(product, (*[ScalarSize]byte)(scalar), (*[PointSize]byte)(point)) == 1 {
		return nil, errLowOrder
	}
	return product[:], nil
}

func lengthError(what string, n int) error {
	return errors.New("curve25519: the " + what + " has length " + strconv.Itoa(n) + ", want 32")
}

// ScalarMult sets dst to scalar times point. The arguments may alias.
//
// A point of low order gives all zeros, whatever the scalar, so a peer can force
// that secret. Check for it, or call [X25519], which returns an error.
//
//ct:secret scalar
func ScalarMult(dst, scalar, point *[32]byte) { multiply(dst, scalar, point) }

// ScalarBaseMult sets dst to the public key of scalar: its product with u = 9,
// whatever [Basepoint] holds. The arguments may alias.
//
//ct:secret scalar
func ScalarBaseMult(dst, scalar *[32]byte) {
	ct.Do[ct.Medium](func() {
		var u [PointSize]byte
		curve25519.X25519Base(&u, scalar)
		*dst = u //ct:declassify the public key is published
	})
}

// multiply knows the base point by its address, since another point may be a secret.
func multiply(dst, scalar, point *[32]byte) (lowOrder ct.Choice) {
	if point == &basepoint && basepoint == [PointSize]byte{9} {
		ScalarBaseMult(dst, scalar)
		return 0 // no clamped scalar is a multiple of the order
	}
	ct.Do[ct.Medium](func() { lowOrder = curve25519.X25519(dst, scalar, point) })
	return lowOrder
}
