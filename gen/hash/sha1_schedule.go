package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// sha1Constants are those of section 4.2.1, by stage.
var sha1Constants = []uint32{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6}

// The numbers of the vector registers.
const (
	ringSize  = 8 // the latest groups, from register 0
	constant0 = 8 // and the next three
	byteSwap  = 12
	scratch0  = 13 // and the next
)

// second points at the second block of a pair, as input does at the first.
var second = reg.R12

// A sha1Schedule emits step 1 for two blocks, one in each 128-bit lane, and leaves
// K + W in the frame for the rounds.
type sha1Schedule struct {
	x86.Vector
	table operand.Mem
}

// newSHA1Schedule reserves the table and loads the constants.
func newSHA1Schedule(f *x86.File) sha1Schedule {
	v := f.Vector(32)
	s := sha1Schedule{v, f.AlignedLocal(reg.R13, groups*v.Bytes, v.Bytes)}
	k := s.Const("k", x86.Words(sha1Constants...))
	for i := range sha1Constants {
		s.VPBROADCASTD(k.Offset(4*i), s.Reg(constant0+i))
	}
	s.BroadcastLane(s.Const("byteSwap", []byte{3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12}), s.Reg(byteSwap))
	return s
}

// word addresses K + W[t] of block 0 or 1.
func (s sha1Schedule) word(block, t int) operand.Mem {
	return s.table.Offset(t/4*s.Bytes + 16*block + t%4*4)
}

func (s sha1Schedule) group(g int) reg.Register { return s.Reg(g % ringSize) }

// store adds the constant to group g and puts the sum in the table.
func (s sha1Schedule) store(g int) {
	s.VPADDD(s.Reg(constant0+g/perStage), s.group(g), s.Reg(scratch0))
	s.Move(s.Reg(scratch0), s.word(0, 4*g))
}

// findSecond sets second. Where the input has no such block, the first fills
// both lanes.
func (s sha1Schedule) findSecond() {
	s.LEAQ(operand.Mem{Base: input, Disp: sha1BlockSize}, second)
	s.CMPQ(left, operand.U8(sha1BlockSize))
	s.CMOVQLS(input, second)
}

// steps returns the code that computes and stores a range of groups, in small
// pieces for the caller to spread among rounds.
func (s sha1Schedule) steps(from, to int) []func() {
	var steps []func()
	for g := from; g < to; g++ {
		if g < 4 {
			steps = append(steps, s.load(g)...)
		} else {
			steps = append(steps, s.expand(g)...)
		}
		steps = append(steps, func() { s.store(g) })
	}
	return steps
}

// step defers one instruction.
func (s sha1Schedule) step(name string, operands ...operand.Op) func() {
	return func() { s.Emit(name, operands...) }
}

// load returns the steps that read group g < 4 of the two blocks.
func (s sha1Schedule) load(g int) []func() {
	w := s.group(g)
	return []func(){
		s.step("VMOVDQU", operand.Mem{Base: input, Disp: 16 * g}, s.File.Vector(16).As(w)),
		s.step("VINSERTI128", operand.U8(1), operand.Mem{Base: second, Disp: 16 * g}, w, w),
		s.step("VPSHUFB", s.Reg(byteSwap), w, w),
	}
}

// expand returns the steps that compute group g ≥ 4.
func (s sha1Schedule) expand(g int) []func() {
	w, x, y := s.group(g), s.Reg(scratch0), s.Reg(scratch0+1)
	back := func(words int) reg.Register { return s.group(g - words/4) }
	rotate := func(n int, r reg.Register) []func() {
		return []func(){
			s.step("VPSRLD", operand.U8(32-n), r, x),
			s.step("VPSLLD", operand.U8(n), r, r),
			s.step("VPOR", x, r, r),
		}
	}

	if g >= ringSize {
		// The recurrence, applied to each of its own terms, gives one in which
		// no word depends on its own group:
		// W[t] = (W[t-6] ^ W[t-16] ^ W[t-28] ^ W[t-32]) <<< 2.
		return slices.Concat([]func(){
			s.step("VPXOR", back(28), back(32), w),
			s.step("VPXOR", back(16), w, w),
			s.step("VPALIGNR", operand.U8(8), back(8), back(4), x),
			s.step("VPXOR", x, w, w),
		}, rotate(2, w))
	}
	// W[t] = (W[t-3] ^ W[t-8] ^ W[t-14] ^ W[t-16]) <<< 1. The last word's
	// W[t-3] is the group's first, so that term is rotated apart and added late.
	return slices.Concat([]func(){
		s.step("VPALIGNR", operand.U8(8), back(16), back(12), w),
		s.step("VPXOR", back(16), w, w),
		s.step("VPXOR", back(8), w, w),
		s.step("VPSRLDQ", operand.U8(4), back(4), x),
		s.step("VPXOR", x, w, w),
		s.step("VPSLLDQ", operand.U8(12), w, y),
	}, rotate(1, w), rotate(2, y), []func(){s.step("VPXOR", y, w, w)})
}
