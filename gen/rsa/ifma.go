package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const (
	limbBits     = 52
	vectorBytes  = 80 * 8 // the Go type, whatever part of it is in use
	tableEntries = 32
)

// laneCounts are the numbers of lanes in use for keys of 2,048, 3,072 and 4,096 bits.
var laneCounts = []int{40, 60, 80}

// Every kernel keeps its pointers in these registers.
var (
	result  = operand.Mem{Base: reg.RDI}
	factor  = operand.Mem{Base: reg.RSI}
	modulus = operand.Mem{Base: reg.RDX}
	scaled  = operand.Mem{Base: reg.RBX}
)

// writeIFMA generates the AVX-512 IFMA kernels of
// rsa/internal/bignum/radix52, whose package comment gives the layout and the
// bounds.
func writeIFMA() {
	f := x86.NewFile()
	mulKernel(f)
	squareKernel(f)
	lookupKernel(f)
	f.Write("rsa/internal/bignum/radix52/kernels_amd64.s")
}

// registers returns the number of 512-bit registers that hold so many lanes.
func registers(lanes int) int { return (lanes + 7) / 8 }

// choose emits one body for each value that a public parameter may have. The
// last serves for any other value.
func choose(f *x86.File, parameter string, values []int, body func(value int)) {
	last := len(values) - 1
	for _, value := range values[:last] {
		next := f.NewLabel(fmt.Sprintf("%s_not_%d", parameter, value))
		f.CMPQ(f.Load(f.Param(parameter), reg.RAX), operand.U8(value))
		f.JNE(operand.LabelRef(next))
		body(value)
		f.Label(next)
	}
	body(values[last])
}

// eachShape emits a body, with its set-up and return, for each size and for
// one and two moduli.
func eachShape(f *x86.File, body func(ifmaMultiplier)) {
	f.Load(f.Param("z"), result.Base)
	f.Load(f.Param("m"), modulus.Base)
	f.Load(f.Param("scaled"), scaled.Base)
	choose(f, "ways", []int{2, 1}, func(ways int) {
		choose(f, "lanes", laneCounts, func(lanes int) {
			f.Commentf("%d × %d limbs", ways, lanes/ways)
			body(newIFMAMultiplier(f, lanes, ways))
			f.ClearHigh(32)
			f.KXORW(reg.K2, reg.K2, reg.K2)
			f.Ret()
		})
	})
}

func mulKernel(f *x86.File) {
	f.Func("mulIFMA", backend.RSA.Needs(backend.IFMA), "func(z, x, y, m, scaled *[80]uint64, inverse *[2]uint64, lanes, ways int)")
	eachShape(f, func(p ifmaMultiplier) {
		x := f.Pointer("x", reg.RAX)
		for r, a := range p.row {
			f.Move(x.Offset(64*r), a)
		}
		f.Load(f.Param("y"), factor.Base)
		p.multiply()
	})
}

func squareKernel(f *x86.File) {
	f.Func("squareIFMA", backend.RSA.Needs(backend.IFMA), "func(z, m, scaled *[80]uint64, inverse *[2]uint64, lanes, ways, times int)")
	eachShape(f, func(p ifmaMultiplier) {
		times := f.Load(f.Param("times"), reg.R14)
		for r, s := range p.sum {
			f.Move(result.Offset(64*r), s)
		}
		again := f.NewLabel("square")
		f.Label(again)
		p.square()
		f.DECQ(times)
		f.JNE(operand.LabelRef(again))
	})
}

// lookupKernel reads every entry in full. It masks with a vector, since a load
// under a mask register need not touch memory.
func lookupKernel(f *x86.File) {
	f.Func("lookupIFMA", backend.RSA.Needs(backend.IFMA), "func(z *[80]uint64, table *[2560]uint64, index0, index1 uint64, lanes int)")
	v := f.Vector(64)
	distance, one, keep := v.Reg(13), v.Reg(14), v.Reg(12)
	f.Load(f.Param("z"), result.Base)
	entry := f.Pointer("table", reg.RSI)
	f.VPBROADCASTQ(f.Load(f.Param("index0"), reg.RAX), distance)
	f.VPBROADCASTQ(f.Load(f.Param("index1"), reg.RAX), keep)
	f.VPUNPCKLQDQ(keep, distance, distance)
	f.VPBROADCASTQ(f.Const("one", x86.Words[uint64](1)), one)
	choose(f, "lanes", laneCounts, func(lanes int) {
		for r := range registers(lanes) {
			f.Zero(v.Reg(r))
		}
		f.MOVQ(operand.U32(tableEntries), reg.RCX)
		loop := f.NewLabel("entry")
		f.Label(loop)
		f.VPTESTNMQ(distance, distance, reg.K1)
		f.VPMOVM2Q(reg.K1, keep)
		f.VPSUBQ(one, distance, distance)
		for r := range registers(lanes) {
			f.VPTERNLOGQ(operand.U8(0xf8), entry.Offset(64*r), keep, v.Reg(r)) // |= keep & entry
		}
		f.ADDQ(operand.U32(vectorBytes), entry.Base)
		f.DECQ(reg.RCX)
		f.JNE(operand.LabelRef(loop))
		for r := range registers(lanes) {
			f.Move(v.Reg(r), result.Offset(64*r))
		}
		f.KXORW(reg.K1, reg.K1, reg.K1)
		f.Ret()
	})
}
