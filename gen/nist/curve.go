package main

import (
	"crypto/elliptic"
	"fmt"
	"math/big"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/limbgo"
)

// A curve is y² = x³ - 3x + b over a field, with the shape of its tables.
type curve struct {
	fieldspec.Field
	params *elliptic.CurveParams // the constants of SP 800-186, section 3.2.1

	Window     int // bits in a digit of ScalarMult
	BaseWindow int // bits in a digit of ScalarBaseMult
	Passes     int // digits that share a row of the base table
	NAFWidth   int // of the variable point's scalar in a double multiplication
}

var curves = []curve{
	{fieldspec.ByName("p224"), elliptic.P224().Params(), 5, 6, 1, 5},
	{fieldspec.ByName("p256"), elliptic.P256().Params(), 5, 6, 1, 5},
	{fieldspec.ByName("p384"), elliptic.P384().Params(), 5, 6, 2, 5},
	{fieldspec.ByName("p521"), elliptic.P521().Params(), 5, 6, 3, 6},
}

func (c curve) dir() string { return "curves/internal/" + c.Name + "/" }

// Title is the curve's name in the standard, and Type that of its public point.
func (c curve) Title() string { return c.params.Name }
func (c curve) Type() string  { return strings.ToUpper(c.Name) + "Point" }

// Compressed and Uncompressed are the lengths of a point's encodings.
func (c curve) Compressed() int   { return 1 + c.Bytes }
func (c curve) Uncompressed() int { return 1 + 2*c.Bytes }

// Saturated reports whether kernels hold a coordinate in other limbs than the
// field's Element does.
func (c curve) Saturated() bool { return c.Kind == fieldspec.Solinas }

// Gap returns p - n as a list of big-endian bytes.
func (c curve) Gap() string {
	var list strings.Builder
	for i, b := range new(big.Int).Sub(c.Modulus, c.params.N).FillBytes(make([]byte, c.Bytes)) {
		if i%16 == 0 {
			list.WriteString("\n")
		}
		fmt.Fprintf(&list, "0x%02x, ", b)
	}
	return list.String() + "\n"
}

// A layout is a curve on limbs of one size.
type layout struct {
	curve
	Word int
}

// Constraint selects the targets on which the field uses this layout.
func (l layout) Constraint() string { return limbgo.Constraint(l.Word) }

// B, Gx, Gy and Order are constants in the limbs of an Element.
func (l layout) B() string     { return l.constant(l.params.B) }
func (l layout) Gx() string    { return l.constant(l.params.Gx) }
func (l layout) Gy() string    { return l.constant(l.params.Gy) }
func (l layout) Order() string { return l.constant(l.params.N) }

func (l layout) constant(x *big.Int) string { return "\n" + l.lines(l.element(x)) }

// element returns the limbs of the Element that holds x.
func (l layout) element(x *big.Int) []uint64 {
	if l.Kind == fieldspec.Montgomery {
		x = new(big.Int).Mul(x, l.R(l.Word))
		x.Mod(x, l.Modulus)
	}
	return l.Split(l.Word, x)
}

// lines lists words in as few lines of even length as stay readable.
func (l layout) lines(words []uint64) string {
	most := 320 / l.Word
	count := (len(words) + most - 1) / most
	each := (len(words) + count - 1) / count
	var list strings.Builder
	for i, w := range words {
		fmt.Fprintf(&list, "0x%0*x,", l.Word/4, w)
		if (i+1)%each == 0 || i == len(words)-1 {
			list.WriteString("\n")
		}
	}
	return list.String()
}
