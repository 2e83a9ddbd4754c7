package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// armVectorKernel emits the kernel on the SHA-3 instructions. It keeps each lane
// in the low half of its own register, and a round is 66 operations.
func armVectorKernel(f *a64.File, name string, features cpu.Features) {
	const word a64.V = lanes
	s, a := armSponge{f}, home()
	s.begin(name, features)
	for i := 0; i < lanes-1; i += 2 {
		f.Op("FLDPD", rState.At(8*i), a64.Pair(a64.V(i).F(), a64.V(i+1).F()))
	}
	f.Op("FMOVD", rState.At(8*(lanes-1)), a64.V(lanes-1).F())
	s.loop(func(i int, m a64.Mem) {
		f.Op("FMOVD", m, word.F())
		bitwise(f, "VEOR", int(word), i, i)
	}, func() {
		for range period {
			armVectorRound(f, &a)
			f.Op("FMOVD.P", rConstant.At(8), word.F())
			bitwise(f, "VEOR", int(word), a[0], a[0]) // ι
		}
	})
	a.mustBeHome()
	for i := 0; i < lanes-1; i += 2 {
		f.Op("FSTPD", a64.Pair(a64.V(i).F(), a64.V(i+1).F()), rState.At(8*i))
	}
	f.Op("FMOVD", a64.V(lanes-1).F(), rState.At(8*(lanes-1)))
	f.Ret()
}

// armVectorRound emits θ, ρ, π and χ, and renames the lanes.
func armVectorRound(f *a64.File, a *placement) {
	d2 := func(r int) a64.Operand { return a64.V(r).D2() }

	// In this order, each effect replaces only a parity that has had both its uses.
	parity := [5]int{27, 28, 25, 29, 26}
	effect, order := [5]int{30, 27, 31, 29, 28}, [5]int{0, 2, 4, 1, 3}
	f.Comment("θ")
	for x, c := range parity {
		bitwise(f, "VEOR3", a[lane(x, 0)], a[lane(x, 1)], a[lane(x, 2)], c)
	}
	for x, c := range parity {
		bitwise(f, "VEOR3", a[lane(x, 3)], a[lane(x, 4)], c, c)
	}
	for _, x := range order {
		f.Op("VRAX1", d2(parity[(x+1)%5]), d2(parity[(x+4)%5]), d2(effect[x]))
	}
	for y, row := range a.nextRound() {
		f.Comment(fmt.Sprintf("Row %d", y))
		for _, m := range row.moves {
			if n := rotation[m.lane]; n == 0 {
				bitwise(f, "VEOR", effect[m.lane%5], m.from, m.to)
			} else {
				f.Op("VXAR", a64.Imm(64-n), d2(effect[m.lane%5]), d2(m.from), d2(m.to))
			}
		}
		for x, out := range row.out {
			bitwise(f, "VBCAX", row.in[(x+1)%5], row.in[(x+2)%5], row.in[x], out)
		}
	}
}

// bitwise emits an instruction on whole vector registers, given their numbers.
func bitwise(f *a64.File, mnemonic string, registers ...int) {
	var operands []a64.Operand
	for _, r := range registers {
		operands = append(operands, a64.V(r).B16())
	}
	f.Op(mnemonic, operands...)
}
