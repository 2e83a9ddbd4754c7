package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

var amd64Features = backend.Field.Needs(backend.ADX)

var window = [width]reg.GPPhysical{reg.RBX, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14}

var (
	lo, hi = reg.RAX, reg.RCX

	amd64Pointers = [...]operand.Mem{rows: {Base: reg.RSI}, columns: {Base: reg.RBP}, sum: {Base: reg.RDI}}
)

// word addresses the word i places past where p points.
func word(p pointer, i int) operand.Mem { return amd64Pointers[p].Offset(8 * i) }

func base(p pointer) reg.Register { return amd64Pointers[p].Base }

type amd64 struct{ *x86.File }

func (e amd64) clear(r reg.GPPhysical) { e.XORL(r.As32(), r.As32()) }

// clearFlags starts both carry chains. They are zero after a row anyway, but
// this lets the processor begin one row before the last has ended.
func (e amd64) clearFlags() { e.clear(lo) }

// products adds RDX·columns[first:] to the window as row i finds it: low words
// on the carry flag, high words on the overflow flag. It calls retire when the
// lowest word is complete. Nothing carries out, since even with one more word
// added, (2^64k - 1)·2^64 + 2^64 - 1 fits in k+1 words.
func (e amd64) products(i, first int, retire func(reg.Register)) {
	at := func(j int) reg.Register { return window[(i+j)%width] }
	for j := first; j < width-1; j++ {
		e.MULXQ(word(columns, j), lo, hi)
		e.ADCXQ(lo, at(j))
		e.ADOXQ(hi, at(j+1))
		if j == 0 {
			retire(at(0))
		}
	}
	top := at(width)
	e.MULXQ(word(columns, width-1), lo, top)
	e.ADCXQ(lo, at(width-1))
	e.ADOXQ(e.Const("zero", make([]byte, 8)), top)
	e.ADCQ(operand.U8(0), top)
}

func (e amd64) define(b block) {
	e.Func(string(b)+"<>", amd64Features, "func()")
	for i := range width {
		e.row(b, i)
	}
	e.Ret()
}

func (e amd64) row(b block, i int) {
	switch b {
	case mulBlock, addMulBlock:
		e.MOVQ(word(rows, i), reg.RDX)
		e.clearFlags()
		if b == addMulBlock {
			e.ADOXQ(word(sum, i), window[i])
		}
		e.products(i, 0, func(w reg.Register) { e.MOVQ(w, word(sum, i)) })
	case triangleBlock:
		e.MOVQ(window[i], word(sum, i))
		if i == width-1 {
			e.clear(window[i])
			return
		}
		e.MOVQ(word(rows, i), reg.RDX)
		e.clearFlags()
		e.products(i, i+1, nil)
	case quotientBlock:
		e.MOVQ(window[i], reg.RDX)
		e.IMULQ(word(rows, width), reg.RDX)
		e.clearFlags()
		e.products(i, 0, func(reg.Register) { e.MOVQ(reg.RDX, word(rows, i)) })
	}
}
