package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// A radix is the arithmetic that suits one multiply instruction.
type radix interface {
	layout() *limbs
	strides() []stride

	// loadRow reads a row of blocks into a and b. rowLimb then extracts limb i
	// of each, with bit 128 set, and may destroy t.
	loadRow(row operand.Mem)
	rowLimb(i int, dst reg.Register)

	// multiplyAdd adds a product to a column of d. The columns are complete
	// only once endSum has followed beginSum.
	beginSum()
	multiplyAdd(factor operand.Mem, x reg.Register, column int)
	endSum()

	// carry sets h to d, with limbs small enough to multiply again.
	carry()
}

// limbs holds a number in each 64-bit lane, one limb to a register.
type limbs struct {
	x86.Vector
	bits int            // of the radix
	h, d []reg.Register // the accumulator, and the columns of a sum of products

	a, b, x, t reg.Register // scratch
	mask, pad  operand.Op   // 2^bits - 1, and bit 128 within the last limb
}

func newLimbs(v x86.Vector, bits, count int) *limbs {
	l := &limbs{Vector: v, bits: bits}
	for i := range count {
		l.h, l.d = append(l.h, v.Reg(i)), append(l.d, v.Reg(count+i))
	}
	l.a, l.b, l.x, l.t, l.mask, l.pad = v.Reg(10), v.Reg(11), v.Reg(12), v.Reg(13), v.Reg(14), v.Reg(15)
	return l
}

func (l *limbs) layout() *limbs { return l }
func (l *limbs) lanes() int     { return l.Bytes / 8 }
func (l *limbs) last() int      { return len(l.h) - 1 }

// padShift is the position of bit 128 within the last limb.
func (l *limbs) padShift() int { return 128 - l.bits*l.last() }

func (l *limbs) loadConstants() {
	l.MOVQ(operand.U64(1<<l.bits-1), reg.RAX)
	l.broadcast(reg.RAX, l.mask.(reg.Register))
	l.MOVQ(operand.U64(1<<l.padShift()), reg.RAX)
	l.broadcast(reg.RAX, l.pad.(reg.Register))
}

func (l *limbs) broadcast(from, to reg.Register) {
	l.VMOVQ(from, xmm(to))
	l.VPBROADCASTQ(xmm(to), to)
}

// wordLimb extracts limb i of a + b·2^64, and may destroy t.
func (l *limbs) wordLimb(i int, dst reg.Register) {
	switch start := i * l.bits; {
	case start == 0:
		l.Op("VPAND", l.mask, l.a, dst)
		return
	case start >= 64:
		l.Op("VPSRLQ", operand.U8(start-64), l.b, dst)
	case start+l.bits <= 64:
		l.Op("VPSRLQ", operand.U8(start), l.a, dst)
	default:
		l.Op("VPSRLQ", operand.U8(start), l.a, dst)
		l.Op("VPSLLQ", operand.U8(64-start), l.b, l.t)
		l.Op("VPOR", l.t, dst, dst)
	}
	if i < l.last() {
		l.Op("VPAND", l.mask, dst, dst)
	}
}

// splitWords sets dst to the limbs of a + b·2^64 + x·2^128.
func (l *limbs) splitWords(dst []reg.Register) {
	for i := range dst {
		l.wordLimb(i, dst[i])
	}
	l.Op("VPSLLQ", operand.U8(l.padShift()), l.x, l.x)
	l.Op("VPOR", l.x, dst[l.last()], dst[l.last()])
}

// wrap sets dst to src times the weight of the limb after the last, modulo p:
// 5 for 2^130, and 20 for 2^132. It destroys t, and dst may be src.
func (l *limbs) wrap(src, dst reg.Register) {
	l.Op("VPSLLQ", operand.U8(2), src, l.t)
	l.Op("VPADDQ", l.t, src, dst)
	if excess := l.bits*len(l.h) - 130; excess > 0 {
		l.Op("VPSLLQ", operand.U8(excess), dst, dst)
	}
}

// A table holds a factor in the frame. Entry i is its limb i, and a negative
// entry is the wrapped limb that many from the end, so that limb i of the other
// factor meets entry column - i.
func (l *limbs) entry(table operand.Mem, i int) operand.Mem {
	return table.Offset((i + l.last()) * l.Bytes)
}

func (l *limbs) tableSize() int { return (2*len(l.h) - 1) * l.Bytes }

// storeTable fills a table from h.
func (l *limbs) storeTable(table operand.Mem) {
	store := l.Move
	if !l.HasAVX() { // a Core 2 or an Atom is slow unless told that it is aligned
		store = l.MOVO
	}
	for i, h := range l.h {
		store(h, l.entry(table, i))
		if i > 0 {
			l.wrap(h, l.x)
			store(l.x, l.entry(table, i-len(l.h)))
		}
	}
}

func xmm(r reg.Register) reg.Register { return r.(reg.Vec).AsX() }
func ymm(r reg.Register) reg.Register { return r.(reg.Vec).AsY() }
