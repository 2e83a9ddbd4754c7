// Package arm64 says what arm64 instructions do to data.
//
// An instruction that is in no table here, or whose operands have a shape that
// its table does not expect, is unknown to the analysis.
package arm64

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Arch is the architecture.
var Arch = &effect.Arch{Word: 8, SP: sp, StackAlign: 16, FixedOffsets: true, Frame: frame, Lower: lower}

const (
	r0     effect.Loc = 1        // to R30
	sp                = r0 + 31  // RSP
	v0                = sp + 1   // to V31, which F0 to F31 are parts of
	nzcv              = v0 + 32  // the flags, which are always written together
	system            = nzcv + 1 // every other system register
)

// frame follows the assembler: a function that calls or has locals saves the
// link register below them and leaves 8 or 16 bytes above them, for the frame
// pointer and for alignment.
func frame(fn *asmparse.Func) effect.Frame {
	const noFrame = 512
	calls := slices.ContainsFunc(fn.Instrs, func(in *asmparse.Instr) bool { return in.Op == "CALL" || in.Op == "BL" })
	if fn.Flags&noFrame != 0 || fn.FrameSize < 0 || fn.FrameSize == 0 && !calls {
		return effect.Frame{Args: 8}
	}
	size := fn.FrameSize + 8
	above := 16 - size%16
	return effect.Frame{Args: 8, Locals: -above, SP: -size - above}
}

// A rule describes the instructions that take from min to max operands.
type rule struct {
	min, max int
	describe func(instr)
}

var rules = map[string]rule{}

// define gives a rule to each mnemonic in names.
func define(names string, min, max int, describe func(instr)) {
	for name := range strings.FieldsSeq(names) {
		if _, dup := rules[name]; dup {
			panic("arm64: two rules for " + name)
		}
		rules[name] = rule{min, max, describe}
	}
}

func lower(b *effect.Builder, instrs []*asmparse.Instr) int {
	in := instr{Builder: b, op: instrs[0].Op, args: instrs[0].Args, suffix: strings.Join(instrs[0].Suffixes, ".")}
	in.describe()
	return 1
}

// An instr is an instruction being described.
type instr struct {
	*effect.Builder
	op, suffix string
	args       []asmparse.Operand
	narrow     bool // it works on the low 32 bits of general registers
}

func (in instr) describe() {
	r, ok := rules[in.op]
	if !ok || len(in.args) < r.min || len(in.args) > r.max || in.suffix != "" && in.suffix != "P" && in.suffix != "W" {
		in.Unknown()
		return
	}
	r.describe(in)
}

func (in instr) last() asmparse.Operand { return in.args[len(in.args)-1] }

// register returns the place of the named register, which for ZR is None.
func (in instr) register(name string) effect.Loc {
	switch name {
	case "ZR":
		return effect.None
	case "RSP":
		return sp
	}
	n, err := strconv.Atoi(name[1:])
	switch {
	case err != nil:
		in.Unknown()
		return effect.None
	case name[0] == 'R':
		return r0 + effect.Loc(n)
	}
	return v0 + effect.Loc(n)
}

// value returns what an operand other than memory holds.
func (in instr) value(arg asmparse.Operand) effect.Loc {
	switch a := arg.(type) {
	case asmparse.Reg:
		if a.Name == "ZR" {
			return in.Const(0)
		}
		return in.register(a.Name)
	case asmparse.Imm:
		return in.Const(a.Value)
	case asmparse.Float:
		return effect.None
	case asmparse.Addr:
		return in.address(a.Mem)
	case asmparse.Shifted:
		if a.Op == "<<" {
			return in.shiftLeft(in.value(a.Reg), int64(a.Amount))
		}
		return in.Mix(in.value(a.Reg))
	case asmparse.Extended:
		return in.shiftLeft(in.extend(in.value(a.Reg), a.Extend), int64(a.Amount))
	case asmparse.RegList:
		x := effect.None
		for _, r := range a.Regs {
			x = in.Mix(x, in.value(r))
		}
		return x
	}
	in.Unknown()
	return effect.None
}

func (in instr) values(args []asmparse.Operand) []effect.Loc {
	xs := make([]effect.Loc, len(args))
	for i, arg := range args {
		xs[i] = in.value(arg)
	}
	return xs
}

func (in instr) shiftLeft(x effect.Loc, n int64) effect.Loc {
	if n < 0 || n > 31 {
		return in.Mix(x)
	}
	return in.Scale(x, 1<<n)
}

func (in instr) extend(x effect.Loc, how string) effect.Loc {
	switch how {
	case "", "UXTX", "SXTX":
		return x
	case "UXTB":
		return in.Narrow(x, 1)
	case "UXTH":
		return in.Narrow(x, 2)
	case "UXTW":
		return in.Narrow(x, 4)
	}
	return in.Mix(x)
}

// write puts x in a register. Only a write to one element keeps any of the old
// value: every other write clears the bits that it does not set.
func (in instr) write(arg asmparse.Operand, x effect.Loc) {
	r, ok := arg.(asmparse.Reg)
	if !ok {
		in.Unknown()
		return
	}
	switch dst := in.register(r.Name); {
	case dst == effect.None:
	case r.HasElem:
		in.Set(dst, in.Mix(dst, x))
	case in.narrow:
		in.Set(dst, in.Narrow(x, 4))
	default:
		in.Set(dst, x)
	}
}

// inputs returns the operands that an operation on n values reads. If it is
// given only n operands, the destination is the last of them.
func (in instr) inputs(n int) []effect.Loc { return in.values(in.args[:n]) }

// sameInputs reports whether the first two operands are one register.
func (in instr) sameInputs() bool {
	x, ok := in.args[0].(asmparse.Reg)
	y, ok2 := in.args[1].(asmparse.Reg)
	return ok && ok2 && x == y
}

// computes describes an instruction whose last operand becomes a function of
// its first n.
func computes(n int) func(instr) {
	return func(in instr) { in.write(in.last(), in.Mix(in.inputs(n)...)) }
}

// updates describes an instruction whose last operand becomes a function of
// all its operands, itself included.
func updates(in instr) { in.write(in.last(), in.Mix(in.values(in.args)...)) }

// cancels describes an operation on two values whose result is a constant when
// they are the same.
func cancels(in instr) {
	if in.sameInputs() {
		in.write(in.last(), effect.None)
		return
	}
	computes(2)(in)
}
