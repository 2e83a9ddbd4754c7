package arm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Floating point, as the assembler spells it. All but a move leaks its operands.
func init() {
	precisions("MOV", 2, 2, moveFloat)
	precisions("ADD SUB MUL NMUL DIV", 2, 3, floats(2))
	precisions("MULA MULS NMULA NMULS FMULA FMULS FNMULA FNMULS", 2, 3, floats(3))
	precisions("SQRT ABS NEG", 2, 2, floats(1))
	precisions("CMP", 1, 2, func(in *instr) {
		x := in.leakFloats(in.args, in.op[3])
		in.Set(fpscr, in.Flag(in.Mix(fpscr, x)))
		in.setStatus(x)
	})
	define("MOVFD MOVDF MOVFW MOVDW MOVWF MOVWD", 2, 2, func(in *instr) {
		in.fill(words(in.last(), in.op[4]), in.leakFloats(in.args[:1], in.op[3]))
	})
}

// precisions defines each of names with a final F and a final D.
func precisions(names string, min, max int, describe func(*instr)) {
	for name := range strings.FieldsSeq(names) {
		define(name+"F "+name+"D", min, max, describe)
	}
}

func (in *instr) precision() byte { return in.op[len(in.op)-1] }

// words returns the places that hold a value of the precision D, F or W in a
// register. The last two are the low half of Fn.
func words(arg asmparse.Operand, precision byte) []effect.Loc {
	r, _ := arg.(asmparse.Reg)
	number, isFloat := strings.CutPrefix(r.Name, "F")
	if !isFloat {
		return []effect.Loc{registerOf(arg)}
	}
	n, _ := strconv.Atoi(number)
	low := s0 + 2*effect.Loc(n)
	if precision == 'D' {
		return []effect.Loc{low, low + 1}
	}
	return []effect.Loc{low}
}

func (in *instr) mixOf(regs []effect.Loc) effect.Loc {
	xs := make([]effect.Loc, len(regs))
	for i, r := range regs {
		xs[i] = in.get(r)
	}
	return in.Mix(xs...)
}

func (in *instr) fill(regs []effect.Loc, x effect.Loc) {
	for _, r := range regs {
		in.put(r, x)
	}
}

// copyWords moves each of from to its fellow in to.
func (in *instr) copyWords(to, from []effect.Loc) {
	if len(to) != len(from) {
		in.Unknown()
		return
	}
	xs := make([]effect.Loc, len(from))
	for i, r := range from {
		xs[i] = in.Offset(in.get(r), 0)
	}
	for i, r := range to {
		in.put(r, xs[i])
	}
}

// leakFloats leaks the operands, and returns a function of them.
func (in *instr) leakFloats(args []asmparse.Operand, precision byte) effect.Loc {
	in.visible()
	var regs []effect.Loc
	for _, arg := range args {
		regs = append(regs, words(arg, precision)...)
	}
	x := in.mixOf(regs)
	in.Leak(finding.Float, x)
	return x
}

// floats describes arithmetic on the first n operands, or on all if there are fewer.
func floats(n int) func(*instr) {
	return func(in *instr) {
		in.fill(words(in.last(), in.precision()), in.leakFloats(in.args[:min(n, len(in.args))], in.precision()))
	}
}

func moveFloat(in *instr) {
	places := func(arg asmparse.Operand) []effect.Loc { return words(arg, in.precision()) }
	switch in.args[0].(type) {
	case asmparse.Float, asmparse.Imm:
		in.fill(places(in.last()), effect.None)
		return
	}
	if !slices.ContainsFunc(in.args, isMemory) {
		in.copyWords(places(in.last()), places(in.args[0]))
	} else if in.P || in.W {
		in.Unknown()
	} else {
		in.transfer(4, places)
	}
}

// moveToOrFromFloat describes a MOVW that names Fn, and reports false for any other.
func (in *instr) moveToOrFromFloat() bool {
	to, from := words(in.args[1], 'W'), words(in.args[0], 'W')
	if to[0] < s0 && from[0] < s0 {
		return false
	}
	in.copyWords(to, from)
	return true
}
