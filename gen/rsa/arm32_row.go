package main

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// writeARMRow emits z += x·y for any length: eight words at a time, then two, then one.
// One UMAAL adds a product, a word of z and the carry.
func writeARMRow() {
	f := a32.NewFile()
	f.Func("addMulKernel", backend.RSAWords.Needs(backend.UMAAL), addMulSignature)
	const z, x, left, y, carry a32.R = 0, 1, 2, 3, 12
	sums, factors := []a32.R{4, 5, 6, 7}, []a32.R{8, 9}
	list := func(regs []a32.R) a32.Operand { return asmfile.Spell("[%s]", asmfile.Join(regs)) }
	f.Op("MOVW", f.Param("z_base"), z)
	f.Op("MOVW", f.Param("z_len"), left)
	f.Op("MOVW", f.Param("x_base"), x)
	f.Op("MOVW", f.Param("y"), y)
	f.Op("MOVW", a32.Imm(0), carry)
	for _, step := range []int{width, 2, 1} {
		loop, test := f.NewLabel("loop"), f.NewLabel("test")
		f.Op("B", test)
		f.Place(loop)
		sums := sums[:min(step, len(sums))]
		for range step / len(sums) {
			f.Op("MOVM.IA", z.At(0), list(sums))
			for some := range slices.Chunk(sums, len(factors)) {
				f.Op("MOVM.IA.W", x.At(0), list(factors[:len(some)]))
				for i, sum := range some {
					f.Op("UMAAL", factors[i], y, a32.Pair{Hi: carry, Lo: sum})
				}
			}
			f.Op("MOVM.IA.W", list(sums), z.At(0))
		}
		f.Op("SUB", a32.Imm(step), left)
		f.Place(test)
		f.Op("CMP", a32.Imm(step), left)
		f.Op("BGE", loop)
	}
	f.Op("MOVW", carry, f.Param("carry"))
	f.Ret()
	f.Write("rsa/internal/bignum/row_arm.s")
}
