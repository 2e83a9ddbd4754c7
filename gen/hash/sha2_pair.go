package main

import (
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A pair emits a kernel that takes blocks two at a time. The rounds of the first
// run beside the schedule of both, which leaves W + K in the frame; those of the
// second only read it. A lone block fills both lanes and has its rounds run once.
type pair struct {
	sha2Schedule

	// The arguments, which are updated where they lie: the rounds leave no
	// register for them, and the frame is for secrets.
	hash, input, left operand.Mem
}

// Pointers that advance with the rounds: into the frame's W + K, and into K.
var wkCursor, kCursor = operand.Mem{Base: reg.RDI}, operand.Mem{Base: reg.RSI}

// pairKernel emits a twin of sha2Reference.
func pairKernel(f *x86.File, s spec, name string, features cpu.Features) {
	f.Func(name, features, s.signature())
	p := pair{sha2Schedule{s, f}, address(f.Param("h")), address(f.Param("p").Base()), address(f.Param("p").Len())}
	blockSize, tmp := operand.U32(s.blockSize()), scratch[0]

	f.CMPQ(p.left, blockSize)
	f.JB(operand.LabelRef("done"))
	f.MOVQ(p.hash, tmp)
	for i, v := range variables {
		f.Emit(s.scalar("MOV"), operand.Mem{Base: tmp, Disp: i * s.wordSize}, s.word(v))
	}
	f.BroadcastLane(s.byteSwap(f), byteSwapper)
	f.AlignedLocal(wkCursor.Base, s.offset(s.rounds), rowSize)

	f.Label("pair")
	p.load()
	p.firstBlock()
	p.finishBlock()
	f.JB(operand.LabelRef("done"))
	p.secondBlock()
	p.finishBlock()
	f.JAE(operand.LabelRef("pair"))
	f.Label("done")
	f.Ret()
}

// address returns where an argument lies.
func address(argument gotypes.Component) operand.Mem {
	resolved, err := argument.Resolve()
	output.Check(err)
	return resolved.Addr
}

// offset returns where round t's word lies in W + K or in K, for the first block.
func (s spec) offset(t int) int {
	return t/s.rowWords()*rowSize + t%s.rowWords()*s.wordSize
}

// load starts the schedule with the next two blocks, or twice with the last.
func (p pair) load() {
	f, first, second := p.f, operand.Mem{Base: scratch[0]}, operand.Mem{Base: carried[0]}
	f.LEAQ(p.table(f, 2), kCursor.Base)
	f.MOVQ(p.input, first.Base)
	f.LEAQ(first.Offset(p.blockSize()), second.Base)
	f.CMPQ(p.left, operand.U32(2*p.blockSize()))
	f.CMOVQCS(first.Base, second.Base)
	for i := range p.ringRows() {
		row := p.row(i)
		f.Move(first.Offset(16*i), f.Vector(16).As(row))
		f.VINSERTI128(operand.U8(1), second.Offset(16*i), row, row)
		f.VPSHUFB(byteSwapper, row, row)
		p.store(i, kCursor, wkCursor).emit(f, nil)
	}
}

// run returns n rounds that read W + K from wk on.
func (p pair) run(n int, wk operand.Mem) (out code) {
	for t := range n {
		out = append(out, p.round(t, wk.Offset(p.offset(t)))...)
	}
	return out
}

// firstBlock runs the first block's rounds, and the schedule 16 words ahead.
func (p pair) firstBlock() {
	f, stride, end := p.f, operand.U32(p.offset(16)), scratch[0]
	var ahead code
	for i := range p.ringRows() {
		ahead = append(ahead, p.next(i)...)
		ahead = append(ahead, p.store(p.ringRows()+i, kCursor, wkCursor)...)
	}
	p.startRounds().emit(f, nil)
	f.AlignLoop(32)
	f.Label("first")
	p.run(16, wkCursor).emit(f, ahead)
	f.ADDQ(stride, wkCursor.Base)
	f.ADDQ(stride, kCursor.Base)
	f.LEAQ(p.table(f, 2).Offset(p.offset(p.rounds-16)), end)
	f.CMPQ(kCursor.Base, end)
	f.JB(operand.LabelRef("first"))
	p.run(16, wkCursor).emit(f, nil)
	f.SUBQ(operand.U32(p.offset(p.rounds-16)), wkCursor.Base)
}

// secondBlock runs the second block's rounds, from the upper lanes of W + K.
func (p pair) secondBlock() {
	f, end := p.f, kCursor.Base
	f.LEAQ(wkCursor.Offset(p.offset(p.rounds)), end)
	p.startRounds().emit(f, nil)
	f.AlignLoop(32)
	f.Label("second")
	p.run(8, wkCursor.Offset(16)).emit(f, nil)
	f.ADDQ(operand.U32(p.offset(8)), wkCursor.Base)
	f.CMPQ(wkCursor.Base, end)
	f.JB(operand.LabelRef("second"))
	f.SUBQ(operand.U32(p.offset(p.rounds)), wkCursor.Base)
}

// finishBlock adds the variables to the hash value, steps past the block, and
// compares what is left with another.
func (p pair) finishBlock() {
	f, hash, blockSize := p.f, scratch[0], operand.U32(p.blockSize())
	f.MOVQ(p.hash, hash)
	for i, v := range variables {
		h := operand.Mem{Base: hash, Disp: i * p.wordSize}
		f.Emit(p.scalar("ADD"), h, p.word(v))
		f.Emit(p.scalar("MOV"), p.word(v), h)
	}
	f.ADDQ(blockSize, p.input)
	f.SUBQ(blockSize, p.left)
	f.CMPQ(p.left, blockSize)
}
