package rsa

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"
	"math"

	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// The sizes of modulus that load.
const (
	minBits = 1024
	maxBits = bignum.MaxBits
)

var (
	errNoPublicKey   = errors.New("rsa: public key is uninitialised")
	errEvenModulus   = errors.New("rsa: modulus is even")
	errEvenExponent  = errors.New("rsa: public exponent is even")
	errExponentRange = errors.New("rsa: public exponent is out of range: it must be from 3 to 2^31-1")
	errInputLength   = errors.New("rsa: input has the wrong length: it must be as long as the modulus")
	errInputRange    = errors.New("rsa: input is not below the modulus")
)

// A natSpace has room for any number below a modulus.
type natSpace = [bignum.MaxLimbs]uint

// A PublicKey is a modulus and a public exponent. It is safe for concurrent
// use. The zero value verifies and encrypts nothing.
//
//ct:public
type PublicKey struct {
	_ [0]func() // forbids ==, which would tell equal keys apart

	n    *bignum.Modulus
	e    int
	bits int

	pssOnly     bool
	restriction PSSRestriction // zero unless pssOnly
}

// NewPublicKey returns the key with the big-endian modulus n, which may have
// leading zeros, and the exponent e. Both must be odd; n must have 1,024 to
// 16,384 bits, and e must be from 3 to 2³¹-1.
//
//ct:public n, e
func NewPublicKey(n []byte, e int) (*PublicKey, error) {
	n = bytes.TrimLeft(n, "\x00")
	var size int64
	if len(n) > 0 {
		// No table, so that loading any two keys of a size leaves the same trace.
		size = 8*int64(len(n)-1) + int64(bignum.Nat{uint(n[0])}.BitLen())
	}
	switch {
	case size < minBits || size > maxBits:
		return nil, fmt.Errorf("rsa: modulus size is out of range: it must be from %d to %d bits, not %d", minBits, maxBits, size)
	case n[len(n)-1]&1 == 0:
		return nil, errEvenModulus
	case e < 3 || e > math.MaxInt32:
		return nil, errExponentRange
	case e&1 == 0:
		return nil, errEvenExponent
	}
	pub := &PublicKey{n: new(bignum.Modulus), e: e, bits: int(size)}
	var space natSpace
	value := bignum.Nat(space[:bignum.Limbs(pub.bits)])
	value.SetBytes(n)
	pub.n.SetFull(value)
	return pub, nil
}

// check refuses a nil or zero key.
func (pub *PublicKey) check() error {
	if pub.BitLen() == 0 {
		return errNoPublicKey
	}
	return nil
}

// N returns the modulus, big-endian and without leading zeros.
func (pub *PublicKey) N() []byte {
	if pub.check() != nil {
		return nil
	}
	return natBytes(pub.n.Nat(), pub.Size())
}

func natBytes(x bignum.Nat, size int) []byte {
	b := make([]byte, size)
	x.FillBytes(b)
	return b
}

// E returns the public exponent.
func (pub *PublicKey) E() int {
	if pub == nil {
		return 0
	}
	return pub.e
}

// BitLen returns the length of the modulus in bits.
func (pub *PublicKey) BitLen() int {
	if pub == nil {
		return 0
	}
	return pub.bits
}

// Size returns the length in bytes of the modulus, and so of every signature
// and ciphertext.
func (pub *PublicKey) Size() int { return (pub.BitLen() + 7) / 8 }

// Equal reports whether x is a *PublicKey of this package with the same modulus,
// exponent and [PSSRestriction]. The zero PublicKey equals nothing.
func (pub *PublicKey) Equal(x crypto.PublicKey) bool {
	other, _ := x.(*PublicKey)
	return pub.check() == nil && other.check() == nil && pub.e == other.e &&
		pub.pssOnly == other.pssOnly && pub.restriction == other.restriction && pub.n.Nat().Equal(other.n.Nat()) == 1
}

// readInput decodes the input of a raw operation into space. Both it and the
// output must be as long as the modulus, and it must be below the modulus.
func (pub *PublicKey) readInput(space *natSpace, out, in []byte) (bignum.Nat, error) {
	if len(in) != pub.Size() || len(out) != pub.Size() {
		return nil, errInputLength
	}
	x := bignum.Nat(space[:pub.n.Limbs()])
	x.SetBytes(in)
	//ct:declassify the verdict on a public input; a padded message is always in range
	if x.Less(pub.n.Nat()) == 0 {
		return nil, errInputRange
	}
	return x, nil
}

// encrypt sets out to in^e mod n: RSAEP and RSAVP1 of RFC 8017, sections 5.1.1
// and 5.2.2. The input may be secret, and may be out. An error leaves out alone.
func (pub *PublicKey) encrypt(out, in []byte) error {
	if err := pub.check(); err != nil {
		return err
	}
	var space natSpace
	x, err := pub.readInput(&space, out, in)
	if err != nil {
		return err
	}
	pub.n.ExpVarTimeExponent(x, x, uint(pub.e))
	x.FillBytes(out)
	return nil
}
