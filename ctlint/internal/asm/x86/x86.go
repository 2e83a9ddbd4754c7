// Package x86 says what the instructions of amd64 and 386 do to data. The table is
// in table.go; an instruction that is not there is unknown.
package x86

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The architectures.
var (
	AMD64 = &effect.Arch{Word: 8, SP: sp, StackAlign: 8, Frame: frame, Lower: lower}
	I386  = &effect.Arch{Word: 4, SP: sp, StackAlign: 4, Frame: frame386, Lower: lower}
)

// frame386 allows for the return address.
func frame386(fn *asmparse.Func) effect.Frame {
	return effect.Frame{Locals: -4, SP: -4 - max(fn.FrameSize, 0)}
}

// frame allows for the return address and, below it, the saved frame pointer.
func frame(fn *asmparse.Func) effect.Frame {
	const noFrame = 512 // of textflag.h
	size, top := max(fn.FrameSize, 0), int64(-8)
	calls := slices.ContainsFunc(fn.Instrs, func(in *asmparse.Instr) bool { return in.Op == "CALL" })
	if fn.Flags&noFrame == 0 && (size > 0 || calls) {
		top -= 8
	}
	return effect.Frame{Locals: top, SP: top - size}
}

func lower(b *effect.Builder, instrs []*asmparse.Instr) int {
	switch op := instrs[0].Op; {
	case directiveSize(op) != 0:
		return lowerEncoding(b, instrs)
	case (op == "REP" || op == "REPN") && len(instrs) > 1:
		in := instr{Builder: b, op: instrs[1].Op, args: instrs[1].Args}
		if in.stringOp(true) {
			return 2
		}
		if in.op != "RET" { // there it is only a hint
			b.Unknown()
		}
	case (op == "CMPQ" || op == "CMPL" && b.Word() == 4) && len(instrs) > 1:
		lowerOne(b, instrs[0])
		bound(b, instrs[0], instrs[1])
	default:
		lowerOne(b, instrs[0])
	}
	return 1
}

func lowerOne(b *effect.Builder, src *asmparse.Instr) {
	in := instr{Builder: b, row: rows()[src.Op], op: src.Op, args: src.Args}
	if in.size < 0 {
		var widest int64
		for _, arg := range in.args {
			widest = max(widest, registerOf(arg).size)
		}
		in.size = cmp.Or(widest, 16) / -in.size
	}
	switch in.form {
	case compute, update, merge, inspect, move:
		in.regular(src.Suffixes)
	case arithmetic:
		in.arithmetic()
	case address:
		in.address()
	case shift:
		in.shift()
	case multiply:
		in.multiply()
	case multiplyX:
		in.multiplyX()
	case divide:
		in.divide()
	case extend:
		in.extend()
	case exchange:
		in.exchange()
	case bitTest:
		in.bitTest()
	case gather:
		in.gather()
	case scatter:
		in.scatter()
	case maskedMove:
		in.maskedMove()
	case pushPop:
		in.pushPop()
	case fixed:
		in.fixed()
	case nothing:
	default:
		if !in.control() && !in.conditional() && !in.stringOp(false) {
			b.Unknown()
		}
	}
}

// regular lowers the forms whose operands are all explicit.
func (in *instr) regular(suffixes []string) {
	if !in.arity(1, 6) {
		return
	}
	writeMask := in.takeWriteMask()
	dst, size := in.dst(), in.size
	if slices.Contains(suffixes, "BCST") {
		size = 8
		if strings.HasSuffix(in.op, "D") && !strings.HasSuffix(in.op, "PD") && in.traits&float == 0 {
			size = 4
		}
	}
	to := registerOf(dst)
	sources := in.args[:len(in.args)-1]
	if in.form == inspect || in.form == update {
		sources = in.args
	}
	if in.isConstant(sources) {
		sources = nil
	}

	values := make([]effect.Loc, 0, 8)
	for i, arg := range sources {
		if i == len(in.args)-1 && in.op[:len(in.op)-1] == "CRC32" {
			size = 4
		}
		values = append(values, in.read(arg, size))
	}
	if (in.traits&counted != 0 || isVectorShift(in.op)) && len(values) > 0 {
		in.Leak(finding.ShiftCount, values[0])
	}
	if in.traits&float != 0 {
		in.Leak(finding.Float, values...)
	}
	if in.traits&readsCF != 0 {
		values = append(values, cf)
	}
	if in.traits&readsOF != 0 {
		values = append(values, of)
	}
	var v effect.Loc
	switch {
	case in.form == move && len(values) == 1:
		v = in.Narrow(values[0], in.size)
	case len(values) == 0 && strings.Contains(in.op, "XOR"):
		v = in.Const(0)
	default:
		v = in.Mix(values...)
	}
	in.setFlags(v)
	if in.form == inspect {
		return
	}

	// Between registers, a scalar move keeps the rest of its destination.
	scalar := (in.op == "MOVSS" || in.op == "MOVSD") && registerOf(in.args[0]).class == vector
	merging := writeMask != effect.None && to.class == vector && !slices.Contains(suffixes, "Z") && !strings.Contains(in.op, "BLENDM")
	if (in.form == merge || scalar || merging) && !isMemory(dst) {
		v = in.Mix(v, in.read(dst, in.size))
	}
	if writeMask != effect.None {
		if slices.ContainsFunc(in.args, isMemory) {
			in.Leak(finding.Address, writeMask)
		}
		v = in.Mix(v, writeMask)
		if isMemory(dst) {
			in.MayStore(in.addressOf(dst), v, in.size)
			return
		}
	}
	size = in.size
	if to.class == general && size < 4 && (registerOf(in.args[max(len(in.args)-2, 0)]).class >= vector || strings.HasPrefix(in.op, "CRC32")) {
		size = 4 // these extend their result
	}
	in.write(dst, v, size)
}

// takeWriteMask removes the AVX-512 write mask from the operands and returns it, or None.
func (in *instr) takeWriteMask() effect.Loc {
	n := len(in.args)
	if n < 3 || in.op[0] != 'V' {
		return effect.None
	}
	r := registerOf(in.args[n-2])
	if r.class != mask {
		return effect.None
	}
	in.args = append(in.args[:n-2:n-2], in.args[n-1])
	return r.loc
}

// isConstant recognises the idioms whose result does not depend on their sources.
func (in *instr) isConstant(sources []asmparse.Operand) bool {
	if strings.HasPrefix(in.op, "VPTERNLOG") {
		truth, ok := in.args[0].(asmparse.Imm)
		return ok && (uint8(truth.Value) == 0 || uint8(truth.Value) == 0xff)
	}
	if in.traits&cancels == 0 || len(sources) != 2 {
		return false
	}
	r := registerOf(sources[0])
	return r.class != 0 && r == registerOf(sources[1])
}
