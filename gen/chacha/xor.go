package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// xorKernel emits the stream cipher alone.
func xorKernel(ci *cipher, v x86.Vector, name string, features cpu.Features) {
	v.Func(name, features, "func(dst, src []byte, "+ci.parameters+", rounds int)")
	k := ci.newKernel(v)
	k.XORQ(position, position)

	k.Label("batch")
	k.MOVQ(k.length("src"), reg.RAX)
	k.SUBQ(position, reg.RAX)
	k.JZ(operand.LabelRef("done"))
	k.Load(k.Param("rounds"), left)
	rounds := func(p program) { k.repeat(k.NewLabel("rounds"), p) }
	if ci == chacha && k.HasAVX512() { // Salsa's rounds need temporaries
		k.pair(rounds)
		k.mixed(rounds, "rest")
	}
	if k.pairsSpilled() {
		k.spilledPair(rounds)
	}
	k.batch(
		rounds,
		func(apply func()) {
			apply()
			k.MOVQ(batchEnd, position)
			k.JMP(operand.LabelRef("batch"))
		})

	k.Label("rest")
	k.pointAt(position)
	if !k.Is386() {
		k.LEAQ(k.buffer, stream)
	}
	k.MOVQ(k.length("src"), reg.RCX)
	k.SUBQ(position, reg.RCX)
	k.applyBuffer(reg.RCX)
	k.Label("done")
	k.erase(k.input[0], 8*k.Bytes+k.stride())
	k.ret()
}

// pair runs the rounds of two full batches together, in all 32 registers, if the
// AX bytes that are left call for two. It applies the first, and hands the second
// to the code of batch.
//
// Zen 5 has four vector pipes with two cycles of latency, so it takes eight
// quarter rounds to fill them.
func (k *kernel) pair(rounds func(program)) {
	k.CMPQ(reg.RAX, operand.U32(k.stride()+maxSets*k.stride()/4))
	k.JBE(operand.LabelRef("single"))
	k.Commentf("Twice %d bytes, in columns.", k.stride())
	first := k.loadColumns()
	var second columns
	for i := range second {
		second[i] = k.Reg(len(first) + i)
		k.Move(first[i], second[i])
	}
	counter, blocks := second[4*k.cipher.counterRow], k.stride()/blockSize
	k.Op("VPADDD", k.counters("nextBatch", func(int) [4]int { return [4]int{blocks, blocks, blocks, blocks} }), counter, counter)
	rounds(k.columnRounds(first, second))

	// The second batch's first words are in the temporaries.
	temporaries := 1 + len(k.spare)
	for i, r := range second[:temporaries] {
		k.Move(r, k.parked(i))
	}
	k.numberResident(first)
	k.pointAt(position)
	k.finishColumns(first, k.toText)
	k.advance(k.stride())
	k.MOVQ(batchEnd, position)
	for i, r := range second {
		if i < temporaries {
			k.Move(k.parked(i), first[i])
		} else {
			k.Move(r, first[i])
		}
	}
	k.ClearHigh(len(first) + len(second))
	k.numberResident(first)
	k.JMP(operand.LabelRef(columnsReady))
	k.Label("single")
}

// mixed runs the rounds of a full batch and of two sets of rows together, if that covers
// the AX bytes that are left, as it does a network packet. On Zen 5 that takes about as
// long as either alone. It applies the batch, and jumps away with the rows in the buffer.
func (k *kernel) mixed(rounds func(program), buffered string) {
	const count = 2
	k.LEAQ(operand.Mem{Base: reg.RAX, Disp: -k.stride() - 1}, reg.RDX)
	k.CMPQ(reg.RDX, operand.U32(count*k.stride()/4))
	k.JAE(operand.LabelRef("unmixed"))
	k.Commentf("%d bytes in columns, and %d in rows.", k.stride(), count*k.stride()/4)
	first := 17 + len(k.spare)
	sets := make([]quad, count)
	for i := range sets {
		for row := range sets[i] {
			sets[i][row] = k.Reg(first + 4*i + row)
			k.Move(k.Reg(row), sets[i][row])
		}
		counter := sets[i][k.cipher.counterRow]
		k.Op("VPADDD", k.setOffsets(4+i), counter, counter)
	}
	x := k.startColumns(func(p program) { rounds(program{func() { p.emit(k.rowRounds(sets)...) }}) })
	k.pointAt(position)
	k.finishColumns(x, k.toText)
	k.advance(k.stride())
	k.MOVQ(batchEnd, position)
	k.finishRows(sets)
	k.ClearHigh(first + 4*count)
	k.JMP(operand.LabelRef(buffered))
	k.Label("unmixed")
}
