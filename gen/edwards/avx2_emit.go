package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ctcrypto/ctcrypto/gen/internal/lanes"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// An emitter gives a program's values their registers.
type emitter struct {
	x86.Vector
	lanes.Registers[*value]
	saved map[*value]bool // those that are read from the frame at some time
}

// emit writes the function's body. A rehearsal finds which values leave their
// registers, so that each can be saved as soon as it is made, and a second one
// finds the size of the frame.
func (p *program) emit(f *x86.File) {
	e := emitter{saved: map[*value]bool{}}
	for range 2 {
		scratch := x86.NewFile()
		scratch.Func(avx2Kernel, f.Features, avx2Signature)
		e.run(scratch, p.steps)
	}
	e.run(f, p.steps)
}

func (e *emitter) run(f *x86.File, steps []*value) {
	f.Load(f.Param("s"), stateAddress)
	f.Load(f.Param("u"), rowsAddress)
	f.AlignedLocal(frameAddress, len(e.Slots)*vectorBytes, vectorBytes)
	*e = emitter{Vector: f.Vector(vectorBytes), saved: e.saved, Registers: lanes.NewRegisters[*value](16)}
	for i, v := range steps {
		e.Expect(i, v.args...)
	}
	for _, v := range steps {
		if v.comment != "" {
			f.Comment(v.comment)
		} else {
			e.operate(v)
		}
	}
	f.Ret()
}

// claim returns the register that is best reused, and gives it to v.
func (e *emitter) claim(v *value) operand.Op {
	best := e.Victim()
	e.Holder[best] = v
	return e.Reg(best)
}

// memory returns where v is when not in a register.
func (e *emitter) memory(v *value) operand.Mem {
	switch {
	case v.constant != nil:
		var words []uint64
		for _, x := range v.constant {
			words = append(words, uint64(x))
		}
		return e.Const(v.name, x86.Words(words...))
	case v.name != "":
		param, err := e.Param(v.name).Resolve()
		output.Check(err)
		return param.Addr
	case v.home != nil:
		return *v.home
	}
	e.saved[v] = true
	slot, _ := e.Slot(v)
	return operand.Mem{Base: frameAddress, Disp: slot * vectorBytes}
}

// anywhere returns the register that holds v, or else its memory.
func (e *emitter) anywhere(v *value) operand.Op {
	if i := e.Find(v); i >= 0 {
		return e.Reg(i)
	}
	return e.memory(v)
}

// register brings v into a register.
func (e *emitter) register(v *value) operand.Op {
	if at := e.anywhere(v); operand.IsMem(at) {
		e.VMOVDQU(at, e.claim(v))
	}
	return e.anywhere(v)
}

// operate emits the instruction of v.
func (e *emitter) operate(v *value) {
	x, y := v.args[0], v.args[len(v.args)-1]
	var sources []operand.Op
	switch v.instruction {
	case "VPBROADCASTQ", "VMOVQ":
		sources = []operand.Op{e.memory(x).Offset(v.lane * wordBytes)}
	case "VPSLLQ", "VPSRLQ", "VPSHUFD", "VMOVDQU":
		sources = []operand.Op{e.register(x)}
	case "VPADDQ", "VPMULUDQ", "VPMULDQ", "VPAND", "VPXOR":
		// If neither is in a register, the one that is needed again sooner gets it.
		if now := e.NextUse(x); e.Find(y) < 0 && (e.Find(x) >= 0 || e.LaterUse(x, now) < e.LaterUse(y, now)) {
			x, y = y, x
		}
		fallthrough
	default:
		second := e.register(y)
		sources = []operand.Op{e.anywhere(x), second}
	}
	e.Finish(v.args)
	if v.home != nil {
		e.VMOVDQU(sources[0], *v.home)
		return
	}
	result := e.claim(v)
	if v.instruction == "VMOVQ" {
		result = e.File.Vector(16).Reg(e.Find(v))
	}
	e.Emit(v.instruction, slices.Concat(v.immediate, sources, []operand.Op{result})...)
	if e.saved[v] {
		e.VMOVDQU(e.anywhere(v), e.memory(v))
	}
}
