package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// This file emits Poly1305's block step in general-purpose registers, for
// kernels that run it alone or between vector instructions.
//
// The arithmetic and its bounds are those of blocks64 in internal/poly: H[2]
// may be up to 7 before a step, and is at most 4 after it.

// The offsets of h and r in internal/poly's State.
const (
	offsetH = 0
	offsetR = 24
)

// polyScalar places the step's variables. All are 64 bits wide and distinct, and
// none is AX or DX, which the step destroys along with T and the flags. It
// multiplies with MULX in a function that has BMI2, and with MUL otherwise.
type polyScalar struct {
	*x86.File
	H [3]reg.Register // the accumulator
	T [3]reg.Register // scratch

	// R0 and R1 are the words of r, and F1 is 5·r1/4. Each is a register or
	// memory.
	R0, R1, F1 operand.Op
}

// Load fills H, R0, R1 and F1 from the State at the given address.
func (s polyScalar) Load(state operand.Mem) {
	for i, h := range s.H {
		s.MOVQ(state.Offset(offsetH+8*i), h)
	}
	s.MOVQ(state.Offset(offsetR), reg.RAX)
	s.MOVQ(state.Offset(offsetR+8), reg.RDX)
	s.SetKey()
}

// SetKey fills R0, R1 and F1 from the clamped words of r in AX and DX.
func (s polyScalar) SetKey() {
	s.MOVQ(reg.RAX, s.R0)
	s.MOVQ(reg.RDX, s.R1)
	s.SHRQ(operand.U8(2), reg.RDX)
	s.LEAQ(times5(reg.RDX), reg.RDX)
	s.MOVQ(reg.RDX, s.F1)
}

// Store writes H back to the State at the given address.
func (s polyScalar) Store(state operand.Mem) {
	for i, h := range s.H {
		s.MOVQ(h, state.Offset(offsetH+8*i))
	}
}

// A slice emits a few instructions. No flag is live between two slices, so
// anything that spares the step's registers may go there.
type slice func()

// emit emits slices back to back.
func emit(slices []slice) {
	for _, slice := range slices {
		slice()
	}
}

// Block returns the slices of h = (h + block + 2^128)·r. Only the first reads
// the block.
func (s polyScalar) Block(block operand.Mem) []slice {
	return append([]slice{s.Add(block, block.Offset(8))}, s.Multiply()...)
}

// Add returns the slice of h += lo + hi·2^64 + 2^128.
func (s polyScalar) Add(lo, hi operand.Op) slice {
	return func() {
		s.ADDQ(lo, s.H[0])
		s.ADCQ(hi, s.H[1])
		s.ADCQ(operand.U8(1), s.H[2])
	}
}

// Multiply returns the slices of h *= r, for H[2] ≤ 9.
func (s polyScalar) Multiply() []slice {
	if s.Features.Contains(cpu.BMI2) {
		return append(s.productMULX(), s.topWord, s.carry)
	}
	return append(s.productMUL(), s.topWord, s.carry)
}

// productMULX leaves the products of h0 and h1 as d0 in H[0] and T[0], and d1
// in H[1] and T[2].
func (s polyScalar) productMULX() []slice {
	h0, h1 := s.H[0], s.H[1]
	d0hi, d1lo, d1hi := s.T[0], s.T[1], s.T[2]
	ax, dx := reg.RAX, reg.RDX
	return []slice{
		func() {
			s.MOVQ(h0, dx)
			s.MULXQ(s.R1, d1lo, d1hi) // d1 = h0·r1
			s.MULXQ(s.R0, h0, d0hi)   // d0 = h0·r0
		},
		func() {
			s.MOVQ(h1, dx)
			s.MULXQ(s.F1, ax, h1)
			s.ADDQ(ax, h0) // d0 += h1·f1
			s.ADCQ(h1, d0hi)
		},
		func() {
			s.MULXQ(s.R0, h1, ax)
			s.ADDQ(d1lo, h1) // d1 += h1·r0
			s.ADCQ(ax, d1hi)
		},
	}
}

// productMUL is productMULX for any amd64 processor.
func (s polyScalar) productMUL() []slice {
	h0, h1 := s.H[0], s.H[1]
	d0hi, d1lo, d1hi := s.T[0], s.T[1], s.T[2]
	ax, dx := reg.RAX, reg.RDX
	multiply := func(a, b operand.Op) {
		s.MOVQ(a, ax)
		s.MULQ(b)
	}
	return []slice{
		func() {
			multiply(s.R1, h0)
			s.MOVQ(ax, d1lo) // d1 = h0·r1
			s.MOVQ(dx, d1hi)
		},
		func() {
			multiply(s.R0, h0)
			s.MOVQ(ax, h0) // d0 = h0·r0
			s.MOVQ(dx, d0hi)
		},
		func() {
			multiply(s.F1, h1)
			s.ADDQ(ax, h0) // d0 += h1·f1
			s.ADCQ(dx, d0hi)
		},
		func() {
			multiply(s.R0, h1)
			s.ADDQ(ax, d1lo) // d1 += h1·r0
			s.ADCQ(dx, d1hi)
			s.MOVQ(d1lo, h1)
		},
	}
}

// topWord adds h2's two products to the high words of d0 and d1.
func (s polyScalar) topWord() {
	h2, d0hi, d1hi := s.H[2], s.T[0], s.T[2]
	s.MOVQ(h2, reg.RAX)
	s.IMULQ(s.R0, h2)
	s.IMULQ(s.F1, reg.RAX)
	s.ADDQ(d1hi, h2)
	s.ADDQ(reg.RAX, d0hi)
}

// carry adds up the columns, and brings what lies above bit 130 back to the
// bottom, times 5.
func (s polyScalar) carry() {
	h2, d0hi := s.H[2], s.T[0]
	s.MOVQ(h2, reg.RAX)
	s.MOVQ(h2, reg.RDX)
	s.SHRQ(operand.U8(2), reg.RAX)
	s.ANDQ(operand.I8(-4), reg.RDX)
	s.ANDQ(operand.U8(3), h2)
	s.ADDQ(reg.RDX, reg.RAX)
	s.ADDQ(reg.RAX, s.H[0])
	s.ADCQ(d0hi, s.H[1])
	s.ADCQ(operand.U8(0), h2)
}

// fold reduces h to h[2] ≤ 4, given h[2] < 12·2^60. It destroys t.
func fold(f *x86.File, h [3]reg.Register, t reg.Register) {
	f.MOVQ(h[2], t)
	f.SHRQ(operand.U8(2), t)
	f.ANDQ(operand.U8(3), h[2])
	f.LEAQ(times5(t), t)
	f.ADDQ(t, h[0])
	f.ADCQ(operand.U8(0), h[1])
	f.ADCQ(operand.U8(0), h[2])
}

// Finish leaves the tag in H[0] and H[1], given H[2] ≤ 4 and the words of s.
func (s polyScalar) Finish(s0, s1 operand.Op) {
	h0, h1, h2 := s.H[0], s.H[1], s.H[2]
	s.Comment("h < 2p, and h ≥ p exactly when h + 5 reaches 2^130.")
	s.MOVQ(h0, reg.RAX)
	s.MOVQ(h1, reg.RDX)
	s.ADDQ(operand.U8(5), reg.RAX)
	s.ADCQ(operand.U8(0), reg.RDX)
	s.ADCQ(operand.U8(0), h2)
	s.SHRQ(operand.U8(2), h2)
	s.CMOVQNE(reg.RAX, h0)
	s.CMOVQNE(reg.RDX, h1)
	s.ADDQ(s0, h0)
	s.ADCQ(s1, h1)
}

func times5(r reg.Register) operand.Mem { return operand.Mem{Base: r, Index: r, Scale: 4} }
