package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// groupSize is how many registers' lanes share a general register, a bit each.
const groupSize = 5

// normalise brings every limb of sum below 2⁵² and stores the result.
//
// One parallel pass leaves each limb below 2⁵² + 2⁹, so that it carries at most
// 1. A limb above the mask generates a carry, and one equal to it propagates a
// carry. With a bit for each lane, the integer addition 2·generate + propagate
// then ripples as the limbs would, however far, in a fixed time.
func (p ifmaMultiplier) normalise() {
	below, own := p.zero, p.high
	spare := p.digit
	for _, s := range p.sum {
		p.VPSRLQ(operand.U8(limbBits), s, own)
		p.VALIGNQ(operand.U8(8-p.ways), below, own, p.carry)
		p.VPANDQ(p.mask, s, s)
		p.VPADDQ(p.carry, s, s)
		below, own, spare = own, spare, own
	}

	overflow := []reg.Register{reg.R12, reg.R13}[:p.ways] // from one group to the next
	for _, c := range overflow {
		p.XORQ(c, c)
	}
	for group := range slices.Chunk(p.sum, groupSize) {
		p.ripple(group, overflow)
	}
	for r, s := range p.sum {
		p.Move(s, result.Offset(64*r))
	}
}

// ripple settles the carries of a group of registers.
func (p ifmaMultiplier) ripple(group, overflow []reg.Register) {
	generate, propagate, incoming := reg.R8, reg.R9, reg.R10
	const equal, above = 0, 6
	p.compare(above, group, generate)
	p.compare(equal, group, propagate)

	bits := 8 * len(group)
	if p.ways == 1 {
		p.LEAQ(operand.Mem{Base: propagate, Index: generate, Scale: 2}, incoming)
		p.ADDQ(overflow[0], incoming)
		p.MOVQ(incoming, overflow[0])
	} else {
		// Each number has its own addition, in which the other's lanes propagate.
		p.XORQ(incoming, incoming)
		for way, c := range overflow {
			others := uint64(0xaaaaaaaaaaaaaaaa) >> way & (1<<bits - 1)
			p.MOVQ(operand.U64(others), reg.RAX)
			p.MOVQ(operand.U64(^others), reg.R11)
			p.ORQ(propagate, reg.RAX)
			p.ADDQ(reg.RAX, c)
			p.MOVQ(generate, reg.RAX)
			p.ANDQ(reg.R11, reg.RAX)
			p.LEAQ(operand.Mem{Base: c, Index: reg.RAX, Scale: 2}, c)
			p.ANDQ(c, reg.R11)
			p.ORQ(reg.R11, incoming)
		}
	}
	for _, c := range overflow {
		p.SHRQ(operand.U8(bits), c)
	}
	p.XORQ(propagate, incoming)

	// Modulo 2⁵², subtracting the mask adds 1.
	for _, s := range group {
		p.KMOVB(incoming.As32(), reg.K2)
		p.SHRQ(operand.U8(8), incoming)
		p.VPSUBQ(p.mask, s, reg.K2, s)
		p.VPANDQ(p.mask, s, s)
	}
}

// compare sets a bit of dst for each lane that stands in the relation to the mask.
func (p ifmaMultiplier) compare(relation uint8, group []reg.Register, dst reg.GPPhysical) {
	for r, s := range group {
		p.VPCMPUQ(operand.U8(relation), p.mask, s, reg.K2)
		if r == 0 {
			p.KMOVB(reg.K2, dst.As32())
			continue
		}
		p.KMOVB(reg.K2, reg.EAX)
		p.SHLQ(operand.U8(8*r), reg.RAX)
		p.ORQ(reg.RAX, dst)
	}
}
