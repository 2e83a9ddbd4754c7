package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// addMul emits z += x·y for any length: eight words at a time, then one.
func (e amd64) addMul() {
	e.Func("addMulKernel", amd64Features, addMulSignature)
	z, x := sum, rows
	left, zero := reg.R8, reg.R9
	carry := reg.RBX
	e.Load(e.Param("z").Base(), base(z))
	e.Load(e.Param("z").Len(), left)
	e.Load(e.Param("x").Base(), base(x))
	e.Load(e.Param("y"), reg.RDX)
	e.clear(carry)
	for _, step := range []int{width, 1} {
		loop, test := e.NewLabel("loop"), e.NewLabel("test")
		e.JMP(operand.LabelRef(test))
		e.Label(loop)
		e.clear(zero)
		previous, next := carry, hi
		for i := range step {
			e.MULXQ(word(x, i), lo, next)
			e.ADCXQ(previous, lo)
			e.ADOXQ(word(z, i), lo)
			e.MOVQ(lo, word(z, i))
			previous, next = next, previous
		}
		e.ADCXQ(zero, previous)
		e.ADOXQ(zero, previous)
		if previous != carry {
			e.MOVQ(previous, carry)
		}
		e.LEAQ(word(x, step), base(x))
		e.LEAQ(word(z, step), base(z))
		e.SUBQ(operand.U8(step), left)
		e.Label(test)
		e.CMPQ(left, operand.U8(step))
		e.JGE(operand.LabelRef(loop))
	}
	e.Store(carry, e.Return("carry"))
	e.Ret()
}
