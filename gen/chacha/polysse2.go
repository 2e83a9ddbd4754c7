package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// sse2Pairs is [pairs] in 386's eight vector registers. The columns take the
// place of h, so both factors of a product are in the frame.
type sse2Pairs struct {
	radix26
	state  operand.Mem
	tables [3]operand.Mem // of r, q and q^2
	saved  [2]operand.Mem // the limbs of h, and of a row
}

func pairsForSSE2() {
	f := x86.NewFile386()
	f.Func("blocksSSE2", backend.Poly1305.Needs(backend.SSE2), polySignature)
	p := sse2Pairs{radix26: radix26{newLimbs(f.Vector(16), 26, 5)}}
	p.d, p.a, p.b, p.x, p.t = p.h, reg.X5, reg.X6, reg.X5, reg.X7

	const mask, pad = 1<<26 - 1, 1 << (128 - 4*26)
	f.LEAQ(f.Const("limbs", x86.Words[uint64](mask, mask, pad, pad)), reg.RBX)
	p.mask, p.pad = operand.Mem{Base: reg.RBX}, operand.Mem{Base: reg.RBX, Disp: 16}
	p.state = f.Pointer("s", reg.RDI)
	f.Load(f.Param("m").Base(), message.Base)
	f.Load(f.Param("m").Len(), remaining)

	// What only the long stride uses comes last.
	table, number := p.tableSize(), len(p.h)*p.Bytes
	frame := f.AlignedLocal(reg.RDX, 3*table+2*number, p.Bytes)
	p.tables = [3]operand.Mem{frame, frame.Offset(table), frame.Offset(2*table + number)}
	p.saved = [2]operand.Mem{frame.Offset(2 * table), frame.Offset(3*table + number)}

	pairKernel(p, 10) // as for AVX2
	p.clear(frame, 2*table+number)
	f.Ret()
	f.Write("internal/poly/blocks_386.s")
}

func (p sse2Pairs) comment(text string) { p.Comment(text) }
func (p sse2Pairs) label(name string)   { p.Label(name) }

func (p sse2Pairs) jump(when condition, bytes int, label string) {
	if when == hasBit {
		p.TESTQ(operand.U32(bytes), remaining)
	} else if when != always {
		p.CMPQ(remaining, operand.U32(bytes))
	}
	p.Emit([...]string{always: "JMP", under: "JB", atLeast: "JAE", hasBit: "JNZ"}[when], operand.LabelRef(label))
}

// clear leaves nothing where a goroutine dump could print it.
func (p sse2Pairs) clear(from operand.Mem, bytes int) {
	p.Zero(p.t)
	for i := 0; i < bytes; i += p.Bytes {
		p.MOVO(p.t, from.Offset(i))
	}
}

func (p sse2Pairs) forgetSquare() { p.clear(p.tables[2], p.tableSize()+len(p.h)*p.Bytes) }

// loadWords puts the two words at an address in the first lanes of a and b.
func (p sse2Pairs) loadWords(from operand.Mem) {
	p.MOVQ(from, p.a)
	p.MOVQ(from.Offset(8), p.b)
}

// loadRow is that of radix26, but SSE2 cannot unpack from unaligned memory.
func (p sse2Pairs) loadRow(row operand.Mem) {
	p.Move(row, p.b)
	p.Move(row.Offset(polyBlockSize), p.t)
	p.Op("VPUNPCKLQDQ", p.t, p.b, p.a)
	p.Op("VPUNPCKHQDQ", p.t, p.b, p.b)
}

// eachRowLimb extracts the limbs of a and b in turn, and destroys them.
func (p sse2Pairs) eachRowLimb(use func(i int, limb reg.Register)) {
	for i, limb := range []reg.Register{p.t, p.t, p.a, p.a, p.b} {
		p.rowLimb(i, limb)
		use(i, limb)
	}
}

func (p sse2Pairs) loadKey() {
	p.loadWords(p.state.Offset(offsetR))
	p.PUNPCKLQDQ(p.a, p.a)
	p.PUNPCKLQDQ(p.b, p.b)
	for i, h := range p.h {
		p.wordLimb(i, h)
	}
	p.storeTable(p.tables[0])
}

func (p sse2Pairs) square(i int) {
	p.product(p.entry(p.tables[i-1], 0), p.tables[i-1], false)
	p.carry()
	p.storeTable(p.tables[i])
	if i == 1 {
		for j, h := range p.h {
			p.PUNPCKHQDQ(p.entry(p.tables[0], j), h)
		}
		p.storeTable(p.tables[0])
	}
}

func (p sse2Pairs) firstRow(blocks int) {
	p.loadWords(p.state.Offset(offsetH))
	for i, h := range p.h {
		p.wordLimb(i, h)
	}
	p.MOVQ(p.state.Offset(offsetH+16), p.x)
	p.PSLLQ(operand.U8(p.padShift()), p.x)
	p.POR(p.x, p.h[p.last()])
	if blocks == 2 {
		p.loadRow(message)
	} else {
		p.loadWords(message)
	}
	p.eachRowLimb(func(i int, limb reg.Register) {
		if p.PADDQ(limb, p.h[i]); blocks == 1 {
			p.PSLLDQ(operand.U8(8), p.h[i])
		}
	})
	advance(p.File, blocks*polyBlockSize)
}

// absorb multiplies h last, so that the rest overlaps the carries before.
func (p sse2Pairs) absorb(rows int) {
	p.saveH()
	p.loadRow(message.Offset((rows - 1) * pairSize))
	for i, d := range p.d {
		p.rowLimb(i, d)
	}
	if rows == 2 {
		p.loadRow(message)
		p.eachRowLimb(func(i int, limb reg.Register) { p.MOVO(limb, p.saved[1].Offset(i*p.Bytes)) })
		p.product(p.saved[1], p.tables[1], true)
	}
	p.product(p.saved[0], p.tables[rows], true)
	p.carry()
	advance(p.File, rows*pairSize)
}

func (p sse2Pairs) saveH() {
	for i, h := range p.h {
		p.MOVO(h, p.saved[0].Offset(i*p.Bytes))
	}
}

// product sets d to the product of five limbs and a table, or adds that to it.
func (p sse2Pairs) product(factor, table operand.Mem, add bool) {
	for i := range p.h {
		p.MOVO(factor.Offset(i*p.Bytes), p.x)
		for column, d := range p.d {
			switch entry := p.entry(table, column-i); {
			case i == 0 && !add:
				p.Op("VPMULUDQ", entry, p.x, d)
			case column == p.last(): // which saves a copy
				p.PMULULQ(entry, p.x)
				p.PADDQ(p.x, d)
			default:
				p.multiplyAdd(entry, p.x, column)
			}
		}
	}
}

func (p sse2Pairs) sumLanes() {
	p.saveH()
	p.product(p.saved[0], p.tables[0], false)
	for _, d := range p.d {
		p.PSHUFD(operand.U8(0xee), d, p.t)
		p.PADDQ(p.t, d)
	}
	p.carry()
	for i := 1; i < len(p.h); i++ {
		p.PSLLQ(operand.U8(joinShift(i)), p.h[i])
		p.PADDQ(p.h[i-1], p.h[i])
		p.MOVD(p.h[i], p.state.Offset(offsetH+4*(i-1)))
		p.PSRLQ(operand.U8(32), p.h[i])
	}
	p.MOVQ(p.h[p.last()], p.state.Offset(offsetH+16))
}
