package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// write386Row emits z += x·y for any length: eight words at a time, then two, then one.
// A 64-bit lane holds a product, a word of z and the carry, whose sum cannot overflow.
func write386Row() {
	f := x86.NewFile386()
	f.Func("addMulKernel", backend.RSAWords.Needs(backend.SSE2), addMulSignature)
	z, x, left := operand.Mem{Base: reg.RDI}, operand.Mem{Base: reg.RSI}, reg.RCX
	y, carry, product, addend := reg.X0, reg.X1, reg.X2, reg.X3
	f.Load(f.Param("z").Base(), z.Base)
	f.Load(f.Param("z").Len(), left)
	f.Load(f.Param("x").Base(), x.Base)
	f.MOVD(f.Load(f.Param("y"), reg.RAX), y)
	f.Zero(carry)
	for _, step := range []int{width, 2, 1} {
		loop, test := f.NewLabel("loop"), f.NewLabel("test")
		f.JMP(operand.LabelRef(test))
		f.Label(loop)
		for i := range step {
			f.MOVD(x.Offset(4*i), product)
			f.MOVD(z.Offset(4*i), addend)
			f.PMULULQ(y, product)
			f.PADDQ(addend, product)
			f.PADDQ(product, carry)
			f.MOVD(carry, z.Offset(4*i))
			f.PSRLQ(operand.U8(32), carry)
		}
		f.ADDQ(operand.U8(4*step), x.Base)
		f.ADDQ(operand.U8(4*step), z.Base)
		f.SUBQ(operand.U8(step), left)
		f.Label(test)
		f.CMPQ(left, operand.U8(step))
		f.JGE(operand.LabelRef(loop))
	}
	f.MOVD(carry, reg.RAX)
	f.Store(reg.RAX, f.Return("carry"))
	f.Ret()
	f.Write("rsa/internal/bignum/row_386.s")
}
