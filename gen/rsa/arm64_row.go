package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

// addMul emits z += x·y for any length: eight words at a time, then two, then one.
func (e arm64) addMul() {
	e.Func("addMulKernel", arm64Features, addMulSignature)
	z, x, left := arm64Pointers[sum], arm64Pointers[columns], spare
	e.Op("MOVD", e.Param("z_base"), z)
	e.Op("MOVD", e.Param("z_len"), left)
	e.Op("MOVD", e.Param("x_base"), x)
	e.Op("MOVD", e.Param("y"), multiplier)
	e.Op("MOVD", a64.ZR, high)
	for _, step := range []int{width, 2, 1} {
		loop, test := e.NewLabel("loop"), e.NewLabel("test")
		e.Op("B", test)
		e.Place(loop)
		e.LoadWords(x.At(0), factors[:step]...)
		e.LoadWords(z.At(0), arm64Window[:step]...)
		e.products(arm64Window[:step], factors[:step], multiplier, true)
		e.Op("ADC", a64.ZR, high, high)
		e.StoreWords(z.At(0), arm64Window[:step]...)
		e.Op("ADD", a64.Imm(8*step), x)
		e.Op("ADD", a64.Imm(8*step), z)
		e.Op("SUB", a64.Imm(step), left)
		e.Place(test)
		e.Op("CMP", a64.Imm(step), left)
		e.Op("BGE", loop)
	}
	e.Op("MOVD", high, e.Param("carry"))
	e.Ret()
}
