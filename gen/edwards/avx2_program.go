package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	wordBytes   = 8
	vectorBytes = shortLanes * wordBytes
)

var (
	stateAddress = reg.RDI
	rowsAddress  = reg.RSI
	frameAddress = reg.RAX
)

// A value is a vector, or a step that has no result. It starts in memory if it has
// no instruction.
type value struct {
	instruction string
	immediate   []operand.Op
	args        []*value // in the assembler's order: only the first may be in memory
	comment     string

	lane     int // of the argument, for an instruction that loads one word
	home     *operand.Mem
	name     string // of a constant or a parameter
	constant []int64
}

// A program is straight-line code that assigns each value once.
type program struct {
	steps     []*value
	constants map[string]*value
}

func (p *program) record(v *value) *value {
	p.steps = append(p.steps, v)
	return v
}

func (p *program) comment(text string) { p.record(&value{comment: text}) }

func (p *program) op(instruction string, args ...*value) *value {
	return p.record(&value{instruction: instruction, args: args})
}

func (p *program) immediate(instruction string, n int, args ...*value) *value {
	return p.record(&value{instruction: instruction, args: args, immediate: []operand.Op{operand.U8(n)}})
}

// add takes nil for zero.
func (p *program) add(x, y *value) *value {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return p.op("VPADDQ", y, x)
}

// multiply reads the low 32 bits of each lane.
func (p *program) multiply(x, y *value) *value { return p.op("VPMULUDQ", y, x) }

// broadcast copies one lane to all. Like word, it goes through memory, which takes
// no vector unit.
func (p *program) broadcast(x *value, lane int) *value {
	return p.record(&value{instruction: "VPBROADCASTQ", args: []*value{x}, lane: lane})
}

// word moves one lane to the first, and clears the others.
func (p *program) word(x *value, lane int) *value {
	return p.record(&value{instruction: "VMOVQ", args: []*value{x}, lane: lane})
}

func (p *program) store(x, to *value) {
	p.record(&value{instruction: "VMOVDQU", args: []*value{x}, home: to.home})
}

// constant takes a number for each lane, or one for all.
func (p *program) constant(name string, words ...int64) *value {
	words = slices.Repeat(words, shortLanes/len(words))
	if p.constants == nil {
		p.constants = map[string]*value{}
	}
	if old := p.constants[name]; old == nil {
		p.constants[name] = &value{name: name, constant: words}
	} else if !slices.Equal(old.constant, words) {
		panic("two constants are named " + name)
	}
	return p.constants[name]
}

// laneIndex is the index with which VPERMD picks the given lanes.
func (p *program) laneIndex(name string, from ...int64) *value {
	var index []int64
	for _, lane := range from {
		index = append(index, (2*lane+1)<<32|2*lane)
	}
	return p.constant(name, index...)
}

func (p *program) flip() *value { return &value{name: "flip"} }

// state returns limb i of the parameter s.
func (p *program) state(i int) *value {
	return &value{home: &operand.Mem{Base: stateAddress, Disp: i * vectorBytes}}
}

// row returns one of the three vectors in row i of the parameter u.
func (p *program) row(i, v int) *value {
	return &value{home: &operand.Mem{Base: rowsAddress, Disp: (3*i + v) * vectorBytes}}
}
