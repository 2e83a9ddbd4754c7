// Package fieldspec is the table of prime fields from which the field code
// is generated. The prover does not read it: its package spec has moduli and
// layouts of its own, so a new prime needs an entry there too.
package fieldspec

import (
	"fmt"
	"math/big"
)

// Kind is how elements are held in limbs.
type Kind int

const (
	// Montgomery holds x as x·R mod p in full words, always below p.
	Montgomery Kind = iota
	// Solinas holds x in limbs with spare bits, for p = 2^k - c with c small.
	Solinas
)

// Field describes one prime field. Methods that take a word size accept 32
// or 64.
type Field struct {
	Name        string // the package's name
	Description string // completes "arithmetic in ..."
	Formula     string // the modulus as its standard writes it, or in hex
	Modulus     *big.Int
	Kind        Kind
	Limbs64     int
	Limbs32     int
	Bytes       int  // length of an encoded element
	BigEndian   bool // of the standard's encoding; limb code is always little-endian
	Scalar      bool // the modulus is a group's order, not a coordinate field's
}

// All lists the fields.
var All = []Field{
	{
		Name: "p224", Description: "the coordinate field of NIST P-224",
		Formula: "2^224 - 2^96 + 1",
		Modulus: hex("ffffffffffffffffffffffffffffffff000000000000000000000001"),
		Limbs64: 4, Limbs32: 7, Bytes: 28, BigEndian: true,
	},
	{
		Name: "p256", Description: "the coordinate field of NIST P-256",
		Formula: "2^256 - 2^224 + 2^192 + 2^96 - 1",
		Modulus: hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
		Limbs64: 4, Limbs32: 8, Bytes: 32, BigEndian: true,
	},
	{
		Name: "p384", Description: "the coordinate field of NIST P-384",
		Formula: "2^384 - 2^128 - 2^96 + 2^32 - 1",
		Modulus: hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff"),
		Limbs64: 6, Limbs32: 12, Bytes: 48, BigEndian: true,
	},
	{
		Name: "p521", Description: "the coordinate field of NIST P-521",
		Formula: "2^521 - 1",
		Modulus: belowPower(521, 1), Kind: Solinas,
		Limbs64: 9, Limbs32: 19, Bytes: 66, BigEndian: true,
	},
	{
		Name: "f25519", Description: "the coordinate field of Curve25519 and edwards25519",
		Formula: "2^255 - 19",
		Modulus: belowPower(255, 19), Kind: Solinas,
		Limbs64: 5, Limbs32: 10, Bytes: 32,
	},
	{
		Name: "p224scalar", Description: "the scalar field of NIST P-224",
		Formula: "2^224 - 0xe95d1f470fc1ec22d6baa3a3d5c3",
		Modulus: hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d"),
		Limbs64: 4, Limbs32: 7, Bytes: 28, BigEndian: true, Scalar: true,
	},
	{
		Name: "p256scalar", Description: "the scalar field of NIST P-256",
		Formula: "2^256 - 2^224 + 2^192 - 0x4319055258e8617b0c46353d039cdaaf",
		Modulus: hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
		Limbs64: 4, Limbs32: 8, Bytes: 32, BigEndian: true, Scalar: true,
	},
	{
		Name: "p384scalar", Description: "the scalar field of NIST P-384",
		Formula: "2^384 - 0x389cb27e0bc8d220a7e5f24db74f58851313e695333ad68d",
		Modulus: hex("ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973"),
		Limbs64: 6, Limbs32: 12, Bytes: 48, BigEndian: true, Scalar: true,
	},
	{
		Name: "p521scalar", Description: "the scalar field of NIST P-521",
		Formula: "2^521 - 0x5ae79787c40d069948033feb708f65a2fc44a36477663b851449048e16ec79bf7",
		Modulus: hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409"),
		Limbs64: 9, Limbs32: 17, Bytes: 66, BigEndian: true, Scalar: true,
	},
	{
		Name: "f25519scalar", Description: "the scalar field of Curve25519 and edwards25519",
		Formula: "2^252 + 27742317777372353535851937790883648493",
		Modulus: hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"),
		Limbs64: 4, Limbs32: 8, Bytes: 32, Scalar: true,
	},
}

// ByName returns the field of that name, and panics if there is none.
func ByName(name string) Field {
	for _, f := range All {
		if f.Name == name {
			return f
		}
	}
	panic(fmt.Sprintf("fieldspec: no field %q", name))
}

// Bits returns the length of the modulus.
func (f Field) Bits() int { return f.Modulus.BitLen() }

// Limbs returns the number of limbs in an element.
func (f Field) Limbs(word int) int {
	if word == 32 {
		return f.Limbs32
	}
	return f.Limbs64
}

// Offset returns the base-2 logarithm of the weight of limb i, which may be
// beyond the last limb.
func (f Field) Offset(word, i int) int {
	if f.Kind == Montgomery {
		return word * i
	}
	n := f.Limbs(word)
	return (f.Bits()*i + n - 1) / n
}

// Width returns the number of bits between limb i and the next.
func (f Field) Width(word, i int) int { return f.Offset(word, i+1) - f.Offset(word, i) }

// Split returns the limbs of x, least significant first.
func (f Field) Split(word int, x *big.Int) []uint64 {
	limbs := make([]uint64, f.Limbs(word))
	for i := range limbs {
		l := new(big.Int).Rsh(x, uint(f.Offset(word, i)))
		limbs[i] = l.Mod(l, power(f.Width(word, i))).Uint64()
	}
	return limbs
}

// R returns a Montgomery field's radix, 2^(word·limbs).
func (f Field) R(word int) *big.Int { return power(word * f.Limbs(word)) }

// NegInverse returns -1/p modulo 2^word.
func (f Field) NegInverse(word int) uint64 {
	inv := new(big.Int).ModInverse(f.Modulus, power(word))
	return inv.Sub(power(word), inv).Uint64()
}

// C returns 2^Bits - p, the c of a Solinas field.
func (f Field) C() uint64 { return new(big.Int).Sub(power(f.Bits()), f.Modulus).Uint64() }

// Tight returns the largest value of limb i of a Solinas field's tight element.
func (f Field) Tight(word, i int) uint64 { return 1 << f.Width(word, i) }

// Loose returns the largest value of limb i of a Solinas field's loose element.
func (f Field) Loose(word, i int) uint64 { return 3 * f.Tight(word, i) }

func power(k int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(k)) }

func belowPower(k int, c int64) *big.Int { return new(big.Int).Sub(power(k), big.NewInt(c)) }

func hex(s string) *big.Int {
	x, ok := new(big.Int).SetString(s, 16)
	if !ok {
		panic("fieldspec: bad constant " + s)
	}
	return x
}
