package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A vector kernel keeps each lane in its own AVX-512 register, with a state in
// each word of it. A round is 93 operations, and 14 copies that need no port.
type vector struct {
	x86.Vector
	a placement
}

// The seven registers after the lanes' have these uses in turn.
var (
	vectorParity  = [5]int{25, 26, 27, 28, 29}
	vectorEffect  = map[int]int{0: 30, 2: 31, 4: 26} // by column
	vectorRotated = 28
	vectorScratch = [2][2]int{{25, 27}, {28, 29}} // for even rows, and for odd
)

const chiLookup = 0xf0 ^ ^0xcc&0xaa // VPTERNLOGQ's table for dst ^ (^b & c)

// vectorKernel absorbs into one state. It uses the low halves of 128-bit
// registers, a width at which Intel's processors have three ports.
func vectorKernel(f *x86.File, name string, features cpu.Features) {
	f.Func(name, features, keccakSignature)
	s, k := sponge{f, reg.RSI, reg.RCX, reg.RDX}, vector{f.Vector(16), home()}
	state := s.state(reg.RDI)
	for i := range k.a {
		f.VPBROADCASTQ(state.Offset(8*i), k.lane(i))
	}
	s.begin()
	s.loop(func(i int, m operand.Mem) {
		f.VPXORQ_BCST(m, k.lane(i), k.lane(i))
	}, k.permute)
	for i := range k.a {
		f.VMOVQ(k.lane(i), state.Offset(8*i))
	}
	f.ClearHigh(32)
	f.Ret()
}

// permute emits all the rounds.
func (k *vector) permute() {
	allRounds(k.File, period, func(_ int, constant operand.Mem) {
		k.theta()
		k.rows(constant)
	})
	k.a.mustBeHome()
}

// allRounds emits a loop with so many rounds in its body. It overwrites AX and BX.
func allRounds(f *x86.File, unrolled int, round func(n int, constant operand.Mem)) {
	constant, end := operand.Mem{Base: reg.RAX}, reg.RBX
	f.LEAQ(constantsTable(f), constant.Base)
	f.LEAQ(constant.Offset(8*keccakRounds), end)
	f.AlignLoop(64)
	f.Label("rounds")
	for n := range unrolled {
		round(n, constant.Offset(8*n))
	}
	f.ADDQ(operand.U8(8*unrolled), constant.Base)
	f.CMPQ(constant.Base, end)
	f.JNE(operand.LabelRef("rounds"))
}

// theta applies θ to two columns, and leaves its effect on the others in
// vectorEffect. Applying it to all five would save three operations, but would
// put every rotation after every XOR, and only half of Zen 5's ports rotate:
// there a round would take 36 cycles, not 31.
func (k *vector) theta() {
	k.Comment("θ")
	c := func(x int) reg.Register { return k.Reg(vectorParity[x%5]) }
	for x := range 5 {
		k.Move(k.lane(lane(x, 0)), c(x))
		k.Xor3(k.lane(lane(x, 1)), k.lane(lane(x, 2)), c(x))
	}
	for x := range 5 {
		k.Xor3(k.lane(lane(x, 3)), k.lane(lane(x, 4)), c(x))
	}
	// In this order, a parity is replaced only after both its uses.
	for _, x := range []int{0, 2, 4} {
		effect := k.Reg(vectorEffect[x])
		k.rotate(1, c(x+1), effect)
		k.Op("VPXOR", c(x+4), effect, effect)
	}
	for _, x := range []int{1, 3} {
		k.rotate(1, c(x+1), k.Reg(vectorRotated))
		for y := range 5 {
			k.Xor3(c(x+4), k.Reg(vectorRotated), k.lane(lane(x, y)))
		}
	}
}

// rows emits the rest of the round, and renames the lanes. χ runs a row behind,
// so that rotations and logic stay mixed.
func (k *vector) rows(constant operand.Mem) {
	rows := k.a.nextRound()
	k.gather(0, rows[0])
	for y, row := range rows {
		if y+1 < len(rows) {
			k.gather(y+1, rows[y+1])
		}
		k.Commentf("Row %d: χ", y)
		in := func(x int) reg.Register { return k.inRow(y, row.in[x%5]) }
		for x, out := range row.out {
			if lane(x, y) == 0 {
				k.VPXORQ_BCST(constant, in(x), k.Reg(out)) // ι
			} else {
				k.Move(in(x), k.Reg(out))
			}
			k.VPTERNLOGQ(operand.U8(chiLookup), in(x+2), in(x+1), k.Reg(out))
		}
	}
}

// gather finishes θ on the lanes that make up row y, and applies ρ and π.
func (k *vector) gather(y int, row rowPlan) {
	k.Commentf("Row %d: θ, ρ and π", y)
	for _, m := range row.moves {
		from, to := k.Reg(m.from), k.inRow(y, m.to)
		if effect, pending := vectorEffect[m.lane%5]; pending {
			k.Op("VPXOR", k.Reg(effect), from, to)
			from = to
		}
		k.rotate(rotation[m.lane], from, to)
	}
}

// inRow returns the register that row y's plan calls n.
func (k *vector) inRow(y, n int) reg.Register {
	if n >= lanes {
		n = vectorScratch[y%2][n-lanes]
	}
	return k.Reg(n)
}

// lane returns the register that holds lane i now.
func (k *vector) lane(i int) reg.Register { return k.Reg(k.a[i]) }

// rotate sets dst to src rotated left by n bits.
func (k *vector) rotate(n int, src, dst reg.Register) {
	if n == 0 {
		k.Move(src, dst)
		return
	}
	k.VPROLQ(operand.U8(n), src, dst)
}
