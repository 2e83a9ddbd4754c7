package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The layout of keccak.origin: a state, and then a row of words for each lane
// that a tail can fall in.
const maxStreams = 8

var tailRow = map[int]int{4: 0, 8: 1}

// A batch kernel squeezes several streams, with one in each word of a vector.
type batch struct {
	x86.Vector
	lane func(i int) operand.Op // where lane i is between permutations
	free int                    // the first of six registers that are then unused
}

var (
	batchStates = operand.Mem{Base: reg.RDI}
	batchOut    = [4]reg.Register{reg.R8, reg.R9, reg.R10, reg.R11} // of the first four streams
	batchStride = reg.RSI
)

func batchKernel(f *x86.File, name string, features cpu.Features, streams int) {
	f.Func(name, features, "func(states, from *byte, first int, out []byte, stride, blocks, rate int)")
	k := batch{Vector: f.Vector(8 * streams)}
	var permute func()
	if f.HasAVX512() {
		v := vector{k.Vector, home()}
		k.lane, k.free, permute = func(i int) operand.Op { return v.lane(i) }, lanes, v.permute
	} else {
		v := newFramed(k.Vector, reg.R12)
		k.lane, permute = func(i int) operand.Op { return v.even.Offset(k.Bytes * i) }, v.permute
	}
	blocks, rate := f.Load(f.Param("blocks"), reg.RCX), f.Load(f.Param("rate"), reg.RDX)
	f.Load(f.Param("states"), batchStates.Base)
	f.Load(f.Param("stride"), batchStride)
	f.Load(f.Param("out").Base(), batchOut[0])
	for i, previous := range batchOut[:3] {
		f.LEAQ(operand.Mem{Base: previous, Index: batchStride, Scale: 1}, batchOut[i+1])
	}
	k.load()

	f.Label("block")
	permute()
	for i := 0; i < shortRate-1; i += 4 {
		k.writeFour(i)
	}
	f.CMPQ(rate, operand.U32(8*shortRate))
	f.JEQ(operand.LabelRef("short"))
	k.writeFour(shortRate - 1)
	k.writeOne(longRate - 1)
	f.JMP(operand.LabelRef("written"))
	f.Label("short")
	k.writeOne(shortRate - 1)
	f.Label("written")
	for _, out := range batchOut {
		f.ADDQ(rate, out)
	}
	f.DECQ(blocks)
	f.JNE(operand.LabelRef("block"))

	for i := range lanes {
		f.Move(k.inRegister(i), k.saved(i))
	}
	if f.HasAVX512() {
		f.ClearHigh(32)
	}
	f.Ret()
}

// saved is where lane i waits between calls.
func (k batch) saved(i int) operand.Mem { return batchStates.Offset(k.Bytes * i) }

// work returns the register in which to read or set lane i.
func (k batch) work(i int) reg.Register {
	if r, ok := k.lane(i).(reg.Register); ok {
		return r
	}
	return k.Reg(k.free + 5)
}

func (k batch) inRegister(i int) reg.Register {
	k.Move(k.lane(i), k.work(i))
	return k.work(i)
}

// load builds the states from their origin, or without one resumes them.
func (k batch) load() {
	from := k.Pointer("from", reg.RAX)
	tails := operand.Mem{Base: from.Base, Index: k.Load(k.Param("first"), reg.RBX), Scale: 8, Disp: 8 * lanes}
	k.TESTQ(from.Base, from.Base)
	k.JEQ(operand.LabelRef("resume"))
	for i := range lanes {
		r := k.work(i)
		k.VPBROADCASTQ(from.Offset(8*i), r)
		if row, ok := tailRow[i]; ok {
			k.Op("VPXOR", tails.Offset(8*maxStreams*row), r, r)
		}
		k.Move(r, k.lane(i))
	}
	k.JMP(operand.LabelRef("block"))
	k.Label("resume")
	for i := range lanes {
		k.Move(k.saved(i), k.work(i))
		k.Move(k.work(i), k.lane(i))
	}
}

// out is where lane i of a stream goes.
func (k batch) out(stream, i int) operand.Mem {
	m := operand.Mem{Base: batchOut[stream%4], Disp: 8 * i}
	if stream >= 4 {
		m.Index, m.Scale = batchStride, 4
	}
	return m
}

// writeFour transposes the four lanes from i on, and gives each stream its own.
func (k batch) writeFour(i int) {
	k.Commentf("Write lanes %d to %d", i, i+3)
	// pairs(0, n) has lanes i+2n and i+2n+1 of the even streams, and pairs(1, n) of the odd.
	pairs := func(odd, n int) reg.Register { return k.Reg(k.free + 2*odd + n) }
	for n := range 2 {
		first := k.inRegister(i + 2*n)
		k.VPUNPCKLQDQ(k.lane(i+2*n+1), first, pairs(0, n))
		k.VPUNPCKHQDQ(k.lane(i+2*n+1), first, pairs(1, n))
	}
	t := k.Reg(k.free + 4)
	for stream := range 4 {
		low, high, half := pairs(stream%2, 0), pairs(stream%2, 1), stream/2
		switch {
		case k.Bytes == 64:
			w := uint64(2 * half)
			k.Move(k.Const([]string{"lowPairs", "highPairs"}[half], x86.Words(w, w+1, w+8, w+9, w+4, w+5, w+12, w+13)), t)
			k.VPERMI2Q(high, low, t)
			k.VEXTRACTI64X4(operand.U8(1), t, k.out(stream+4, i))
		case k.HasAVX512():
			k.VSHUFI64X2(operand.U8(3*half), high, low, t)
		default:
			k.VPERM2I128(operand.U8(0x20+0x11*half), high, low, t)
		}
		k.Move(k.File.Vector(32).As(t), k.out(stream, i))
	}
}

// writeOne gives each stream its lane i, by way of memory.
func (k batch) writeOne(i int) {
	k.Commentf("Write lane %d", i)
	k.Move(k.inRegister(i), k.saved(i))
	for stream := range k.Bytes / 8 {
		k.MOVQ(k.saved(i).Offset(8*stream), reg.RAX)
		k.MOVQ(reg.RAX, k.out(stream, i))
	}
}
