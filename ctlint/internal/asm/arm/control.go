package arm

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Jumps, system instructions, and those that do nothing to data.
func init() {
	define("B JMP", 1, 2, jump)
	define("RET", 0, 1, func(in *instr) {
		if len(in.args) > 0 {
			jump(in)
			return
		}
		in.visible()
		in.Return()
	})
	define("BL CALL BX", 1, 2, func(in *instr) { // the assembler's BX sets the link register too
		in.visible()
		if m, ok := in.last().(asmparse.Mem); ok && m.Base == "SB" && m.Offset == 0 {
			in.Call(m.Sym)
			return
		}
		in.Leak(finding.Condition, in.destination())
		in.Unknown()
	})
	define("UNDEF", 0, 0, func(in *instr) {
		in.visible()
		in.Stop()
	})
	define("MRC", 6, 6, func(in *instr) {
		// Only the system's own coprocessor: 10 and 11 are the floating-point registers.
		if in.args[0] != asmparse.Operand(asmparse.Mem{Offset: 15}) && in.args[0] != asmparse.Operand(asmparse.Imm{Value: 15}) {
			in.Unknown()
		}
		in.put(registerOf(in.args[2]), effect.None)
	})
	define(`NOP PCALIGN PCALIGNMAX PCDATA FUNCDATA END DMB
		DSB ISB CLREX YIELD WFE WFI SEV`, 0, 2, func(*instr) {})
}

func jump(in *instr) {
	t, local := in.last().(asmparse.Target)
	switch {
	case local && in.Cond != "":
		cases, flags := tested(in.Cond)
		in.BranchIn(cases, t, flags...)
		return
	case local:
		in.Jump(t)
		return
	}
	in.visible()
	if m, ok := in.last().(asmparse.Mem); ok && m.Base == "SB" && m.Offset == 0 {
		in.TailCall(m.Sym)
		return
	}
	in.JumpVia(in.destination())
}

// destination returns the address that a computed jump or call goes to.
func (in *instr) destination() effect.Loc {
	switch a := in.last().(type) {
	case asmparse.Mem:
		return in.address(a)
	case asmparse.Reg:
		return in.value(a)
	}
	return effect.None
}

// bounds has the conditions that, after a comparison with a constant, put a
// ceiling on the register along one edge of a branch.
var bounds = map[string]struct{ orEqual, unsigned, ifTaken bool }{
	"CC": {false, true, true}, "CS": {false, true, false},
	"LS": {true, true, true}, "HI": {true, true, false},
	"LT": {false, false, true}, "GE": {false, false, false},
	"LE": {true, false, true}, "GT": {true, false, false},
}

// bound says what next reveals, if it is a branch on this comparison.
func (in *instr) bound(next *instr) {
	if in.op != "CMP" || in.Cond != "" || len(in.args) != 2 || next.op != "B" || len(next.args) != 1 {
		return
	}
	limit, isImm := in.args[0].(asmparse.Imm)
	_, local := next.args[0].(asmparse.Target)
	edge, bounded := bounds[next.Cond]
	if r := registerOf(in.args[1]); isImm && local && bounded && r != effect.None {
		if !edge.orEqual {
			limit.Value--
		}
		in.AtMost(r, limit.Value, edge.unsigned, edge.ifTaken)
	}
}

// moveStatus describes a move to or from a status register, and reports false for
// any other. FPSCR steers floating point, so no secret may enter it.
func (in *instr) moveStatus() bool {
	from, reads := in.args[0].(asmparse.Special)
	to, writes := in.args[1].(asmparse.Special)
	switch {
	case from.Name == "CPSR":
		in.write(in.Mix(nz, carry, overflow, sticky))
	case from.Name == "FPSR" || from.Name == "FPCR":
		in.write(in.Mix(fpscr))
	case to.Name == "CPSR":
		in.setStatus(in.value(in.args[0]))
		in.set(sticky, in.Flag(in.Mix(sticky, in.value(in.args[0]))))
	case to.Name == "FPSR" || to.Name == "FPCR":
		in.visible()
		in.Leak(finding.Float, in.value(in.args[0]))
		in.Set(fpscr, in.Flag(in.value(in.args[0])))
	case reads || writes:
		in.Unknown()
	}
	return reads || writes
}

// setStatus makes N, Z, C and V functions of x.
func (in *instr) setStatus(x effect.Loc) {
	flag := in.Flag(x)
	for _, dst := range []effect.Loc{nz, carry, overflow} {
		in.set(dst, flag)
	}
}
