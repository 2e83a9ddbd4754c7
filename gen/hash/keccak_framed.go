package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// A framed kernel is the scalar one's plan in AVX2: the states move between two
// copies in the frame, a row at a time. A round is 184 operations.
type framed struct {
	x86.Vector
	even, odd operand.Mem
}

// The first of the five registers for the columns' parities, for θ's effect on
// them and for χ's input, and the one that is left.
const yParity, yEffect, yRow, yScratch = 0, 5, 10, 15

// newFramed reserves the copies, and points base at them.
func newFramed(v x86.Vector, base reg.Register) framed {
	even := v.AlignedLocal(base, 2*lanes*v.Bytes, v.Bytes)
	return framed{v, even, even.Offset(lanes * v.Bytes)}
}

// permute emits all the rounds, from even to even.
func (k framed) permute() {
	for i := range lanes {
		if m, sum := k.even.Offset(k.Bytes*i), k.Reg(yParity+i%5); i < 5 {
			k.Move(m, sum)
		} else {
			k.VPXOR(m, sum, sum)
		}
	}
	copies := [2]operand.Mem{k.even, k.odd}
	allRounds(k.File, 2, func(n int, constant operand.Mem) { k.round(copies[1-n], copies[n], constant) })
}

// round takes the parities of in, and leaves those of out.
func (k framed) round(out, in, constant operand.Mem) {
	parity := func(x int) reg.Register { return k.Reg(yParity + x%5) }
	effect := func(x int) reg.Register { return k.Reg(yEffect + x%5) }
	b := func(x int) reg.Register { return k.Reg(yRow + x%5) }
	k.Comment("θ")
	for x := range 5 {
		k.rotate(1, parity(x+1), effect(x))
		k.VPXOR(parity(x+4), effect(x), effect(x))
	}
	for y := range 5 {
		k.Commentf("Row %d", y)
		for x := range 5 {
			from := source(x, y)
			k.VPXOR(in.Offset(k.Bytes*from), effect(from), b(x))
			k.rotate(rotation[from], b(x), b(x))
		}
		for x := range 5 {
			t := k.Reg(yScratch)
			if y == 0 {
				t = parity(x)
			}
			k.VPANDN(b(x+2), b(x+1), t)
			k.VPXOR(b(x), t, t)
			if lane(x, y) == 0 {
				k.VPBROADCASTQ(constant, k.Reg(yScratch))
				k.VPXOR(k.Reg(yScratch), t, t) // ι
			}
			k.Move(t, out.Offset(k.Bytes*lane(x, y)))
			if y > 0 {
				k.VPXOR(t, parity(x), parity(x))
			}
		}
	}
}

// rotate sets dst to src rotated left by n bits.
func (k framed) rotate(n int, src, dst reg.Register) {
	switch t := k.Reg(yScratch); {
	case n == 0:
		k.Move(src, dst)
	case n%8 == 0:
		order := make([]byte, k.Bytes)
		for i := range order {
			order[i] = byte(i&8 | (i-n/8)&7)
		}
		k.VPSHUFB(k.Const(fmt.Sprint("rotate", n), order), src, dst)
	default:
		k.VPSRLQ(operand.U8(64-n), src, t)
		if n == 1 { // more ports add than shift
			k.VPADDQ(src, src, dst)
		} else {
			k.VPSLLQ(operand.U8(n), src, dst)
		}
		k.VPOR(t, dst, dst)
	}
}
