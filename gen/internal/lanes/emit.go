package lanes

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const vectorRegisters = 32

var (
	pointerRegisters = []reg.Register{reg.RDI, reg.RSI, reg.RDX}
	maskRegisters    = []reg.Register{reg.K1, reg.K2, reg.K3, reg.K4, reg.K5, reg.K6, reg.K7}

	scratch      = reg.RAX
	bitRegister  = reg.RCX // all ones if the formula's bit is 1
	frameAddress = reg.RBX
)

// An emitter writes a scheduled program with physical registers.
type emitter struct {
	x86.Vector
	Registers[*value]
	pointers map[string]reg.Register
	masks    []mask // those loaded so far, of which the latest are still held
	highest  int    // vector register used
}

// emit writes a kernel. A rehearsal, into a file that is thrown away, finds the
// size of its frame.
func emit(f *x86.File, k Kernel, order []*value, stores []store) {
	emitWithFrame(f, k, order, stores, emitWithFrame(x86.NewFile(), k, order, stores, 0))
}

func emitWithFrame(f *x86.File, k Kernel, order []*value, stores []store, slots int) (slotsUsed int) {
	e := emitter{Vector: f.Vector(8 * k.width), pointers: map[string]reg.Register{}}
	f.Func(k.Name, backend.Curve25519.Needs(backend.IFMA), "func"+k.Signature())
	for _, p := range k.formula.Params {
		switch {
		case p.Kind == formula.KindPointer:
			e.pointers[p.Name] = f.Load(f.Param(p.Name), pointerRegisters[len(e.pointers)])
		case p.Kind == formula.KindBit && !k.parallel:
			f.NEGQ(f.Load(f.Param(p.Name), bitRegister))
		}
	}
	if slots > 0 {
		f.AlignedLocal(frameAddress, slots*e.Bytes, e.Bytes)
	}

	e.Registers = NewRegisters[*value](vectorRegisters)
	for step, v := range order {
		e.Expect(step, v.inputs()...)
	}
	for i, s := range stores {
		if s.value.op == opLoad {
			panic("lanes: a result is a plain copy, which could be read after it is overwritten")
		}
		e.Expect(len(order)+i, s.value)
	}

	noted := map[string]bool{}
	for step, v := range order {
		if !noted[v.note] {
			noted[v.note] = true
			f.Comment(v.note)
		}
		e.operate(v, step)
	}
	for _, s := range stores {
		f.VMOVDQU64(f.Vector(8*s.to.lanes).Reg(e.fetch(s.value)), e.parameter(s.to))
		e.Finish([]*value{s.value})
	}
	f.ClearHigh(e.highest + 1)
	f.Ret()
	return len(e.Slots)
}

func (e *emitter) parameter(a address) operand.Mem {
	return operand.Mem{Base: e.pointers[a.param], Disp: a.offset}
}

// memory returns where a value is when not in a register, and how many lanes
// are stored there. One lane stands for all.
func (e *emitter) memory(v *value) (at operand.Mem, lanes int) {
	switch v.op {
	case opLoad:
		return e.parameter(v.from), v.from.lanes
	case opConstant:
		var words []uint64
		for _, x := range v.constant[:e.Bytes/8] {
			words = append(words, uint64(x))
		}
		if one := slices.Compact(slices.Clone(words)); len(one) == 1 {
			return e.Const(fmt.Sprintf("x%x", one[0]), x86.Words(one...)), 1
		}
		name := fnv.New32a()
		name.Write(x86.Words(words...))
		return e.Const(fmt.Sprintf("lanes%08x", name.Sum32()), x86.Words(words...)), len(words)
	}
	slot, _ := e.Slot(v)
	return operand.Mem{Base: frameAddress, Disp: slot * e.Bytes}, e.Bytes / 8
}

// claim returns a register for v, saving what it held if that is still needed.
func (e *emitter) claim(v *value) int {
	i := e.Victim()
	if old := e.Holder[i]; e.NextUse(old) != never && !old.free() {
		if slot, fresh := e.Slot(old); fresh {
			e.VMOVDQA64(e.Reg(i), operand.Mem{Base: frameAddress, Disp: slot * e.Bytes})
		}
	}
	e.Holder[i], e.highest = v, max(e.highest, i)
	return i
}

// fetch brings a value into a register.
func (e *emitter) fetch(v *value) int {
	if i := e.Find(v); i >= 0 {
		return i
	}
	i := e.claim(v)
	if v.op == opZero {
		x := e.File.Vector(16).Reg(i)
		e.VPXORQ(x, x, x)
	} else if at, lanes := e.memory(v); lanes == 1 {
		e.VPBROADCASTQ(at, e.Reg(i))
	} else {
		e.VMOVDQU64(at, e.File.Vector(8*lanes).Reg(i))
	}
	return i
}

// fromMemory reports whether an instruction should read its first operand where
// it lies: it is not in a register, and would be the first to leave one.
func (e *emitter) fromMemory(v, first *value, step int) bool {
	if e.Find(first) >= 0 || first.op == opZero || v.mask[0] != v.mask[1] { // no access under a secret mask
		return false
	}
	_, lanes := e.memory(first)
	fits := lanes == e.Bytes/8 && v.op != opMask || lanes == 1 && v.mask == mask{}
	return fits && e.LaterUse(first, step) >= e.NextUse(e.Holder[e.Victim()])
}

// operate emits the instruction that computes v.
func (e *emitter) operate(v *value, step int) {
	name, args := v.op, v.inputs()
	accumulates := unitOf(name) == multiplier
	if (accumulates || name == "VPADDQ") && e.Find(args[0]) >= 0 {
		args[0], args[1] = args[1], args[0] // only the first may be in memory
	}
	operands := make([]operand.Op, len(args))
	for i := len(args) - 1; i >= 0; i-- {
		if i > 0 || !e.fromMemory(v, args[0], step) {
			operands[i] = e.Reg(e.fetch(args[i]))
			continue
		}
		at, lanes := e.memory(args[0])
		if operands[0] = at; lanes == 1 {
			name += "_BCST"
		}
	}
	if v.immediate != 0 {
		operands = slices.Insert(operands, 0, operand.Op(operand.U8(v.immediate)))
	}
	if v.mask != (mask{}) {
		operands = append(operands, e.maskRegister(v.mask))
		if v.op != opBlend {
			name += "_Z"
		}
	}

	if accumulates {
		if e.LaterUse(args[2], step) != never {
			panic("lanes: an accumulator is used twice")
		}
		e.Holder[e.Find(args[2])] = v
		e.Finish(args)
	} else {
		// Claiming before the inputs are released could spill needlessly, and
		// claiming after could give a spill the slot that is about to be read.
		e.Finish(args[1:])
		if !operand.IsMem(operands[min(1, v.immediate)]) {
			e.Finish(args[:1])
		} else {
			defer e.Finish(args[:1])
		}
		operands = append(operands, e.Reg(e.claim(v)))
	}
	e.Emit(name, operands...)
}

// maskRegister returns a register that holds m, for the bit's value.
func (e *emitter) maskRegister(m mask) reg.Register {
	n := len(maskRegisters)
	for i := max(0, len(e.masks)-n); i < len(e.masks); i++ {
		if e.masks[i] == m {
			return maskRegisters[i%n]
		}
	}
	k := maskRegisters[len(e.masks)%n]
	e.masks = append(e.masks, m)
	if m[0] == m[1] {
		e.MOVQ(operand.U32(m[0]), scratch)
	} else {
		e.MOVQ(operand.U32(m[0]^m[1]), scratch)
		e.ANDQ(bitRegister, scratch)
		e.XORQ(operand.U32(m[0]), scratch)
	}
	e.KMOVB(reg.EAX, k)
	return k
}
