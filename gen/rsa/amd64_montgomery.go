package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An amd64Kernel is a [machine]. The reduction's carry is in hi.
type amd64Kernel struct {
	amd64
	*layout
}

func (k amd64Kernel) t(i int) operand.Mem { return word(sum, i-k.sumAt) }

func (k amd64Kernel) begin(name, signature string) {
	k.Func(name, amd64Features, signature)
	k.point(sum, "t", 0)
	k.Load(k.Param("m0inv"), lo)
	k.MOVQ(lo, k.t(k.inverse()))
}

func (k amd64Kernel) comment(text string) { k.Comment(text) }

func (k amd64Kernel) call(b block) { k.CALL(operand.LabelRef("·" + string(b) + "<>(SB)")) }

func (k amd64Kernel) point(p pointer, parameter string, i int) {
	k.Load(k.Param(parameter), base(p))
	if i != 0 {
		k.offset(p, p, i)
	}
}

func (k amd64Kernel) offset(p, from pointer, i int) {
	if i == 0 {
		k.MOVQ(base(from), base(p))
	} else {
		k.LEAQ(word(from, i), base(p))
	}
}

func (k amd64Kernel) clearWindow() {
	for _, w := range window {
		k.clear(w)
	}
}

func (k amd64Kernel) loadWindow(at int) {
	for i, w := range window {
		k.MOVQ(k.t(at+i), w)
	}
}

func (k amd64Kernel) storeWindow(at int) {
	for i, w := range window {
		k.MOVQ(w, k.t(at+i))
	}
}

func (k amd64Kernel) addSquares() {
	k.clearFlags()
	for i := range k.n {
		k.MOVQ(word(rows, i), reg.RDX)
		k.MULXQ(reg.RDX, lo, hi)
		for j, half := range []reg.Register{lo, hi} {
			at := 2*i + j
			var w reg.Register = reg.RDX
			if at < width {
				w = window[at] // where the reduction wants it
			}
			k.MOVQ(k.t(at), w)
			k.ADCXQ(w, w)
			k.ADOXQ(half, w)
			if at >= width {
				k.MOVQ(w, k.t(at))
			}
		}
	}
}

func (k amd64Kernel) saveCarry() { k.MOVQ(hi, k.t(k.carry())) }

func (k amd64Kernel) addToWindow(at int, withCarry bool) {
	k.clear(hi)
	if withCarry {
		k.MOVQ(k.t(k.carry()), lo)
		k.ADDQ(operand.I8(-1), lo)
	}
	for j, w := range window {
		k.ADCQ(k.t(at+j), w)
	}
	k.ADCQ(operand.U8(0), hi)
}

func (k amd64Kernel) subtractModulus() {
	n := k.n
	upper := func(i int) operand.Op {
		if i >= n-width {
			return window[i%width]
		}
		return k.t(n + i)
	}
	for i := range n {
		k.MOVQ(upper(i), lo)
		if i == 0 {
			k.SUBQ(word(columns, i), lo)
		} else {
			k.SBBQ(word(columns, i), lo)
		}
		k.MOVQ(lo, k.t(i))
	}
	k.SBBQ(operand.U8(0), hi)
	for i := range n {
		w, inWindow := upper(i).(reg.Register)
		if !inWindow {
			w = lo
			k.MOVQ(upper(i), w)
		}
		k.CMOVQCC(k.t(i), w)
		k.MOVQ(w, word(rows, i))
	}
}
