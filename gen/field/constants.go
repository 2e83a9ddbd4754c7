package main

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/limbgo"
)

var one = big.NewInt(1)

// A field derives the constants that the templates ask for.
type field struct{ fieldspec.Field }

// Montgomery reports whether elements are held in Montgomery form.
func (f field) Montgomery() bool { return f.Kind == fieldspec.Montgomery }

// Order names the byte order of the encoding.
func (f field) Order() string {
	if f.BigEndian {
		return "big-endian"
	}
	return "little-endian"
}

// ModulusDigits lists p in little-endian digits of the given number of bits.
func (f field) ModulusDigits(bits int) string {
	var digits []uint64
	for x := new(big.Int).Set(f.Modulus); x.Sign() > 0; x.Rsh(x, uint(bits)) {
		digits = append(digits, new(big.Int).Mod(x, power(bits)).Uint64())
	}
	return list(digits, bits)
}

// TwoAdicity returns the s of p - 1 = q·2^s, with q odd.
func (f field) TwoAdicity() int {
	return int(new(big.Int).Sub(f.Modulus, one).TrailingZeroBits())
}

// odd returns the q of p - 1 = q·2^s.
func (f field) odd() *big.Int { return new(big.Int).Rsh(f.Modulus, uint(f.TwoAdicity())) }

// NonSquare returns the least positive integer that is not a square.
func (f field) NonSquare() *big.Int {
	n := big.NewInt(2)
	for big.Jacobi(n, f.Modulus) != -1 {
		n.Add(n, one)
	}
	return n
}

// SqrtChain returns the code of the square root's exponentiation: to
// (p + 1)/4 if that is whole, and otherwise to (q - 1)/2.
func (f field) SqrtChain() string {
	e := new(big.Int).Rsh(f.odd(), 1)
	if f.TwoAdicity() == 1 {
		e.Add(e, one)
	}
	return chain(e)
}

// A layout is a field in words of one size.
type layout struct {
	field
	Word int
}

// Constraint returns the build constraint of the layout's targets.
func (l layout) Constraint() string { return limbgo.Constraint(l.Word) }

// One lists the limbs of 1.
func (l layout) One() string { return l.limbs(one) }

// RSquared returns the limbs of R, in Montgomery form.
func (l layout) RSquared() string { return l.limbs(l.R(l.Word)) }

// RCubed returns the limbs of R², in Montgomery form.
func (l layout) RCubed() string { return l.limbs(new(big.Int).Mul(l.R(l.Word), l.R(l.Word))) }

// Radix lists the limbs of the base in which SetWideBytes reads.
func (l layout) Radix() string { return l.limbs(power(8 * (l.Bytes - 1))) }

// Roots lists the limbs of g^(2^i) for i below s, where g has order 2^s.
func (l layout) Roots() []string {
	g := new(big.Int).Exp(l.NonSquare(), l.odd(), l.Modulus)
	var roots []string
	for range l.TwoAdicity() {
		roots = append(roots, l.limbs(g))
		g.Mul(g, g).Mod(g, l.Modulus)
	}
	return roots
}

func (l layout) limbs(x *big.Int) string {
	if l.Montgomery() {
		x = new(big.Int).Mul(x, l.R(l.Word))
		x.Mod(x, l.Modulus)
	}
	return list(l.Split(l.Word, x), l.Word)
}

// list formats the inside of an array literal, on one line if it is short.
func list(values []uint64, bits int) string {
	perLine := min(256/bits, 16)
	var s strings.Builder
	for i, v := range values {
		if len(values) > perLine && i%perLine == 0 {
			s.WriteString("\n")
		}
		fmt.Fprintf(&s, "0x%0*x,", bits/4, v)
	}
	if len(values) > perLine {
		s.WriteString("\n")
	}
	return s.String()
}

func power(k int) *big.Int { return new(big.Int).Lsh(one, uint(k)) }
