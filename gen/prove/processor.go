package main

import (
	"slices"
	"strconv"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A wordMachine computes on 64-bit words that it represents as V.
type wordMachine[V any] interface {
	At(pos string)
	Fail(format string, args ...any)
	Uint(c uint64) *V
	Add64(x, y, carry *V) (sum, carryOut *V)
	Sub64(x, y, borrow *V) (difference, borrowOut *V)
	Mul64(x, y *V) (hi, lo *V)
	Mask64(bit *V) *V
	Select(bit, ifZero, ifOne *V) *V
}

// The flags are each 0 or 1, or nil if undefined.
type flags[V any] struct {
	cf, of  *V
	notCF   *V // on arm64, set in place of cf by a subtraction
	nonzero *V // zero exactly if ZF is set; it may be above 1
}

// A processor gives operands their meaning during one run of some instructions.
// Reading anything undefined fails the proof.
type processor[V any] struct {
	arch    *architecture
	m       wordMachine[V]
	storage steps.StorageOf[V]
	file    *assembly
	kernel  *asmparse.Func
	params  []sym.Param
	text    *asmparse.Func // the kernel, or the subroutine that it is in
	flags[V]
}

// form names an instruction by its mnemonic and number of operands.
func form(in *asmparse.Instr) string { return in.Op + "/" + strconv.Itoa(len(in.Args)) }

// flag returns the value of a flag that an instruction reads.
func (c *processor[V]) flag(in *asmparse.Instr, name string, value *V) *V {
	if value == nil {
		c.m.Fail("%s reads %s, which is undefined here", in.Op, name)
	}
	return value
}

func (c *processor[V]) register(r asmparse.Reg) steps.Place {
	if r != (asmparse.Reg{Name: r.Name}) || !slices.Contains(c.arch.registers, r.Name) {
		c.m.Fail("register %s is not understood", r)
	}
	if c.arch.savedByPrologue && r.Name == c.arch.prologueRegister && c.text.FrameSize <= 0 && c.kernel.FrameSize <= 0 {
		c.m.Fail("%s is not saved in a function with no frame", r)
	}
	return steps.Place{Area: steps.Register, Name: r.Name}
}

// frame returns the lowest word of a function's frame.
func frame(text *asmparse.Func) steps.Place {
	return steps.Place{Area: steps.Frame, Name: text.Sym.String() + " frame"}
}

// address returns where a memory operand points, which may be out of bounds.
func (c *processor[V]) address(op asmparse.Mem) steps.Place {
	var base steps.Place
	switch {
	case op.Index != "":
		c.m.Fail("the indexed address %s is not understood", op)
	case op.Offset != int64(int32(op.Offset)):
		c.m.Fail("the offset of %s is not understood", op)
	case op.Base == "SB" && op.Sym.Static:
		base = steps.Place{Area: steps.Constant, Name: op.Sym.Name}
	case op.Base == "SB":
		c.m.Fail("%s is undefined here", op)
	case op.Base == "FP" || op.Sym.Name != "":
		c.m.Fail("%s is not a limb of a parameter", op)
	case op.Base == c.arch.stackPointer:
		base = frame(c.text)
		base.Offset -= c.arch.localsStart
	default:
		held := c.load(asmparse.Reg{Name: op.Base})
		if held.Value != nil {
			c.m.Fail("%s is not a limb of a parameter", op)
		}
		base = held.Address
	}
	base.Offset += op.Offset
	return base
}

// place returns the register, or the word within bounds, that an operand names.
func (c *processor[V]) place(op asmparse.Operand) steps.Place {
	if r, ok := op.(asmparse.Reg); ok {
		return c.register(r)
	}
	mem, ok := op.(asmparse.Mem)
	if !ok {
		c.m.Fail("operand %s is not understood", op)
	}
	p := c.address(mem)
	within := func(text *asmparse.Func) bool {
		return p.Name == frame(text).Name && wordWithin(p.Offset, text.FrameSize)
	}
	if p.Area == steps.Frame && !within(c.text) && !within(c.kernel) {
		c.m.Fail("%s is not a word of the frame", op)
	}
	if p.Area == steps.Parameter && !wordWithin(p.Offset, int64(8*c.params[paramIndex(c.params, p.Name)].Len)) {
		c.m.Fail("%s is not a limb of a parameter", op)
	}
	return p
}

func paramIndex(params []sym.Param, name string) int {
	return slices.IndexFunc(params, func(p sym.Param) bool { return p.Name == name })
}

// load returns what an operand holds.
func (c *processor[V]) load(op asmparse.Operand) (held steps.CellOf[V]) {
	if imm, ok := op.(asmparse.Imm); ok {
		if c.arch.shortImmediates && imm.Value != int64(int32(imm.Value)) {
			c.m.Fail("%s is not a signed 32-bit immediate", op)
		}
		return steps.CellOf[V]{Value: c.m.Uint(uint64(imm.Value))}
	}
	var defined bool
	if mem, ok := op.(asmparse.Mem); ok && mem.Base == "FP" {
		if c.text == c.kernel && mem.Index == "" && wordWithin(mem.Offset, c.kernel.ArgSize) {
			held, defined = c.storage.Load(steps.Place{Area: steps.Argument, Name: c.params[mem.Offset/8].Name})
		}
	} else if p := c.place(op); p.Area == steps.Constant {
		var word uint64
		word, defined = c.file.constants[p]
		held.Value = c.m.Uint(word)
	} else {
		held, defined = c.storage.Load(p)
	}
	if !defined || held.Address == undefined {
		c.m.Fail("%s is undefined here", op)
	}
	return held
}

// The address undefined is stored in a place to forget what it held.
var undefined = steps.Place{Name: "undefined"}

// store sets a register, a frame slot or a limb of a parameter.
func (c *processor[V]) store(op asmparse.Operand, held steps.CellOf[V]) {
	p := c.place(op)
	if p.Area == steps.Constant || p.Area == steps.Parameter && held.Value == nil {
		c.m.Fail("this write to %s is not understood", op)
	}
	c.storage.Store(p, held)
}

// get returns the number that an operand holds.
func (c *processor[V]) get(op asmparse.Operand) *V {
	held := c.load(op)
	if held.Value == nil {
		c.m.Fail("the pointer in %s is used as a number", op)
	}
	return held.Value
}

func (c *processor[V]) set(op asmparse.Operand, v *V) { c.store(op, steps.CellOf[V]{Value: v}) }
