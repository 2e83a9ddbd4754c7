package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// A ifmaMultiplier emits Montgomery products of one shape.
//
// With n registers a step is 4n multiplications, or about 3n in a square. Ice
// Lake starts one a cycle and Zen 5 two, so the wait for the next quotient digit
// matters as much. On the scaled modulus that is a broadcast, a multiplication
// and an addition: 8 cycles on Ice Lake and 11 on Zen 5, against 17 and about 27
// on the modulus itself.
type ifmaMultiplier struct {
	*x86.File
	lanes, ways int

	sum []reg.Register // the accumulator
	row []reg.Register // what each limb of the other factor multiplies

	pending         reg.Register // a part of sum[0] that has yet to be added to it
	digit, previous reg.Register // of the quotient: this step's, and the last's

	limb, high, carry   reg.Register // scratch
	inverse, mask, zero reg.Register // constants
}

// lowest selects the lowest limb of each number in a register.
var lowest = reg.K1

// newIFMAMultiplier assigns the registers and loads the constants.
func newIFMAMultiplier(f *x86.File, lanes, ways int) ifmaMultiplier {
	v := f.Vector(64)
	p := ifmaMultiplier{
		File: f, lanes: lanes, ways: ways,
		limb: v.Reg(10), digit: v.Reg(11), high: v.Reg(12), carry: v.Reg(13), zero: v.Reg(14),
		pending: v.Reg(15), previous: v.Reg(29), inverse: v.Reg(30), mask: v.Reg(31),
	}
	for r := range registers(lanes) {
		p.sum = append(p.sum, v.Reg(r))
		p.row = append(p.row, v.Reg(16+r))
	}
	p.broadcast(f.Pointer("inverse", reg.RAX), p.inverse)
	f.VPBROADCASTQ(f.Const("mask", x86.Words[uint64](1<<limbBits-1)), p.mask)
	f.MOVL(operand.U32(1<<ways-1), reg.EAX)
	f.KMOVB(reg.EAX, lowest)
	p.clear(p.zero)
	return p
}

func (p ifmaMultiplier) clear(r reg.Register) { p.Zero(p.Vector(16).As(r)) }

// broadcast fills dst with one limb of each number.
func (p ifmaMultiplier) broadcast(src operand.Mem, dst reg.Register) {
	if p.ways == 1 {
		p.VPBROADCASTQ(src, dst)
	} else {
		p.BroadcastLane(src, dst)
	}
}

// multiply stores the product of row and factor.
func (p ifmaMultiplier) multiply() {
	p.start()
	p.steps(p.lanes/p.ways-1, 0)
	p.lastStep(0)
	p.normalise()
}

// square replaces the result, which is also in sum, with its square.
//
// Cut x into blocks of one register. The limbs of block k multiply block k
// itself and twice the number above it, and skip the blocks below. That double
// has the limbs of 2x, except that no bit enters its lowest one.
func (p ifmaMultiplier) square() {
	p.MOVQ(result.Base, factor.Base)
	p.Move(p.sum[0], p.row[0])
	for r := 1; r < len(p.sum); r++ {
		p.VALIGNQ(operand.U8(8-p.ways), p.sum[r-1], p.sum[r], p.carry)
		p.VPSRLQ(operand.U8(limbBits-1), p.carry, p.carry)
		p.VPADDQ(p.sum[r], p.sum[r], p.row[r]) // the multiplier ignores bit 52
		p.VPORQ(p.carry, p.row[r], p.row[r])
	}
	p.start()
	for k := range p.row {
		if k > 0 {
			p.Move(result.Offset(64*k), p.row[k])
		}
		if k+1 < len(p.row) {
			p.Move(result.Offset(64*(k+1)), p.carry)
			p.VPADDQ(p.carry, p.carry, lowest, p.row[k+1])
			p.steps(8/p.ways, k)
		} else {
			p.steps((p.lanes-8*k)/p.ways-1, k)
			p.lastStep(k)
		}
	}
	p.normalise()
}

// start empties the accumulator.
func (p ifmaMultiplier) start() {
	for _, r := range append([]reg.Register{p.pending, p.digit}, p.sum...) {
		p.clear(r)
	}
}

// steps emits a loop over the next count limbs of the factor. Each step adds
// the limb times row[first:], takes the lowest limb as the digit, moves the sum
// down by a limb, and adds the digit times the scaled modulus. The high halves
// of a product belong one limb up, so they are added one move later.
func (p ifmaMultiplier) steps(count, first int) {
	p.MOVL(operand.U32(count), reg.ECX)
	loop := p.NewLabel("step")
	p.Label(loop)
	p.beginStep(first)
	p.spread(p.sum[0], p.digit) // the multiplier ignores all but 52 bits
	p.moveDown(first, func(r int, dst reg.Register) {
		p.VPMADD52LUQ(scaled.Offset(64*r), p.digit, dst)
	})
	p.ADDQ(operand.U8(8*p.ways), factor.Base)
	p.DECL(reg.ECX)
	p.JNE(operand.LabelRef(loop))
}

// lastStep adds the multiple of the modulus itself that clears the lowest limb.
// The scaled modulus would leave the sum a limb too long.
func (p ifmaMultiplier) lastStep(first int) {
	p.beginStep(first)
	p.clear(p.digit)
	p.VPMADD52LUQ(p.inverse, p.sum[0], p.digit)
	p.spread(p.digit, p.digit)
	for r, s := range p.sum {
		p.VPMADD52LUQ(modulus.Offset(64*r), p.digit, s)
	}
	p.moveDown(first, func(r int, dst reg.Register) {
		p.VPMADD52HUQ(modulus.Offset(64*r), p.digit, dst)
	})
	p.VPADDQ(p.pending, p.sum[0], p.sum[0])
}

// beginStep adds the low halves of the next limb times row[first:], and
// completes the lowest register.
func (p ifmaMultiplier) beginStep(first int) {
	p.broadcast(factor, p.limb)
	for r := first; r < len(p.sum); r++ {
		p.VPMADD52LUQ(p.row[r], p.limb, p.sum[r])
	}
	p.VPADDQ(p.pending, p.sum[0], p.sum[0])
	p.Move(p.digit, p.previous)
}

// moveDown drops the lowest limb, keeping its carry, and adds the high halves
// that are due. Then addDigit adds the digit's share of register r to dst.
func (p ifmaMultiplier) moveDown(first int, addDigit func(r int, dst reg.Register)) {
	p.VPSRLQ_Z(operand.U8(limbBits), p.sum[0], lowest, p.carry)
	for r, s := range p.sum {
		above := p.zero
		if r+1 < len(p.sum) {
			above = p.sum[r+1]
		}
		p.VALIGNQ(operand.U8(p.ways), s, above, s)

		// Multiplications in place wait for each other and for the move. Where
		// that would set the pace, they are summed on the side.
		dst := s
		switch {
		case r == 0:
			dst = p.pending
		case len(p.sum) <= 5 || r == 1 || r >= first:
			dst = p.high
		}
		if dst != s {
			p.clear(dst)
		}
		if r >= first {
			p.VPMADD52HUQ(p.row[r], p.limb, dst)
		}
		p.VPMADD52HUQ(scaled.Offset(64*r), p.previous, dst)
		if r == 0 {
			p.VPADDQ(p.carry, dst, dst)
		}
		addDigit(r, dst)
		if dst == p.high {
			p.VPADDQ(dst, s, s)
		}
	}
}

// spread fills dst with the lowest limb of each number in src.
func (p ifmaMultiplier) spread(src, dst reg.Register) {
	if p.ways == 1 {
		p.VPBROADCASTQ(p.Vector(16).As(src), dst)
	} else {
		p.VSHUFI64X2(operand.U8(0), src, src, dst)
	}
}
