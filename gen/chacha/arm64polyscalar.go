package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

// armScalar is polyScalar for arm64. Its steps destroy T and the flags.
type armScalar struct {
	*a64.File
	H          [3]a64.R // the accumulator
	T          [4]a64.R // scratch
	R0, R1, F1 a64.R    // the words of r, and 5·r1/4
}

// newARMScalar places the step's variables in the first ten of the registers.
func newARMScalar(f *a64.File, r []a64.R) armScalar {
	return armScalar{File: f, H: [3]a64.R(r), T: [4]a64.R(r[3:]), R0: r[7], R1: r[8], F1: r[9]}
}

// Load fills H, R0, R1 and F1 from the State at the given address.
func (s armScalar) Load(state a64.R) {
	s.Op("LDP", state.At(offsetH), a64.Pair(s.H[0], s.H[1]))
	s.Op("MOVD", state.At(offsetH+16), s.H[2])
	s.Op("LDP", state.At(offsetR), a64.Pair(s.R0, s.R1))
	s.SetKey()
}

// SetKey fills F1 from R1.
func (s armScalar) SetKey() { s.Op("ADD", s.R1.LSR(2), s.R1, s.F1) }

// Store writes H back to the State at the given address.
func (s armScalar) Store(state a64.R) {
	s.Op("STP", a64.Pair(s.H[0], s.H[1]), state.At(offsetH))
	s.Op("MOVD", s.H[2], state.At(offsetH+16))
}

// Block absorbs the block at cursor, and moves cursor past it.
func (s armScalar) Block(cursor a64.R) {
	s.Op("LDP.P", cursor.At(16), a64.Pair(s.T[0], s.T[1]))
	s.Absorb(s.T[0], s.T[1])
}

// Blocks absorbs the whole blocks among the count bytes at cursor, and moves
// past them. It leaves the number of other bytes in count's low four bits.
func (s armScalar) Blocks(cursor, count a64.R) {
	loop, test := s.NewLabel("block"), s.NewLabel("anyBlock")
	s.Op("B", test)
	s.Place(loop)
	s.Block(cursor)
	s.Place(test)
	s.Op("SUBS", a64.Imm(16), count)
	s.Op("BHS", loop)
}

// Absorb is h = (h + lo + hi·2^64 + 2^128)·r.
func (s armScalar) Absorb(lo, hi a64.R) {
	s.Op("ADD", a64.Imm(1), s.H[2])
	s.add(lo, hi)
	s.Multiply()
}

// add is h += lo + hi·2^64.
func (s armScalar) add(lo, hi a64.R) {
	s.Op("ADDS", lo, s.H[0])
	s.Op("ADCS", hi, s.H[1])
	s.Op("ADC", a64.ZR, s.H[2])
}

// Multiply is h *= r, for H[2] ≤ 9.
func (s armScalar) Multiply() {
	h0, h1, h2 := s.H[0], s.H[1], s.H[2]
	d0lo, d0hi, d1lo, d1hi := s.T[0], s.T[1], s.T[2], s.T[3]
	multiply := func(x, y, lo, hi a64.R) {
		s.Op("MUL", x, y, lo)
		s.Op("UMULH", x, y, hi)
	}
	accumulate := func(y, lo, hi a64.R) { // h1·y, by way of h0 and h2, which are spent
		multiply(h1, y, h0, h2)
		s.Op("ADDS", h0, lo)
		s.Op("ADC", h2, hi)
	}
	multiply(h0, s.R1, d1lo, d1hi)
	multiply(h0, s.R0, d0lo, d0hi)
	s.Op("MADD", h2, d0hi, s.F1, d0hi)
	s.Op("MADD", h2, d1hi, s.R0, d1hi)
	accumulate(s.R0, d1lo, d1hi)
	accumulate(s.F1, d0lo, d0hi)

	s.split(d1hi, h0)
	s.Op("ADDS", d0lo, h0)
	s.Op("ADCS", d0hi, d1lo, h1)
	s.Op("ADC", a64.ZR, h2)
}

// split keeps the low two bits of a top word in H[2], and sets wrapped to five
// times the rest, which 2^130 ≡ 5 brings back to the bottom.
func (s armScalar) split(top, wrapped a64.R) {
	s.Op("AND", a64.Imm(-4), top, wrapped)
	s.Op("ADD", top.LSR(2), wrapped, wrapped)
	s.Op("AND", a64.Imm(3), top, s.H[2])
}

// fold reduces h to H[2] ≤ 4, given H[2] < 12·2^60.
func (s armScalar) Fold() {
	s.split(s.H[2], s.T[0])
	s.add(s.T[0], a64.ZR)
}

// Finish leaves the tag in H[0] and H[1], given H[2] ≤ 4 and the words of s.
func (s armScalar) Finish(s0, s1 a64.R) {
	s.Comment("h < 2p, and h ≥ p exactly when h + 5 reaches 2^130.")
	s.Op("ADDS", a64.Imm(5), s.H[0], s.T[0])
	s.Op("ADCS", a64.ZR, s.H[1], s.T[1])
	s.Op("ADC", a64.ZR, s.H[2])
	s.Op("CMP", a64.Imm(4), s.H[2])
	s.Op("CSEL", a64.CS, s.T[0], s.H[0], s.H[0])
	s.Op("CSEL", a64.CS, s.T[1], s.H[1], s.H[1])
	s.Op("ADDS", s0, s.H[0])
	s.Op("ADC", s1, s.H[1])
}
