package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// An armBatch kernel squeezes two streams in the halves of the vector registers.
// Where that leaves the processor room, a third runs beside them in the general
// registers (Becker and Kannwischer, ePrint 2022/1243).
type armBatch struct {
	armVector
	third *armScalar // or nil
}

const (
	rOutput, rBlocks               = rMessage, rRemaining
	rStride, rVectorConstant a64.R = 25, 26
	rStreams                       = rEffect // between permutations, the first of three addresses
)

// The two vector registers after the lanes'.
const vFirst, vSecond a64.V = lanes, lanes + 1

func armBatchKernel(f *a64.File, name string, features cpu.Features, uses sha3Use) {
	const block, short, written a64.Label = "block", "short", "written"
	f.Func(name, features, "func(states *byte, out []byte, stride, blocks, rate int)")
	f.Op("MOVD", f.Param("states"), rState)
	f.Op("MOVD", f.Param("out_base"), rOutput)
	f.Op("MOVD", f.Param("stride"), rStride)
	f.Op("MOVD", f.Param("blocks"), rBlocks)
	f.Op("MOVD", f.Param("rate"), rRate)
	s, k := armSponge{f}, armBatch{armVector: armVector{f, uses}}
	if uses != allSHA3 {
		k.third = new(newARMScalar(f))
	}
	s.findConstants()
	k.point(rState, a64.Imm(8*lanes))
	k.read()

	f.Place(block)
	if k.third == nil {
		s.permute(k.vectorRounds, rVectorConstant)
	} else {
		s.permute(func() { f.Interleave(k.vectorRounds, k.scalarRounds) }, rVectorConstant, rConstant)
	}
	k.point(rOutput, rStride)
	k.write(0, shortRate-1)
	f.Op("CMP", a64.Imm(8*shortRate), rRate)
	f.Op("BEQ", short)
	k.write(shortRate-1, longRate)
	f.Op("B", written)
	f.Place(short)
	k.write(shortRate-1, shortRate)
	f.Place(written)
	f.Op("ADD", rRate, rOutput)
	f.Op("SUBS", a64.Imm(1), rBlocks)
	f.Op("BNE", block)

	k.point(rState, a64.Imm(8*lanes))
	k.write(0, lanes)
	f.Ret()
}

func (k armBatch) vectorRounds() {
	a := home()
	for range period {
		k.round(&a)
		k.Op("VLD1R.P", rVectorConstant.At(8), a64.List(vFirst.D2()))
		bitwise(k.File, "VEOR", int(vFirst), a[0], a[0]) // ι
	}
	a.mustBeHome()
}

func (k armBatch) scalarRounds() {
	for range period / 2 {
		k.third.twoRounds()
	}
}

// point gives the streams addresses from first on.
func (k armBatch) point(first a64.R, step a64.Operand) {
	k.Op("MOVD", first, rStreams)
	k.Op("ADD", step, rStreams, rStreams+1)
	if k.third != nil {
		k.Op("ADD", step, rStreams+1, rStreams+2)
	}
}

// pairMove is the instruction that moves lane i, with the next if that is before end.
func pairMove(i, end int) string {
	if i+1 < end {
		return "FMOVQ"
	}
	return "FMOVD"
}

// read takes in the streams' states.
func (k armBatch) read() {
	for i := 0; i < lanes; i += 2 {
		k.Op(pairMove(i, lanes), rStreams.At(8*i), vFirst.F())
		k.Op(pairMove(i, lanes), (rStreams + 1).At(8*i), vSecond.F())
		k.Op("VZIP1", vSecond.D2(), vFirst.D2(), d2(i))
		if i+1 < lanes {
			k.Op("VZIP2", vSecond.D2(), vFirst.D2(), d2(i+1))
		}
	}
	if k.third != nil {
		k.third.enter(rStreams + 2)
	}
}

// write gives each stream its lanes from start up to end.
func (k armBatch) write(start, end int) {
	for i := start; i < end; i += 2 {
		for stream, zip := range []string{"VZIP1", "VZIP2"} {
			k.Op(zip, d2(min(i+1, end-1)), d2(i), vFirst.D2())
			k.Op(pairMove(i, end), vFirst.F(), (rStreams + a64.R(stream)).At(8*i))
		}
	}
	for i := start; i < end && k.third != nil; i++ {
		k.third.write(i, rStreams+2)
	}
}
