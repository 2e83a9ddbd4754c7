package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

const scanSignature = "func(out, table []uint64, digit uint64)"

// writeScans writes the kernels of internal/scan.
func writeScans() {
	f := x86.NewFile()
	scanKernel(f.Vector(64), "selectAVX512", backend.TableScan.Needs(backend.AVX512), 11)
	scanKernel(f.Vector(32), "selectAVX2", backend.TableScan.Needs(backend.AVX2), 7)
	scanKernel(f.Vector(16), "selectSSE2", backend.TableScan.Needs(backend.SSE2), 7)
	f.Write("internal/scan/scan_amd64.s")

	f = x86.NewFile()
	edwardsKernel(f)
	f.Write("internal/scan/edwards_amd64.s")

	a := a64.NewFile()
	neonKernel(a)
	a.Write("internal/scan/scan_arm64.s")
}

var (
	out    = reg.RDI // the first column not yet gathered
	first  = reg.RSI // the same column of the first entry
	last   = reg.RDX // no entry has that column beyond here
	stride = reg.RBX // bytes in an entry
	left   = reg.RCX // bytes of an entry not yet gathered
	entry  = reg.RAX
	second = reg.R9 // the entry after that
	edge   = reg.R8 // the offset of a pass's last vector
)

// scanKernel emits passes that gather widest vectors while more than one is needed,
// and then one that is just wide enough. Its last vector ends where the entry
// does, and so may overlap the one before.
func scanKernel(v x86.Vector, name string, features cpu.Features, widest int) {
	v.Func(name, features, scanSignature)
	v.Load(v.Param("out").Base(), out)
	v.Load(v.Param("out").Len(), stride)
	v.Load(v.Param("table").Base(), first)
	v.Load(v.Param("table").Len(), last)
	v.SUBQ(stride, last)
	v.LEAQ(operand.Mem{Base: first, Index: last, Scale: 8}, last)
	v.SHLQ(operand.U8(3), stride)
	v.MOVQ(stride, left)

	digit, minusOne := v.Reg(14), v.Reg(13)
	v.Load(v.Param("digit"), entry)
	if v.HasAVX() {
		v.VMOVQ(entry, reg.X14)
		v.VPBROADCASTD(reg.X14, digit)
	} else {
		v.MOVQ(entry, digit)
		v.PSHUFD(operand.U8(0), digit, digit)
	}
	if v.HasAVX512() {
		v.Zero(minusOne)
		v.VPTERNLOGD(operand.U8(0xff), minusOne, minusOne, minusOne)
	} else {
		v.Op("VPCMPEQD", minusOne, minusOne, minusOne)
	}

	v.Label("columns")
	v.LEAQ(operand.Mem{Base: left, Disp: -v.Bytes}, edge)
	for n := 1; n < widest; n++ {
		v.CMPQ(left, operand.U32(n*v.Bytes))
		v.JLE(operand.LabelRef(fmt.Sprint("last", n)))
	}
	step := operand.U32(widest * v.Bytes)
	v.CMPQ(left, step)
	v.JLE(operand.LabelRef(fmt.Sprint("last", widest)))
	v.MOVQ(operand.U32((widest-1)*v.Bytes), edge)
	scanPass(v, widest, digit, minusOne)
	v.ADDQ(step, out)
	v.ADDQ(step, first)
	v.ADDQ(step, last)
	v.SUBQ(step, left)
	v.JMP(operand.LabelRef("columns"))

	for n := 1; n <= widest; n++ {
		v.Label(fmt.Sprint("last", n))
		scanPass(v, n, digit, minusOne)
		v.Ret()
	}
}

// column returns vector i of the n that a pass takes from the entry at base.
func column(v x86.Vector, base reg.Register, i, n int) operand.Mem {
	if i == n-1 {
		return operand.Mem{Base: base, Index: edge, Scale: 1}
	}
	return operand.Mem{Base: base, Disp: i * v.Bytes}
}

// scanPass gathers n vectors from every entry and stores them.
func scanPass(v x86.Vector, n int, digit, minusOne reg.Register) {
	count, mask, t := v.Reg(12), v.Reg(11), v.Reg(10)
	v.Zero(count)
	if v.HasAVX512() {
		v.VPSUBD(digit, count, count)
	}
	for i := range n {
		v.Zero(v.Reg(i))
	}
	v.MOVQ(first, entry)

	loop, done := v.NewLabel("entries"), v.NewLabel("done")
	paired := v.HasAVX512() && n <= 3
	if paired {
		scanPairs(v, n, digit, minusOne, count)
		v.CMPQ(entry, last)
		v.JHI(operand.LabelRef(done))
	}
	v.AlignLoop(32)
	v.Label(loop)
	if v.HasAVX512() {
		// Each entry up to the one wanted replaces the one before. A mask
		// register on the load might let the processor skip it.
		v.VPSRAD(operand.U8(31), count, mask)
		v.VPSUBD(minusOne, count, count)
	} else {
		v.Op("VPSUBD", minusOne, count, count)
		v.Op("VPCMPEQD", digit, count, mask)
	}
	for i := range n {
		if v.HasAVX512() {
			v.VPTERNLOGQ(operand.U8(0xb8), column(v, entry, i, n), mask, v.Reg(i)) // mask ? entry : old
			continue
		}
		if v.HasAVX() {
			v.VPAND(column(v, entry, i, n), mask, t)
		} else {
			v.Op("VPAND", mask, column(v, entry, i, n), t)
		}
		v.Op("VPOR", t, v.Reg(i), v.Reg(i))
	}
	v.ADDQ(stride, entry)
	v.CMPQ(entry, last)
	v.JLS(operand.LabelRef(loop))

	if paired {
		v.Label(done)
	}
	for i := range n {
		v.Move(v.Reg(i), column(v, out, i, n))
	}
}

// scanPairs is scanPass's loop on two entries at a time, and leaves at most one.
// A narrow pass would otherwise wait on its count and its sums, since a vector
// operation takes two cycles on Zen 5: P-256's rows take a fifth less time. With
// AVX2 the number of operations is the limit, and pairs gain nothing.
func scanPairs(v x86.Vector, n int, digit, minusOne, count reg.Register) {
	mask, t, odd, minusTwo := v.Reg(11), v.Reg(10), v.Reg(9), v.Reg(8)
	v.VPADDD(minusOne, minusOne, minusTwo)
	v.VPSLLD(operand.U8(31), digit, odd)
	v.VPSRAD(operand.U8(31), odd, odd) // whether the first of a pair is wanted
	loop, done := v.NewLabel("pairs"), v.NewLabel("paired")
	v.LEAQ(operand.Mem{Base: entry, Index: stride, Scale: 1}, second)
	v.CMPQ(second, last)
	v.JHI(operand.LabelRef(done))

	v.AlignLoop(32)
	v.Label(loop)
	v.VPSRAD(operand.U8(31), count, mask)
	v.VPSUBD(minusTwo, count, count)
	for i := range n {
		v.Move(column(v, second, i, n), t)
		v.VPTERNLOGQ(operand.U8(0xb8), column(v, entry, i, n), odd, t)
		v.VPTERNLOGQ(operand.U8(0xb8), t, mask, v.Reg(i))
	}
	v.LEAQ(operand.Mem{Base: entry, Index: stride, Scale: 2}, entry)
	v.LEAQ(operand.Mem{Base: second, Index: stride, Scale: 2}, second)
	v.CMPQ(second, last)
	v.JLS(operand.LabelRef(loop))
	v.Label(done)
}
