package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A vector kernel keeps each lane in the low half of its own 128-bit register,
// a width at which Intel's processors have three ports. A round is 93
// operations, and 14 copies that need no port.
type vector struct {
	sponge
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

func vectorKernel(f *x86.File, name string, features cpu.Features) {
	f.Func(name, features, keccakSignature)
	k := vector{sponge: sponge{f, reg.RSI, reg.RCX, reg.RDX}, a: home()}
	state := k.state(reg.RDI)
	for i := range k.a {
		f.VPBROADCASTQ(state.Offset(8*i), k.lane(i))
	}
	constant, end := operand.Mem{Base: reg.RAX}, reg.RBX
	f.LEAQ(k.constants().Offset(8*keccakRounds), end)

	k.begin()
	k.loop(func(i int, m operand.Mem) {
		f.VPXORQ_BCST(m, k.lane(i), k.lane(i))
	}, func() {
		f.LEAQ(k.constants(), constant.Base)
		f.AlignLoop(64)
		f.Label("rounds")
		for n := range period {
			k.theta()
			k.rows(constant.Offset(8 * n))
		}
		f.ADDQ(operand.U8(8*period), constant.Base)
		f.CMPQ(constant.Base, end)
		f.JNE(operand.LabelRef("rounds"))
	})
	k.a.mustBeHome()
	for i := range k.a {
		f.VMOVQ(k.lane(i), state.Offset(8*i))
	}
	f.ClearHigh(32)
	f.Ret()
}

// theta applies θ to two columns, and leaves its effect on the others in
// vectorEffect. Applying it to all five would save three operations, but would
// put every rotation after every XOR, and only half of Zen 5's ports rotate:
// there a round would take 36 cycles, not 31.
func (k *vector) theta() {
	k.Comment("θ")
	c := func(x int) reg.Register { return k.reg(vectorParity[x%5]) }
	for x := range 5 {
		k.Move(k.lane(lane(x, 0)), c(x))
		k.Xor3(k.lane(lane(x, 1)), k.lane(lane(x, 2)), c(x))
	}
	for x := range 5 {
		k.Xor3(k.lane(lane(x, 3)), k.lane(lane(x, 4)), c(x))
	}
	// In this order, a parity is replaced only after both its uses.
	for _, x := range []int{0, 2, 4} {
		effect := k.reg(vectorEffect[x])
		k.rotate(1, c(x+1), effect)
		k.Op("VPXOR", c(x+4), effect, effect)
	}
	for _, x := range []int{1, 3} {
		k.rotate(1, c(x+1), k.reg(vectorRotated))
		for y := range 5 {
			k.Xor3(c(x+4), k.reg(vectorRotated), k.lane(lane(x, y)))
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
				k.VPXORQ_BCST(constant, in(x), k.reg(out)) // ι
			} else {
				k.Move(in(x), k.reg(out))
			}
			k.VPTERNLOGQ(operand.U8(chiLookup), in(x+2), in(x+1), k.reg(out))
		}
	}
}

// gather finishes θ on the lanes that make up row y, and applies ρ and π.
func (k *vector) gather(y int, row rowPlan) {
	k.Commentf("Row %d: θ, ρ and π", y)
	for _, m := range row.moves {
		from, to := k.reg(m.from), k.inRow(y, m.to)
		if effect, pending := vectorEffect[m.lane%5]; pending {
			k.Op("VPXOR", k.reg(effect), from, to)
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
	return k.reg(n)
}

func (k *vector) reg(n int) reg.Register { return k.Vector(16).Reg(n) }

// lane returns the register that holds lane i now.
func (k *vector) lane(i int) reg.Register { return k.reg(k.a[i]) }

// rotate sets dst to src rotated left by n bits.
func (k *vector) rotate(n int, src, dst reg.Register) {
	if n == 0 {
		k.Move(src, dst)
		return
	}
	k.VPROLQ(operand.U8(n), src, dst)
}
