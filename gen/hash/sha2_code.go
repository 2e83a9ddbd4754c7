package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// Code is a run of instructions not yet emitted, so that it can be interleaved
// with another.
type code []instruction

type instruction struct {
	name     string
	operands []operand.Op
}

func (c *code) add(name string, operands ...operand.Op) {
	*c = append(*c, instruction{name, operands})
}

// emit emits c, with the instructions of filler spread evenly through it.
func (c code) emit(f *x86.File, filler code) {
	for i, inst := range c {
		f.Emit(inst.name, inst.operands...)
		for _, inst := range filler[i*len(filler)/len(c) : (i+1)*len(filler)/len(c)] {
			f.Emit(inst.name, inst.operands...)
		}
	}
}
