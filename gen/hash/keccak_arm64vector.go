package main

import (
	"fmt"
	"slices"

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
			armVector{f, allSHA3}.round(&a)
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

// An armVector emits rounds with a lane in each vector register.
type armVector struct {
	*a64.File
	uses sha3Use
}

// A sha3Use says which of the SHA-3 instructions a round uses. It spells the
// others out in NEON.
type sha3Use int

const (
	noSHA3       sha3Use = iota // a round is 159 operations
	rotatingSHA3                // XAR and RAX1, which save the most: 101
	allSHA3                     // 66
)

func d2(r int) a64.Operand { return a64.V(r).D2() }

// round emits θ, ρ, π and χ, and renames the lanes.
func (k armVector) round(a *placement) {
	// In this order, each effect replaces only a parity that has had both its uses.
	parity := [5]int{27, 28, 25, 29, 26}
	effect, order := [5]int{30, 27, 31, 29, 28}, [5]int{0, 2, 4, 1, 3}
	k.Comment("θ")
	for x, c := range parity {
		k.xor3(a[lane(x, 0)], a[lane(x, 1)], a[lane(x, 2)], c)
	}
	for x, c := range parity {
		k.xor3(a[lane(x, 3)], a[lane(x, 4)], c, c)
	}
	for _, x := range order {
		left, right, t := parity[(x+4)%5], parity[(x+1)%5], effect[x]
		if k.uses != noSHA3 {
			k.Op("VRAX1", d2(right), d2(left), d2(effect[x]))
			continue
		}
		if t == left {
			t = effect[order[4]]
		}
		k.rotate(1, right, t)
		bitwise(k.File, "VEOR", t, left, effect[x])
	}
	for y, row := range a.nextRound() {
		k.Comment(fmt.Sprintf("Row %d", y))
		k.gather(row.moves, effect)
		k.chi(row)
	}
}

// xor3 sets dst, which may be c, to a ^ b ^ c.
func (k armVector) xor3(a, b, c, dst int) {
	if k.uses == allSHA3 {
		bitwise(k.File, "VEOR3", a, b, c, dst)
		return
	}
	bitwise(k.File, "VEOR", b, c, dst)
	bitwise(k.File, "VEOR", a, dst, dst)
}

// rotate sets dst to another register rotated left by n bits.
func (k armVector) rotate(n, src, dst int) {
	if n == 1 { // more pipes add than shift
		k.Op("VADD", d2(src), d2(src), d2(dst))
	} else {
		k.Op("VSHL", a64.Imm(n), d2(src), d2(dst))
	}
	k.Op("VSRI", a64.Imm(64-n), d2(src), d2(dst))
}

// gather applies θ, ρ and π to the lanes that make up a row.
func (k armVector) gather(moves []move, effect [5]int) {
	if k.uses == noSHA3 { // a lane that stays needs a scratch register, so it goes first
		stays := func(m move) bool { return m.from == m.to }
		staying := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return !stays(m) })
		moves = append(staying, slices.DeleteFunc(moves, stays)...)
	}
	for _, m := range moves {
		switch n, e := rotation[m.lane], effect[m.lane%5]; {
		case n == 0:
			bitwise(k.File, "VEOR", e, m.from, m.to)
		case k.uses != noSHA3:
			k.Op("VXAR", a64.Imm(64-n), d2(e), d2(m.from), d2(m.to))
		default:
			t := m.from
			if t == m.to {
				t = lanes
			}
			bitwise(k.File, "VEOR", e, m.from, t)
			k.rotate(n, t, m.to)
		}
	}
}

// chi mixes a row.
func (k armVector) chi(row rowPlan) {
	in := func(x int) int { return row.in[x%5] }
	if k.uses == allSHA3 {
		for x, out := range row.out {
			bitwise(k.File, "VBCAX", in(x+1), in(x+2), in(x), out)
		}
		return
	}
	// No register is spare, so each product goes where a value has just died. That
	// of column 2 reads column 3 when it is already mixed, which changes none of the
	// bits that column 4 lets through.
	product := [5]int{row.out[0], row.out[1], in(0), in(0), in(1)}
	multiply := func(x int) { bitwise(k.File, "VBIC", in(x+1), in(x+2), product[x]) }
	add := func(x int) { bitwise(k.File, "VEOR", product[x], in(x), row.out[x]) }
	multiply(0)
	multiply(1)
	add(0)
	add(1)
	multiply(4)
	multiply(3)
	add(3)
	multiply(2)
	add(4)
	add(2)
}

// bitwise emits an instruction on whole vector registers, given their numbers.
func bitwise(f *a64.File, mnemonic string, registers ...int) {
	var operands []a64.Operand
	for _, r := range registers {
		operands = append(operands, a64.V(r).B16())
	}
	f.Op(mnemonic, operands...)
}
