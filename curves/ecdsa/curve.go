package ecdsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
)

const (
	maxSize     = 66 // the bytes in a scalar or a coordinate of P-521
	nonceMargin = 16 // how many bytes longer than a scalar a nonce is drawn
)

// These arrays hold big-endian values at their start, in as many bytes as the
// curve needs. A secret one is passed by pointer, since a goroutine dump prints
// arguments.
type (
	integer      [maxSize]byte
	wideInteger  [maxSize + nonceMargin]byte
	encodedPoint [1 + 2*maxSize]byte // uncompressed, as in SEC 1
)

//ct:public
type signature struct{ r, s integer }

// A Curve is one of [P224], [P256], [P384] and [P521]. Compare pointers to tell
// them apart. A program links the tables of only the curves that it names.
type Curve struct {
	name  string //ct:public
	bits  int    // the length of the order n, and of the prime
	group group
}

// A group does the arithmetic of one curve.
type group interface {
	// isScalar returns whether 0 < x < n.
	//
	//ct:secret x
	//ct:public return
	isScalar(x *integer) bool

	// reduce sets x to x mod n.
	//
	//ct:secret x
	reduce(x *integer)

	// publicKey returns private·G, unless private is no scalar.
	//
	//ct:secret private
	//ct:public return
	publicKey(private *integer) (encoded encodedPoint, ok bool)

	// sign signs with k = nonce mod n, unless k, r or s is 0.
	//
	//ct:secret private, digest, nonce
	//ct:public return
	sign(private, digest *integer, nonce *wideInteger) (sig signature, ok bool)

	// newVerifier decodes a point, which must not be infinity.
	//
	//ct:public b, return
	newVerifier(b []byte) (verifier, encodedPoint, error)

	// ecdhCurve is a method, not a field, so that the linker can drop it.
	//
	//ct:public return
	ecdhCurve() ecdh.Curve
}

// A verifier is a decoded public key.
type verifier interface {
	//ct:public digest, sig, return
	verify(digest integer, sig signature) bool

	// precompute returns a verifier of the same key that has a table. The linker
	// drops it, and that verifier's code, unless a program calls Precompute.
	//
	//ct:public return
	precompute() verifier
}

var errNoCurve = errors.New("ecdsa: the curve must be one of P224, P256, P384 and P521")

func (c *Curve) valid() bool { return c != nil && c.group != nil }

// String returns the curve's name, such as "P-256".
func (c *Curve) String() string {
	if !c.valid() {
		return "no curve"
	}
	return c.name
}

// size returns the number of bytes in a scalar, and in a coordinate.
func (c *Curve) size() int { return (c.bits + 7) / 8 }

// leftmostBits sets x to the integer in b, cut to as many of its leading bits as
// n has: step 2 of FIPS 186-5, section 6.4.1, and bits2int of RFC 6979.
func (c *Curve) leftmostBits(x *integer, b []byte) {
	size := c.size()
	*x = integer{}
	if len(b) < size {
		copy(x[size-len(b):], b)
		return
	}
	copy(x[:size], b)
	if excess := 8*size - c.bits; excess > 0 {
		for i := size - 1; i > 0; i-- {
			x[i] = x[i]>>excess | x[i-1]<<(8-excess)
		}
		x[0] >>= excess
	}
}
