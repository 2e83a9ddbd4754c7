// Package arm says what the instructions of 32-bit ARM do to data.
//
// An instruction that is in no table here, or whose operands have a shape that
// its table does not expect, is unknown to the analysis.
//
// Almost any instruction may have a condition. That leaks if the instruction
// jumps, touches memory, divides or works on floating point. Otherwise it is a
// selection, and the outputs depend on it.
package arm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Arch is the architecture.
var Arch = &effect.Arch{Word: 4, SP: sp, StackAlign: 4, Link: link, FixedOffsets: true, Frame: frame, Lower: lower}

const (
	r0   effect.Loc = 1
	sp              = r0 + 13
	link            = r0 + 14
	pc              = r0 + 15
	s0              = r0 + 16 // the 64 words of D0 to D31; Go's Fn is Dn

	nz       = s0 + 64 // the flags N and Z, which are always written together
	carry    = nz + 1
	overflow = nz + 2
	sticky   = nz + 3 // the flags Q and GE
	fpscr    = nz + 4
)

// frame follows the assembler: a function that calls or has locals saves the link
// register below them. A division without HW in its name is a call.
func frame(fn *asmparse.Func) effect.Frame {
	const noFrame = 512
	calls := slices.ContainsFunc(fn.Instrs, func(in *asmparse.Instr) bool {
		return slices.Contains([]string{"CALL", "BL", "BX", "DIV", "DIVU", "MOD", "MODU"}, in.Op)
	})
	if fn.Flags&noFrame != 0 || fn.FrameSize < 0 || fn.FrameSize == 0 && !calls {
		return effect.Frame{Args: 4}
	}
	return effect.Frame{Args: 4, SP: -fn.FrameSize - 4, SavesLink: true}
}

// A rule describes the instructions that take from min to max operands.
type rule struct {
	min, max int
	describe func(*instr)
}

var rules = map[string]rule{}

// define gives a rule to each mnemonic in names.
func define(names string, min, max int, describe func(*instr)) {
	for name := range strings.FieldsSeq(names) {
		if _, dup := rules[name]; dup {
			panic("arm: two rules for " + name)
		}
		rules[name] = rule{min, max, describe}
	}
}

func lower(b *effect.Builder, instrs []*asmparse.Instr) int {
	in := read(b, instrs[0])
	if in.op != "B" {
		in.split()
	}
	if in.describe(); in.newFlags {
		in.NewFlags(in.result, zero)
	}
	if len(instrs) > 1 {
		in.bound(read(b, instrs[1]))
	}
	return 1
}

// An instr is an instruction being described.
type instr struct {
	*effect.Builder
	asmparse.Modifiers
	op       string
	args     []asmparse.Operand
	guard    effect.Loc // the value of Cond, once it is needed
	newFlags bool       // it has written N, Z, C or V
	result   effect.Loc // what Z now tells of, if that is certain
}

// read spells BEQ as B.EQ, and leaves no mnemonic if a suffix is unknown.
func read(b *effect.Builder, src *asmparse.Instr) *instr {
	spelt := *src
	cond, isBranch := strings.CutPrefix(src.Op, "B")
	if cases, _ := tested(cond); isBranch && (cases != 0 || cond == "HS" || cond == "LO") {
		spelt.Op, spelt.Suffixes = "B", slices.Concat(src.Suffixes, []string{cond})
	}
	m, ok := spelt.Modifiers()
	if !ok {
		spelt.Op = ""
	}
	return &instr{Builder: b, Modifiers: m, op: spelt.Op, args: spelt.Args}
}

func (in *instr) describe() {
	r, ok := rules[in.op]
	if !ok || len(in.args) < r.min || len(in.args) > r.max {
		in.Unknown()
		return
	}
	r.describe(in)
}

func (in *instr) last() asmparse.Operand { return in.args[len(in.args)-1] }

// register returns the place of a general register, or None.
func register(name string) effect.Loc {
	n, err := strconv.Atoi(name[1:])
	if err != nil || name[0] != 'R' {
		return effect.None
	}
	return r0 + effect.Loc(n)
}

func registerOf(arg asmparse.Operand) effect.Loc {
	if r, ok := arg.(asmparse.Reg); ok {
		return register(r.Name)
	}
	return effect.None
}

// get returns what a general register holds. R15 points at code, and at any
// constants that lie among it.
func (in *instr) get(r effect.Loc) effect.Loc {
	switch r {
	case effect.None:
		in.Unknown()
	case pc:
		r, _ = in.Pseudo(asmparse.Mem{Sym: asmparse.Symbol{Static: true}, Base: "SB"})
	}
	return r
}

// put writes a general register. A write to R15 jumps, so it comes last.
func (in *instr) put(r, x effect.Loc) {
	switch r {
	case effect.None:
		in.Unknown()
	case pc:
		if in.Cond != "" || in.S {
			in.Leak(finding.Condition, x)
			in.Unknown()
			return
		}
		in.JumpVia(x)
	default:
		in.set(r, x)
	}
}

// write puts x in the last operand.
func (in *instr) write(x effect.Loc) { in.put(registerOf(in.last()), x) }

// value returns what an operand other than memory holds.
func (in *instr) value(arg asmparse.Operand) effect.Loc {
	switch a := arg.(type) {
	case asmparse.Imm:
		return in.Const(a.Value)
	case asmparse.Addr:
		return in.address(a.Mem)
	case asmparse.Shifted:
		return in.shifted(a)
	}
	return in.get(registerOf(arg))
}

func (in *instr) values(args []asmparse.Operand) []effect.Loc {
	xs := make([]effect.Loc, len(args))
	for i, arg := range args {
		xs[i] = in.value(arg)
	}
	return xs
}

func (in *instr) shifted(s asmparse.Shifted) effect.Loc {
	x := in.get(register(s.Reg.Name))
	switch {
	case s.By != "":
		count := in.get(register(s.By))
		in.Leak(finding.ShiftCount, count)
		return in.Mix(x, count)
	case s.Op == "<<" && s.Amount < 31:
		return in.Scale(x, 1<<s.Amount)
	case s.Op == "@>" && s.Amount == 0: // RRX, from a word
		return in.Mix(x, carry)
	}
	return in.Mix(x)
}
