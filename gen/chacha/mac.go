package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	core "github.com/ctcrypto/ctcrypto/internal/poly"
)

// The bytes that Poly1305 has yet to absorb.
var cursor, pending = reg.RSI, reg.RCX

// A mac is Poly1305 inside a kernel, with its key in the frame.
type mac struct {
	polyScalar
	k *kernel
	s operand.Mem
}

// macWords is the size of that key: r, a multiple of its top word, and s.
const macWords = 5

func newMAC(k *kernel) mac {
	key := k.AllocLocal(8 * macWords)
	return mac{k: k, s: key.Offset(24), polyScalar: polyScalar{
		File: k.File,
		H:    [3]reg.Register{reg.R8, reg.R9, reg.R10},
		T:    [3]reg.Register{source, target, stream},
		R0:   key, R1: key.Offset(8), F1: key.Offset(16),
	}}
}

// init starts a message under a one-time key.
func (m mac) init(key operand.Mem) {
	m.Comment("Key Poly1305.")
	m.MOVQ(operand.U64(core.Clamp0), reg.RAX)
	m.MOVQ(operand.U64(core.Clamp1), reg.RDX)
	m.ANDQ(key, reg.RAX)
	m.ANDQ(key.Offset(8), reg.RDX)
	m.SetKey()
	for i := 0; i < 16; i += 8 {
		m.MOVQ(key.Offset(16+i), reg.RAX)
		m.MOVQ(reg.RAX, m.s.Offset(i))
	}
	for _, h := range m.H {
		m.XORQ(h, h)
	}
}

// stitch emits the twenty rounds. While enough bytes are pending, each double
// round absorbs about a tenth of a full batch.
func (m mac) stitch(doubleRound program) {
	count := (m.k.stride()/core.BlockSize + 5) / 10
	var hash []func()
	for i := range count {
		for _, slice := range m.block(i) {
			hash = append(hash, slice)
		}
	}
	size := operand.U8(count * core.BlockSize)
	stitched, plain, done := m.NewLabel("stitched"), m.NewLabel("rounds"), m.NewLabel("roundsDone")

	m.MOVQ(operand.U32(20), left)
	m.Label(stitched)
	m.CMPQ(pending, size)
	m.JB(operand.LabelRef(plain))
	doubleRound.emit(hash...)
	m.ADDQ(size, cursor)
	m.SUBQ(size, pending)
	m.SUBQ(operand.U8(2), left)
	m.JG(operand.LabelRef(stitched))
	m.JMP(operand.LabelRef(done))
	m.k.repeat(plain, doubleRound)
	m.Label(done)
}

// blocks absorbs the pending whole blocks.
func (m mac) blocks() {
	loop, done := m.NewLabel("hash"), m.NewLabel("hashDone")
	size := operand.U8(core.BlockSize)
	m.CMPQ(pending, size)
	m.JB(operand.LabelRef(done))
	m.Label(loop)
	emit(m.block(0))
	m.ADDQ(size, cursor)
	m.SUBQ(size, pending)
	m.CMPQ(pending, size)
	m.JAE(operand.LabelRef(loop))
	m.Label(done)
}

// padded absorbs all that is pending, with zeros to fill the last block.
func (m mac) padded() {
	m.blocks()
	low, high := m.T[0], m.T[1]
	gathered, done := m.NewLabel("gathered"), m.NewLabel("padded")
	m.TESTQ(pending, pending)
	m.JZ(operand.LabelRef(done))

	// The pieces are those in which applyBuffer stores, so each load is served
	// by one store.
	m.Comment("Gather a short block, from its end.")
	m.XORQ(low, low)
	m.XORQ(high, high)
	for size := 1; size < 8; size *= 2 {
		skip := m.NewLabel("gather")
		m.TESTQ(operand.U32(size), pending)
		m.JZ(operand.LabelRef(skip))
		m.SUBQ(operand.U8(size), pending)
		m.k.loadBytes(size, operand.Mem{Base: cursor, Index: pending, Scale: 1}, reg.RAX)
		m.SHLQ(operand.U8(8*size), low)
		m.ORQ(reg.RAX, low)
		m.Label(skip)
	}
	m.TESTQ(pending, pending)
	m.JZ(operand.LabelRef(gathered))
	m.MOVQ(low, high)
	m.MOVQ(operand.Mem{Base: cursor}, low)
	m.Label(gathered)
	emit(m.absorb(low, high))
	m.Label(done)
}

// absorb returns the step for the block with the given two words.
func (m mac) absorb(low, high operand.Op) []slice {
	return append([]slice{m.Add(low, high)}, m.Multiply()...)
}

// block returns the step for the i'th pending block.
func (m mac) block(i int) []slice {
	at := operand.Mem{Base: cursor, Disp: i * core.BlockSize}
	return m.absorb(at, at.Offset(8))
}

// finish absorbs the two lengths and stores the tag.
func (m mac) finish(aadLen, textLen, tag operand.Mem) {
	emit(m.absorb(aadLen, textLen))
	m.Finish(m.s, m.s.Offset(8))
	m.MOVQ(m.H[0], tag)
	m.MOVQ(m.H[1], tag.Offset(8))
}
