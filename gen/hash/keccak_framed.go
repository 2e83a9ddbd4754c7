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
	effects   operand.Mem // θ's, on each column
}

// The first of the five registers for the columns' parities, for χ's input in even
// rows and for that in odd ones, and the one that is left.
const yParity, yEvenRow, yOddRow, yScratch = 0, 5, 10, 15

// newFramed reserves the frame, and points base at it.
func newFramed(v x86.Vector, base reg.Register) framed {
	even := v.AlignedLocal(base, (2*lanes+5)*v.Bytes, v.Bytes)
	return framed{v, even, even.Offset(lanes * v.Bytes), even.Offset(2 * lanes * v.Bytes)}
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

// round takes the parities of in, and leaves those of out. χ runs a row behind,
// which gains 7% on Zen 5.
func (k framed) round(out, in, constant operand.Mem) {
	k.Comment("θ")
	for x := range 5 {
		k.rotate(1, k.parity(x+1), k.effect(x))
		k.VPXOR(k.parity(x+4), k.effect(x), k.effect(x))
		k.Move(k.effect(x), k.effects.Offset(k.Bytes*x))
	}
	k.gather(in, 0)
	for y := range 5 {
		if y < 4 {
			k.gather(in, y+1)
		}
		k.Commentf("Row %d: χ", y)
		for x := range 5 {
			t := k.Reg(yScratch)
			if y == 0 {
				t = k.parity(x)
			}
			k.VPANDN(k.inRow(x+2, y), k.inRow(x+1, y), t)
			k.VPXOR(k.inRow(x, y), t, t)
			if lane(x, y) == 0 {
				k.VPBROADCASTQ(constant, k.Reg(yScratch))
				k.VPXOR(k.Reg(yScratch), t, t) // ι
			}
			k.Move(t, out.Offset(k.Bytes*lane(x, y)))
			if y > 0 {
				k.VPXOR(t, k.parity(x), k.parity(x))
			}
		}
	}
}

// gather applies θ, ρ and π to the lanes that make up row y.
func (k framed) gather(in operand.Mem, y int) {
	k.Commentf("Row %d: θ, ρ and π", y)
	for x := range 5 {
		from, b := source(x, y), k.inRow(x, y)
		effect := k.effect(from % 5)
		if y > 1 {
			effect = b
			k.Move(k.effects.Offset(k.Bytes*(from%5)), b)
		}
		k.VPXOR(in.Offset(k.Bytes*from), effect, b)
		k.rotate(rotation[from], b, b)
	}
}

func (k framed) parity(x int) reg.Register { return k.Reg(yParity + x%5) }

// effect holds θ's effect on column x, until row 1 takes its lane of that column there.
func (k framed) effect(x int) reg.Register { return k.inRow(x+2, 1) }

// inRow holds χ's input at (x, y).
func (k framed) inRow(x, y int) reg.Register { return k.Reg([2]int{yEvenRow, yOddRow}[y%2] + x%5) }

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
