package x86

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// arithmetic lowers the instructions that move pointers and bound indexes.
func (in *instr) arithmetic() {
	if !in.arity(1, 2) {
		return
	}
	x, y := in.read(in.dst(), in.size), in.Const(1)
	if len(in.args) == 2 {
		y = in.read(in.args[0], in.size)
	}
	imm, isImm := in.args[0].(asmparse.Imm)
	var v effect.Loc
	switch op := in.op[:3]; {
	case in.isConstant(in.args):
		v = in.Const(0)
	case op == "ADD" || op == "INC":
		v = in.Add(x, y)
	case op == "SUB" || op == "DEC":
		v = in.Sub(x, y)
	case isImm:
		v = in.And(x, imm.Value)
	default:
		v = in.Mix(x, y)
	}
	in.setFlags(v)
	in.write(in.dst(), v, in.size)
}

func (in *instr) address() {
	if in.arity(2, 2) {
		in.write(in.dst(), in.addressOf(in.args[0]), in.size)
	}
}

// shift lowers shifts and rotations, and with three operands SHLD and SHRD.
func (in *instr) shift() {
	if !in.arity(2, 3) {
		return
	}
	count, x := in.read(in.args[0], 1), in.read(in.dst(), in.size)
	in.Leak(finding.ShiftCount, count)
	v := in.Mix(count, x, in.read(in.args[1], in.size))
	if in.traits&readsCF != 0 {
		v = in.Mix(v, cf)
	}
	imm, isImm := in.args[0].(asmparse.Imm)
	if isImm && len(in.args) == 2 && strings.HasPrefix(in.op, "SHL") && 0 < imm.Value && imm.Value < 16 {
		v = in.Scale(x, 1<<imm.Value)
	}
	// A count of zero leaves the flags alone, and only a count of one defines OF.
	switch {
	case !isImm || imm.Value&31 == 0:
		in.traits = undefines
	case imm.Value != 1 && in.traits&setsOF != 0:
		in.traits &^= setsOF
		in.Set(of, in.Mix(of, in.Flag(v)))
	}
	in.setFlags(v)
	in.write(in.dst(), v, in.size)
}

func (in *instr) multiply() {
	if len(in.args) != 1 {
		if in.form = update; len(in.args) == 3 {
			in.form = compute
		}
		in.regular(nil)
		return
	}
	in.setWide(in.Mix(in.read(in.args[0], in.size), in.low(ax, in.size)))
}

// setWide writes the two halves of a product, or a quotient and a remainder.
func (in *instr) setWide(v effect.Loc) {
	in.setFlags(v)
	if in.size == 1 {
		in.setLow(ax, v, 2)
		return
	}
	in.setLow(ax, v, in.size)
	in.setLow(dx, v, in.size)
}

func (in *instr) multiplyX() {
	if in.arity(3, 3) {
		v := in.Mix(in.read(in.args[0], in.size), in.low(dx, in.size))
		in.write(in.args[1], v, in.size)
		in.write(in.args[2], v, in.size)
	}
}

func (in *instr) divide() {
	if !in.arity(1, 1) {
		return
	}
	v := in.Mix(in.read(in.args[0], in.size), in.low(ax, max(in.size, 2)))
	if in.size > 1 {
		v = in.Mix(v, in.low(dx, in.size))
	}
	in.Leak(finding.Division, v)
	in.setWide(v)
}

// extend lowers MOVBQZX and its like, which name both sizes.
func (in *instr) extend() {
	if !in.arity(2, 2) {
		return
	}
	v := in.read(in.args[0], suffixSize(in.op[3]))
	if strings.HasSuffix(in.op, "SX") {
		v = in.Mix(v)
	}
	in.write(in.dst(), v, suffixSize(in.op[4]))
}

func (in *instr) exchange() {
	if !in.arity(2, 2) {
		return
	}
	a, b := in.args[0], in.args[1]
	x, y := in.Offset(in.read(a, in.size), 0), in.Offset(in.read(b, in.size), 0)
	switch in.op[:len(in.op)-1] {
	case "XADD":
		x = in.Add(x, y)
		in.setFlags(x)
	case "CMPXCHG":
		equal := in.Mix(y, in.low(ax, in.size))
		in.setFlags(equal)
		in.write(b, in.Select(equal, x, y), in.size)
		in.Set(ax, in.Select(equal, ax, y))
		return
	}
	if isMemory(b) { // its address may use the other operand
		a, b, x, y = b, a, y, x
	}
	in.write(a, y, in.size)
	in.write(b, x, in.size)
}

// bitTest lowers BT and its like. In memory, a bit number in a register is an index.
func (in *instr) bitTest() {
	if !in.arity(2, 2) {
		return
	}
	bit, writes := in.read(in.args[0], in.size), len(in.op) == len("BTSQ")
	if isMemory(in.dst()) && registerOf(in.args[0]).class != 0 {
		addr := in.Add(in.addressOf(in.dst()), in.Flag(bit))
		in.setFlags(in.Load(addr, in.size))
		if writes {
			in.MayStore(addr, in.Flag(bit), in.size)
		}
		return
	}
	v := in.Mix(bit, in.read(in.dst(), in.size))
	in.setFlags(v)
	if writes {
		in.write(in.dst(), v, in.size)
	}
}

// fixed lowers the instructions that name no operand.
func (in *instr) fixed() {
	fill := func(v effect.Loc, regs ...effect.Loc) {
		for _, r := range regs {
			in.Set(r, v)
		}
	}
	switch in.op {
	case "CBW":
		in.setLow(ax, in.Mix(in.low(ax, 1)), 2)
	case "CWDE":
		in.setLow(ax, in.Mix(in.low(ax, 2)), 4)
	case "CDQE":
		in.Set(ax, in.Mix(in.low(ax, 4)))
	case "CWD":
		in.setLow(dx, in.Flag(in.low(ax, 2)), 2)
	case "CDQ", "CQO":
		in.Set(dx, in.Flag(ax))
	case "CLC", "STC":
		in.Set(cf, effect.None)
	case "CMC": // CF depends on what it did before
	case "LAHF":
		in.Set(ax, in.Mix(ax, cf, zf))
	case "SAHF":
		fill(in.Flag(ax), cf, zf)
	case "XLAT":
		in.setLow(ax, in.Load(in.Add(bx, in.low(ax, 1)), 1), 1)
	case "CPUID":
		in.Leak(finding.Condition, in.low(ax, 4))
		fill(in.Mix(in.low(ax, 4), in.low(cx, 4)), ax, bx, cx, dx)
	case "XGETBV":
		fill(in.Mix(in.low(cx, 4)), ax, dx)
	case "RDTSC":
		fill(effect.None, ax, dx)
	case "RDTSCP":
		fill(effect.None, ax, cx, dx)
	case "VZEROUPPER", "VZEROALL":
		for r := vector0; r < vector0+16; r++ {
			if in.op == "VZEROALL" {
				in.Set(r, in.Const(0))
			} else {
				in.Set(r, in.Narrow(r, 16))
			}
		}
	}
}
