package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// An sse2SHA emits SHA-256 for a 386 without SHA-NI. It is a pair's first block with
// half the registers: SSE2 makes W + K 16 words ahead of the rounds, and of the
// working variables only a and e are out of the frame.
type sse2SHA struct {
	f      *x86.File
	memory operand.Mem // of the variables
}

// The general registers, beside the two cursors.
var (
	roundA              = [2]reg.Register{reg.EAX, reg.EBX} // a and b ^ c, by turns
	roundE              = reg.EDX
	roundSum, roundTerm = reg.RCX, reg.RBP
)

// sse2Kernel emits a twin of sha2Reference.
func sse2Kernel(f *x86.File, name string) {
	f.Func(name, backend.SHA256.Needs(backend.SSE2), sha256.signature())
	input, left := address(f.Param("p").Base()), address(f.Param("p").Len())
	blockSize, scheduled := operand.U32(sha256.blockSize()), 4*(sha256.rounds-16)
	s := sse2SHA{f, f.AllocLocal(8 * 4)}

	f.CMPQ(left, blockSize)
	f.JB(operand.LabelRef("done"))
	f.AlignedLocal(wkCursor.Base, 4*sha256.rounds, 16)
	s.eachVariable(func(h operand.Mem, v reg.Register, _ operand.Op) { f.MOVL(h, v) })

	f.Label("block")
	f.LEAQ(sha256.table(f, 1), kCursor.Base)
	f.MOVQ(input, roundSum)
	s.load(operand.Mem{Base: roundSum}).emit(f, nil)
	f.MOVL(s.variable(1), roundA[1])
	f.XORL(s.variable(2), roundA[1])

	var ahead code
	for i := range 4 {
		ahead = append(ahead, s.next(i)...)
	}
	f.Label("scheduling")
	s.run(16).emit(f, ahead)
	f.ADDQ(blockSize, wkCursor.Base)
	f.ADDQ(blockSize, kCursor.Base)
	f.LEAQ(sha256.table(f, 1).Offset(scheduled), roundSum)
	f.CMPQ(kCursor.Base, roundSum)
	f.JB(operand.LabelRef("scheduling"))

	end := kCursor.Base
	f.LEAQ(wkCursor.Offset(16*4), end)
	f.Label("last")
	s.run(8).emit(f, nil)
	f.ADDQ(operand.U8(8*4), wkCursor.Base)
	f.CMPQ(wkCursor.Base, end)
	f.JB(operand.LabelRef("last"))
	f.SUBQ(operand.U32(4*sha256.rounds), wkCursor.Base)

	s.eachVariable(func(h operand.Mem, v reg.Register, home operand.Op) {
		if home != operand.Op(v) {
			f.MOVL(home, v)
		}
		f.ADDL(h, v)
		f.MOVL(v, h)
	})
	f.ADDQ(blockSize, input)
	f.SUBQ(blockSize, left)
	f.CMPQ(left, blockSize)
	f.JAE(operand.LabelRef("block"))

	f.Comment("Leave neither the hash value nor the message on the stack.")
	f.Zero(reg.X0)
	f.Move(reg.X0, s.variable(0))
	f.Move(reg.X0, s.variable(4))
	for i := range sha256.rounds / 4 {
		f.MOVO(reg.X0, wkCursor.Offset(16*i))
	}
	f.Label("done")
	f.Ret()
}

func (s sse2SHA) variable(i int) operand.Mem { return s.memory.Offset(i & 7 * 4) }

// eachVariable gives each variable, between rounds, the value that set leaves in v.
// It passes that word of the hash value too, and where the variable is.
func (s sse2SHA) eachVariable(set func(h operand.Mem, v reg.Register, home operand.Op)) {
	s.f.Load(s.f.Param("h"), roundTerm)
	for i := range 8 {
		h := operand.Mem{Base: roundTerm, Disp: 4 * i}
		if v, ok := map[int]reg.Register{0: roundA[0], 4: roundE}[i]; ok {
			set(h, v, v)
		} else {
			set(h, roundSum.As32(), s.variable(i))
			s.f.MOVL(roundSum.As32(), s.variable(i))
		}
	}
}

// run returns n rounds (FIPS 180-4, section 6.2.2, step 3), with Ch and Maj as in
// spec.round.
func (s sse2SHA) run(n int) (out code) {
	sum, ch, e := roundSum.As32(), roundTerm.As32(), roundE
	// nested sets sum to the XOR of rotations of x, which takes only one copy.
	nested := func(x reg.Register, by []int) {
		out.add("MOVL", x, sum)
		for i := len(by) - 1; i > 0; i-- {
			out.add("RORL", operand.U8(by[i]-by[i-1]), sum)
			out.add("XORL", x, sum)
		}
		out.add("RORL", operand.U8(by[0]), sum)
	}
	for t := range n {
		v := func(i int) operand.Mem { return s.variable(i - t) }
		a, bc := roundA[t&1], roundA[1-t&1]

		// e becomes T1. It takes one rotation itself, which shortens the chain.
		out.add("MOVL", e, v(4))
		out.add("MOVL", v(5), ch)
		out.add("XORL", v(6), ch)
		out.add("ANDL", e, ch)
		nested(e, sha256.sum1[1:])
		out.add("XORL", v(6), ch)
		out.add("RORL", operand.U8(sha256.sum1[0]), e)
		out.add("ADDL", v(7), ch)
		out.add("XORL", sum, e)
		out.add("ADDL", wkCursor.Offset(4*t), ch)
		out.add("ADDL", ch, e)

		// bc becomes the next a, and a the next b ^ c.
		out.add("MOVL", a, v(0))
		nested(a, sha256.sum0[:])
		out.add("XORL", v(1), a)
		out.add("ANDL", a, bc)
		out.add("XORL", v(1), bc)
		out.add("ADDL", e, bc)
		out.add("ADDL", v(3), e)
		out.add("ADDL", sum, bc)
	}
	return out
}

// The last 16 words of the schedule are a ring of four rows. A skewed row starts one
// word later. Each is made once, to serve as W[t-7] and two rows on as W[t-15].
func (s sse2SHA) row(i int) reg.Register    { return s.f.Vector(16).Reg(i % 4) }
func (s sse2SHA) skewed(i int) reg.Register { return s.f.Vector(16).Reg(4 + i%2) }

var sse2In, sse2Out = reg.X6, reg.X7

// load starts the schedule with a block.
func (s sse2SHA) load(block operand.Mem) (out code) {
	for i := range 4 {
		w := s.row(i)
		out.add("MOVOU", block.Offset(16*i), w)
		out.add("PSHUFLW", swapPairs, w, w)
		out.add("PSHUFHW", swapPairs, w, w)
		out.add("MOVO", w, sse2In)
		out.add("PSLLW", operand.U8(8), w)
		out.add("PSRLW", operand.U8(8), sse2In)
		out.add("POR", sse2In, w)
		s.store(&out, i)
	}
	s.skew(&out, 0)
	s.skew(&out, 1)
	return out
}

func (s sse2SHA) skew(out *code, i int) {
	out.add("MOVO", s.row(i), s.skewed(i))
	out.add("MOVO", s.row(i+1), sse2In)
	out.add("PSRLDQ", operand.U8(4), s.skewed(i))
	out.add("PSLLDQ", operand.U8(12), sse2In)
	out.add("POR", sse2In, s.skewed(i))
}

// store writes row i plus its constants to the frame.
func (s sse2SHA) store(out *code, i int) {
	out.add("MOVO", kCursor.Offset(16*i), sse2Out)
	out.add("PADDL", s.row(i), sse2Out)
	out.add("MOVO", sse2Out, wkCursor.Offset(16*i))
}

// next replaces row i with the row 16 words on (step 1), and stores that.
func (s sse2SHA) next(i int) (out code) {
	w := s.row(i)
	// terms XORs into sse2Out two shifts of x, which it destroys.
	terms := func(shift string, x reg.Register, first, second int) {
		out.add(shift, operand.U8(first), x)
		out.add("PXOR", x, sse2Out)
		out.add(shift, operand.U8(second-first), x)
		out.add("PXOR", x, sse2Out)
	}
	// sigma starts σ0 or σ1 of sse2In with its shifts to the right.
	sigma := func(shift string, by [3]int) {
		out.add("MOVO", sse2In, sse2Out)
		out.add("PSRLL", operand.U8(by[2]), sse2Out)
		terms(shift, sse2In, by[0], by[1])
	}
	out.add("MOVO", s.skewed(i), sse2In)
	sigma("PSRLL", sha256.sigma0)
	terms("PSLLL", s.skewed(i), 32-sha256.sigma0[1], 32-sha256.sigma0[0])
	out.add("PADDL", sse2Out, w)
	s.skew(&out, i+2)
	out.add("PADDL", s.skewed(i), w)

	// σ1 goes by halves, as in addHalfSigma1.
	for half, x := range []reg.Register{s.row(i + 3), w} {
		out.add("PSHUFD", doubleHalf[half], x, sse2In)
		sigma("PSRLQ", sha256.sigma1)
		out.add("PSHUFD", operand.U8(0b10_00_10_00), sse2Out, sse2Out)
		out.add([2]string{"PSRLDQ", "PSLLDQ"}[half], operand.U8(8), sse2Out)
		out.add("PADDL", sse2Out, w)
	}
	s.store(&out, i+4)
	return out
}
