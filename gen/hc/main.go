// Command hc generates the amd64 kernels that look words up for HC-128 and
// HC-256. The ciphers themselves stay in Go.
//
// Every kernel loads the whole table in a fixed order. Secret indexes steer
// only shuffles, masks and blends between registers.
package main

//go:generate go run .

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func main() {
	f := x86.NewFile()
	for _, tier := range []struct {
		name     string
		features cpu.Features
		bytes    int
	}{
		{"SSE2", backend.HC.Needs(backend.SSE2), 16},
		{"SSSE3", backend.HC.Needs(backend.SSSE3), 16},
		{"AVX2", backend.HC.Needs(backend.AVX2), 32},
		{"AVX512", backend.HC.Needs(backend.AVX512), 64},
	} {
		k := kernel{f.Vector(tier.bytes)}
		f.Func("h"+tier.name, tier.features, "func(words *[128]uint32, n int, table []uint32, shift int)")
		k.h()
		f.Func("pick"+tier.name, tier.features, "func(table *[1024]uint32, i, j, k uint32) (a, b, c uint32)")
		k.pick()
	}
	f.Write("estream/hc/lookup_amd64.s")
}

// A kernel emits the current function.
type kernel struct{ x86.Vector }

// The numbers of the vector registers. Those below index are a scan's own.
const (
	index = 11 + iota // what a scan looks up; it may destroy this
	found             // what it finds
	argument
	sum
	shift
)

// cursor points at the table, and a scan leaves it past what it has read.
var cursor = reg.RSI

// canShuffle reports whether a scan serves an index in each lane. Otherwise it
// serves one index, which must fill the register.
func (k kernel) canShuffle() bool { return k.Features.Contains(cpu.SSSE3) }

// h emits a kernel of h in estream/hc.
func (k kernel) h() {
	words, left, table, end := reg.RDI, reg.RDX, reg.R8, reg.R9
	x, total, count := k.Reg(argument), k.Reg(sum), k.File.Vector(16).Reg(shift)
	k.Load(k.Param("words"), words)
	k.Load(k.Param("n"), left)
	k.Load(k.Param("table").Base(), table)
	k.Load(k.Param("table").Len(), end)
	k.LEAQ(operand.Mem{Base: table, Index: end, Scale: 4}, end)
	k.Emit("VMOVQ", k.Load(k.Param("shift"), reg.RAX), count)

	at, lanes := operand.Mem{Base: words}, 1
	k.Label("words")
	if k.canShuffle() {
		lanes = k.Bytes / 4
		k.Move(at, x)
	} else {
		k.spread(at, x)
	}
	k.Zero(total)
	k.MOVQ(table, cursor)

	k.Label("box")
	k.Move(x, k.Reg(index))
	k.scan(256, false)
	k.Op("VPADDD", k.Reg(found), total, total)
	k.Op("VPSRLD", count, x, x)
	k.CMPQ(cursor, end)
	k.JB(operand.LabelRef("box"))

	if k.canShuffle() {
		k.Move(total, at)
	} else {
		k.MOVSS(total, at)
	}
	k.ADDQ(operand.U8(4*lanes), words)
	k.SUBQ(operand.U8(lanes), left)
	k.JG(operand.LabelRef("words"))
	k.Ret()
}

// pick emits a kernel of pick in estream/hc.
func (k kernel) pick() {
	var in, out [3]operand.Mem
	for i := range in {
		param, err := k.ParamIndex(1 + i).Resolve()
		output.Check(err)
		result, err := k.ReturnIndex(i).Resolve()
		output.Check(err)
		in[i], out[i] = param.Addr, result.Addr
	}
	if !k.canShuffle() {
		for i := range in {
			k.Load(k.Param("table"), cursor)
			k.spread(in[i], k.Reg(index))
			k.scan(1024, true)
			k.MOVSS(k.Reg(found), out[i])
		}
		k.Ret()
		return
	}

	xmm := k.File.Vector(16).Reg
	k.Load(k.Param("table"), cursor)
	k.Emit("VMOVSS", in[0], xmm(index))
	k.Emit("VMOVSS", in[1], xmm(0))
	k.Emit("VMOVSS", in[2], xmm(1))
	k.Op("VPUNPCKLDQ", xmm(0), xmm(index), xmm(index))
	k.Op("VPUNPCKLQDQ", xmm(1), xmm(index), xmm(index))
	k.scan(1024, true)
	k.Emit("VMOVSS", xmm(found), out[0])
	for i := 1; i < len(out); i++ {
		k.Emit("VPSHUFD", operand.U8(i), xmm(found), xmm(0))
		k.Emit("VMOVSS", xmm(0), out[i])
	}
	k.Ret()
}

// spread loads a word into every lane of an SSE register.
func (k kernel) spread(word operand.Mem, dst reg.Register) {
	k.MOVSS(word, dst)
	k.PSHUFD(operand.U8(0), dst, dst)
}
