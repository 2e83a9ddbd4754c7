package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// scalar emits the kernel for general registers. They hold three rows of the
// working vector. The third row, which G needs last and finishes with early, waits
// in the frame, and two calls of G run side by side.
func (b blake2) scalar(f *x86.File) {
	rows := [12]reg.GPPhysical{reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14, reg.R15}
	block, spare := reg.RSI, reg.RDI
	third, end := f.AllocLocal(4*b.word), f.AllocLocal(8)
	word := func(r reg.GPPhysical) reg.Register {
		if b.word == 4 {
			return r.As32()
		}
		return r
	}
	v := func(i int) operand.Op {
		switch i / 4 {
		case 2:
			return third.Offset(b.word * (i - 8))
		case 3:
			i -= 4
		}
		return word(rows[i])
	}
	op := func(name string, operands ...operand.Op) { f.Emit(name+b.sized("L", "Q"), operands...) }
	iv := func(i int) operand.Op {
		if b.word == 4 {
			return operand.U32(b.iv(i))
		}
		return operand.U64(b.iv(i))
	}
	state := func(i int) operand.Mem { return operand.Mem{Base: spare, Disp: b.word * i} }

	f.Load(f.Param("p").Base(), block)
	f.Load(f.Param("p").Len(), spare)
	f.ADDQ(block, spare)
	f.MOVQ(spare, end)
	f.Load(f.Param("s"), spare)
	for i := range 8 {
		op("MOV", state(i), v(i))
	}

	f.AlignLoop(32)
	f.Label("block")
	for i := range 4 {
		op("MOV", iv(i), v(12))
		op("MOV", v(12), v(8+i))
	}
	f.Load(f.Param("step"), v(14).(reg.Register))
	op("MOV", state(8), v(12))
	op("MOV", state(9), v(13))
	op("ADD", v(14), v(12))
	op("ADC", operand.U8(0), v(13))
	op("MOV", v(12), state(8))
	op("MOV", v(13), state(9))
	f.Load(f.Param("last"), v(14).(reg.Register))
	for i := range 3 {
		op("MOV", iv(4+i), v(15))
		op("XOR", v(15), v(12+i))
	}
	op("MOV", iv(7), v(15))

	for n, layer := range b.layers() {
		f.Comment(layerName(n))
		for pair := range slices.Chunk(layer[:], 2) {
			var calls [2]code
			for i, g := range pair {
				c := word([2]reg.GPPhysical{spare, reg.RBP}[i])
				op := func(name string, operands ...operand.Op) { calls[i].add(name+b.sized("L", "Q"), operands...) }
				op("MOV", v(g.c), c)
				for half, by := range b.rotations {
					op("ADD", operand.Mem{Base: block, Disp: g.message[half]}, v(g.a))
					op("ADD", v(g.b), v(g.a))
					op("XOR", v(g.a), v(g.d))
					op("ROR", operand.U8(by[0]), v(g.d))
					op("ADD", v(g.d), c)
					op("XOR", c, v(g.b))
					op("ROR", operand.U8(by[1]), v(g.b))
				}
				op("MOV", c, v(g.c))
			}
			calls[0].emit(f, calls[1])
		}
	}

	f.Comment("Fold the working vector into the hash")
	f.Load(f.Param("s"), spare)
	for i := range 8 {
		op("XOR", v(8+i), v(i))
		op("XOR", state(i), v(i))
		op("MOV", v(i), state(i))
	}
	f.ADDQ(operand.U32(16*b.word), block)
	f.CMPQ(block, end)
	f.JCS(operand.LabelRef("block"))

	for i := range 4 {
		op("MOV", operand.U32(0), v(8+i))
	}
	f.Ret()
}
