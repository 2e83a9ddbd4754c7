package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The general registers of the rounds. Reaching a global may destroy R15, so it
// holds nothing from one round to the next.
var (
	variables = [8]reg.GPPhysical{reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.R8, reg.R9, reg.R10, reg.R11}
	carried   = [2]reg.GPPhysical{reg.R12, reg.R13} // b ^ c, in each by turns
	scratch   = [2]reg.GPPhysical{reg.R14, reg.R15}
)

// word returns the part of r that holds a word.
func (s spec) word(r reg.GPPhysical) reg.Register {
	if s.wordSize == 4 {
		return r.As32()
	}
	return r
}

// scalar returns the name of a general instruction on words.
func (s spec) scalar(name string) string {
	if s.wordSize == 4 {
		return name + "L"
	}
	return name + "Q"
}

// startRounds prepares for round 0, once the variables are set.
func (s spec) startRounds() (out code) {
	out.add(s.scalar("MOV"), s.word(variables[1]), s.word(carried[0]))
	out.add(s.scalar("XOR"), s.word(variables[2]), s.word(carried[0]))
	return out
}

// round returns round t (FIPS 180-4, sections 6.2.2 and 6.4.2, step 3), given
// W + K. The variables are renamed instead of moved, and are back in their
// places after eight rounds.
func (s spec) round(t int, wk operand.Mem) (out code) {
	v := func(i int) reg.Register { return s.word(variables[(i-t)&7]) }
	a, b, d, e, f, g, h := v(0), v(1), v(3), v(4), v(5), v(6), v(7)
	bc, ab := s.word(carried[t&1]), s.word(carried[1-t&1])
	sum, tmp, ch := s.word(scratch[0]), s.word(scratch[1]), ab
	op := func(name string, operands ...operand.Op) { out.add(s.scalar(name), operands...) }
	// bigSigma leaves Σ0 or Σ1 as sum ^ tmp. That XOR comes a little later, when
	// its operands are ready.
	bigSigma := func(x reg.Register, by [3]int) {
		op("RORX", operand.U8(by[0]), x, sum)
		op("RORX", operand.U8(by[1]), x, tmp)
		op("XOR", tmp, sum)
		op("RORX", operand.U8(by[2]), x, tmp)
	}

	// h becomes T1, with Ch(e, f, g) = (f ^ g) & e ^ g.
	op("MOV", f, ch)
	op("ADD", wk, h)
	op("XOR", g, ch)
	op("AND", e, ch)
	bigSigma(e, s.sum1)
	op("XOR", g, ch)
	op("XOR", tmp, sum)
	op("ADD", ch, h)
	op("ADD", sum, h)
	op("ADD", h, d)

	// h becomes T1 + T2, with Maj(a, b, c) = (a ^ b) & (b ^ c) ^ b. This round's
	// a ^ b is the next one's b ^ c.
	op("MOV", a, ab)
	op("XOR", b, ab)
	bigSigma(a, s.sum0)
	op("AND", ab, bc)
	op("XOR", b, bc)
	op("XOR", tmp, sum)
	op("ADD", bc, h)
	op("ADD", sum, h)
	return out
}
