package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// A sha2Schedule makes the message schedules of two blocks, one in each lane. The
// first vector registers are a ring that holds the last 16 words.
type sha2Schedule struct {
	spec
	f *x86.File
}

// The vector registers after the ring.
var (
	sigmaIn, sigmaOut = reg.Y8, reg.Y9
	terms             = [2]reg.Register{reg.Y10, reg.Y11}
	byteSwapper       = reg.Y12
)

// rowSize is that of a register: a row of the schedule, for both blocks.
const rowSize = 32

// rowWords returns the number of one block's words in a row.
func (s spec) rowWords() int { return 16 / s.wordSize }

// ringRows returns the number of rows that hold 16 words.
func (s spec) ringRows() int { return 16 / s.rowWords() }

// row returns the register of row i.
func (s sha2Schedule) row(i int) reg.Register { return s.f.Vector(rowSize).Reg(i % s.ringRows()) }

// packed returns the name of a vector instruction on words.
func (s spec) packed(name string) string {
	if s.wordSize == 4 {
		return name + "D"
	}
	return name + "Q"
}

// shuffle returns the VPSHUFB control that takes byte i of each lane from byte
// from(i), or clears it if that is negative.
func (s sha2Schedule) shuffle(name string, from func(i int) int) operand.Mem {
	control := make([]byte, rowSize)
	for i := range control {
		control[i] = byte(from(i % 16))
	}
	return s.f.Const(name, control)
}

// next replaces row i with the row 16 words on (FIPS 180-4, sections 6.2.2 and
// 6.4.2, step 1).
func (s sha2Schedule) next(i int) (out code) {
	w, newest, add := s.row(i), s.row(i+s.ringRows()-1), s.packed("VPADD")

	// W[t-15] and W[t-7] start one word into a row.
	middle := i + s.ringRows()/2
	out.add("VPALIGNR", operand.U8(s.wordSize), w, s.row(i+1), sigmaIn)
	out.add("VPALIGNR", operand.U8(s.wordSize), s.row(middle), s.row(middle+1), sigmaOut)
	out.add(add, sigmaOut, w, w)
	s.sigma(&out, sigmaIn, s.sigma0)
	out.add(add, sigmaOut, w, w)

	if s.rowWords() == 2 {
		s.sigma(&out, newest, s.sigma1)
		out.add(add, sigmaOut, w, w)
		return out
	}
	// W[t-2] of the row's upper half is its own lower half.
	s.addHalfSigma1(&out, newest, w, 0)
	s.addHalfSigma1(&out, w, w, 1)
	return out
}

// sigma sets sigmaOut to σ0 or σ1 of x.
func (s sha2Schedule) sigma(out *code, x reg.Register, by [3]int) {
	out.add(s.packed("VPSRL"), operand.U8(by[2]), x, sigmaOut)
	if s.f.HasAVX512() {
		out.add(s.packed("VPROR"), operand.U8(by[0]), x, terms[0])
		out.add(s.packed("VPROR"), operand.U8(by[1]), x, terms[1])
		out.add("VPTERNLOGQ", operand.U8(0x96), terms[0], terms[1], sigmaOut) // XOR of all three
		return
	}
	term := func(name string, by operand.Op) {
		out.add(name, by, x, terms[0])
		out.add("VPXOR", terms[0], sigmaOut, sigmaOut)
	}
	for _, n := range by[:2] {
		if n%8 == 0 {
			term("VPSHUFB", s.shuffle(fmt.Sprintf("rotate%dBy%d", s.wordBits(), n), func(i int) int {
				return i - i%s.wordSize + (i+n/8)%s.wordSize
			}))
			continue
		}
		term(s.packed("VPSRL"), operand.U8(n))
		term(s.packed("VPSLL"), operand.U8(s.wordBits()-n))
	}
}

// doubleHalf has, for each half of a lane, the PSHUFD that doubles the words of the other.
var doubleHalf = [2]operand.U8{0b11_11_10_10, 0b01_01_00_00}

// addHalfSigma1 adds σ1 of two 32-bit words to the given half of each lane of w.
// They come from the other half of x. A word written twice into 64 bits rotates
// by one shift.
func (s sha2Schedule) addHalfSigma1(out *code, x, w reg.Register, half int) {
	out.add("VPSHUFD", doubleHalf[half], x, sigmaIn)
	out.add("VPSRLD", operand.U8(s.sigma1[2]), sigmaIn, sigmaOut)
	for _, n := range s.sigma1[:2] {
		out.add("VPSRLQ", operand.U8(n), sigmaIn, terms[0])
		out.add("VPXOR", terms[0], sigmaOut, sigmaOut)
	}
	out.add("VPSHUFB", s.shuffle(fmt.Sprint("evenWordsToHalf", half), func(i int) int {
		if i/8 != half {
			return -1
		}
		return i%8/4*8 + i%4
	}), sigmaOut, sigmaOut)
	out.add("VPADDD", sigmaOut, w, w)
}

// store writes row i plus its constants to row i of wk.
func (s sha2Schedule) store(i int, k, wk operand.Mem) (out code) {
	out.add(s.packed("VPADD"), k.Offset(i*rowSize), s.row(i), sigmaOut)
	out.add("VMOVDQA", sigmaOut, wk.Offset(i*rowSize))
	return out
}
