package spec

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
)

// Poly1305 is RFC 8439, section 2.5. Its accumulator starts at zero, and its tag is
// the accumulator's least residue plus s, modulo 2^128.

// Poly1305Prime is 2^130 - 5.
var Poly1305Prime = new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 130), big.NewInt(5))

// Poly1305Clamp has the bits of r that clamping keeps, low word first.
var Poly1305Clamp = [2]uint64{0x0ffffffc_0fffffff, 0x0ffffffc_0ffffffc}

// Poly1305Block returns the accumulator after a block of 16 bytes, read as a little-endian number.
func Poly1305Block(accumulator, block, r modpoly.Poly) modpoly.Poly {
	top := modpoly.Const(Poly1305Prime, new(big.Int).Lsh(big.NewInt(1), 128))
	return accumulator.Plus(block).Plus(top).Times(r)
}
