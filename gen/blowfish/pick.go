package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// The boxes are interleaved, so that each has a lane of its own in every 128 bits,
// and that lane's index is a byte of x. A kernel loads the whole table as rows
// of vectors, and each lane keeps the row that its index names. Then it keeps
// one column of that row. The indexes steer only masks.
const (
	signature = "func(out *[4]uint32, boxes *[256][4]uint32, x uint32)"
	entries   = 256
	columns   = 8 // vectors in a row, kept in the registers of their numbers
)

func writeKernels() {
	f := x86.NewFile()
	f.Func("pickSSE2", backend.TableScan.Needs(backend.SSE2), signature)
	pickX86(f.Vector(16))
	f.Func("pickAVX2", backend.TableScan.Needs(backend.AVX2), signature)
	pickX86(f.Vector(32))
	f.Write(folder + "pick_amd64.s")

	a := a64.NewFile()
	a.Func("pickNEON", backend.TableScan.Needs(backend.NEON), signature)
	pickNEON(a)
	a.Write(folder + "pick_arm64.s")
}

func pickX86(v x86.Vector) {
	index, row, mask, t, zero, minusOne := v.Reg(8), v.Reg(9), v.Reg(10), v.Reg(11), v.Reg(12), v.Reg(13)
	cursor, left, xmm := reg.RSI, reg.ECX, v.File.Vector(16).As
	rowEntries := columns * v.Lanes()
	// constant has the given word throughout each 128 bits.
	constant := func(name string, word func(half int) int) operand.Mem {
		words := make([]uint32, v.Bytes/4)
		for i := range words {
			words[i] = uint32(word(i / 4))
		}
		return v.Const(fmt.Sprintf("%s_%d", name, v.Bytes), x86.Words(words...))
	}

	v.Load(v.Param("boxes"), cursor)
	v.Load(v.Param("x"), reg.EAX)
	v.Zero(zero)
	if v.HasAVX() {
		v.VMOVD(reg.EAX, xmm(index))
		v.VPBROADCASTD(xmm(index), index)
		v.VPMOVZXBD(xmm(index), index)
	} else {
		v.MOVQ(reg.RAX, index)
		v.PUNPCKLBW(zero, index)
		v.PUNPCKLWL(zero, index)
	}
	v.Op("VPSRLD", operand.U8(bits.TrailingZeros(uint(rowEntries))), index, row)
	v.Op("VPAND", constant("place", func(int) int { return rowEntries - 1 }), index, index)
	v.Op("VPCMPEQD", zero, zero, minusOne)
	for c := range columns {
		v.Zero(v.Reg(c))
	}

	v.MOVL(operand.U32(entries/rowEntries), left)
	v.Label("rows")
	v.Op("VPCMPEQD", zero, row, mask)
	v.Op("VPADDD", minusOne, row, row)
	for c := range columns {
		if at := (operand.Mem{Base: cursor, Disp: c * v.Bytes}); v.HasAVX() {
			v.VPAND(at, mask, t)
		} else {
			v.Op("VPAND", mask, at, t) // by way of an unaligned load
		}
		v.Op("VPOR", t, v.Reg(c), v.Reg(c))
	}
	v.ADDQ(operand.U32(columns*v.Bytes), cursor)
	v.DECL(left)
	v.JNZ(operand.LabelRef("rows"))

	for c := range columns {
		v.Op("VPCMPEQD", constant(fmt.Sprint("column", c), func(half int) int { return c*v.Lanes() + half }), index, mask)
		v.Op("VPAND", mask, v.Reg(c), v.Reg(c))
	}
	for step := columns / 2; step > 0; step /= 2 {
		for c := range step {
			v.Op("VPOR", v.Reg(c+step), v.Reg(c), v.Reg(c))
		}
	}
	found := xmm(v.Reg(0))
	if v.Lanes() == 2 {
		v.VEXTRACTI128(operand.U8(1), v.Reg(0), xmm(t))
		v.VPOR(xmm(t), found, found)
	}
	v.Move(found, operand.Mem{Base: v.Load(v.Param("out"), reg.RDI)})
	v.Ret()
}

func pickNEON(f *a64.File) {
	const cursor, left, word a64.R = 0, 1, 2
	const index, row, mask, count, one a64.V = 16, 17, 18, 19, 20
	zero := func(v a64.V) { f.Op("VMOVI", a64.Imm(0), v.B16()) }
	splat := func(n int, v a64.V) {
		f.Op("MOVD", a64.Imm(n), word)
		f.Op("VDUP", word, v.S4())
	}
	// step masks the lanes of v that equal count, and counts on.
	step := func(v a64.V) {
		f.Op("VCMEQ", count.S4(), v.S4(), mask.S4())
		f.Op("VADD", one.S4(), count.S4(), count.S4())
	}

	f.Op("MOVD", f.Param("boxes"), cursor)
	f.Op("MOVWU", f.Param("x"), word)
	f.Op("VDUP", word, index.S4())
	zero(count)
	f.Op("VZIP1", count.B16(), index.B16(), index.B16())
	f.Op("VZIP1", count.H8(), index.H8(), index.H8())
	f.Op("VUSHR", a64.Imm(bits.TrailingZeros(columns)), index.S4(), row.S4())
	splat(columns-1, mask)
	f.Op("VAND", mask.B16(), index.B16(), index.B16())
	splat(1, one)
	var loaded []a64.V
	for c := range a64.V(columns) {
		zero(c)
		loaded = append(loaded, columns+c)
	}

	rows := f.NewLabel("rows")
	f.Op("MOVD", a64.Imm(entries/columns), left)
	f.Place(rows)
	step(row)
	f.LoadVectors(cursor.At(0), loaded...)
	for c, v := range loaded {
		f.Op("VBIT", mask.B16(), v.B16(), a64.V(c).B16())
	}
	f.Op("ADD", a64.Imm(16*columns), cursor)
	f.Op("SUBS", a64.Imm(1), left)
	f.Op("BNE", rows)

	found := loaded[0]
	zero(count)
	for c := range a64.V(columns) {
		step(index)
		f.Op("VBIT", mask.B16(), c.B16(), found.B16())
	}
	f.Op("MOVD", f.Param("out"), cursor)
	f.StoreVectors(cursor.At(0), found)
	f.Ret()
}
