package arm

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/arch/arm/armasm"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

// Instructions that the source gives as numbers. Jumps and calls to an offset are
// unknown, since the assembler may put other instructions in between.
func init() {
	define("WORD", 1, 1, func(in *instr) {
		imm, ok := in.args[0].(asmparse.Imm)
		if !ok || !in.word(uint32(imm.Value)) {
			in.Unknown()
		}
	})
}

// word describes an encoded instruction, or reports false.
func (in *instr) word(w uint32) bool {
	in.Modifiers = asmparse.Modifiers{Cond: conditionOf(w)}
	in.split()
	if decoded, err := neon.Decode(w); err != neon.ErrUnknown {
		if err == nil {
			vector{in, decoded}.describe()
		}
		return err == nil
	}
	inst, err := armasm.Decode([]byte{byte(w), byte(w >> 8), byte(w >> 16), byte(w >> 24)}, armasm.ModeARM)
	if err != nil {
		return false
	}
	parts := strings.Split(inst.Op.String(), ".")
	args := slices.DeleteFunc(inst.Args[:], func(arg armasm.Arg) bool { return arg == nil })
	switch in.op, in.S = parts[0], slices.Contains(parts, "S"); {
	case w>>28 == 15 && !slices.Contains([]string{"PLD", "DMB", "DSB", "ISB", "CLREX"}, in.op):
		return false
	case in.op[0] == 'V':
		return in.floatWord(args)
	}
	in.args = nil
	for _, arg := range slices.Backward(args) {
		if in.args = append(in.args, in.operand(arg)); in.last() == nil {
			return false
		}
	}
	ok := in.respell(w)
	if ok {
		in.describe()
	}
	return ok
}

// goNames has the assembler's names for what it does not call as Arm does.
var goNames = map[string]string{
	"MOV": "MOVW", "LSL": "SLL", "LSR": "SRL", "ASR": "SRA", "MRS": "MOVW", "BX": "B",
	"UXTB": "MOVBU", "UXTH": "MOVHU", "SXTB": "MOVBS", "SXTH": "MOVHS",
	"LDR": "MOVW", "LDRB": "MOVBU", "LDRH": "MOVHU", "LDRSB": "MOVBS", "LDRSH": "MOVHS",
	"STR": "MOVW", "STRB": "MOVBU", "STRH": "MOVHU",
}

// respell turns Arm's name and reversed operands into the assembler's.
func (in *instr) respell(w uint32) bool {
	a := in.args
	switch op := in.op; {
	case op == "B" || op == "BL":
		return false
	case op == "RRX":
		in.op, a[0] = "MOVW", asmparse.Shifted{Reg: a[0].(asmparse.Reg), Op: "@>"}
	case op == "PUSH" || op == "POP" || strings.HasPrefix(op, "LDM") || strings.HasPrefix(op, "STM"):
		in.op, in.args = "MOVM", []asmparse.Operand{a[0], asmparse.Mem{Base: name(armasm.Reg(w >> 16 & 15))}}
		in.P, in.U, in.W = w>>24&1 != 0, w>>23&1 != 0, w>>21&1 != 0 || op == "POP"
		if w>>20&1 != 0 {
			slices.Reverse(in.args)
		}
	case op == "LDRD" || op == "LDREXD":
		in.args = []asmparse.Operand{a[0], a[len(a)-1]}
	case op == "STRD":
		in.args = []asmparse.Operand{a[2], a[0]}
	case strings.HasPrefix(op, "STREX"):
		in.args = []asmparse.Operand{a[len(a)-2], a[0], a[len(a)-1]}
	case strings.HasPrefix(op, "STR"):
		slices.Reverse(a)
	case op == "SWP":
		in.op, in.args = []string{"SWPW", "SWPBU"}[w>>22&1], []asmparse.Operand{a[1], a[0], a[2]}
	case op == "MSR":
		if in.op = "MOVW"; w>>19&1 == 0 { // it leaves N, Z, C and V alone
			return false
		}
	case op == "SMULL" || op == "UMULL" || op == "UMLAL" || op == "SMLSLD" || strings.HasPrefix(op, "SMLAL"):
		in.args = []asmparse.Operand{a[0], a[1], asmparse.RegPair{First: a[2].(asmparse.Reg), Second: a[3].(asmparse.Reg)}}
	}
	if goName, ok := goNames[in.op]; ok {
		in.op = goName
	}
	return true
}

func name(r armasm.Reg) string { return "R" + strconv.Itoa(int(r)) }

var shiftNames = [...]string{armasm.ShiftLeft: "<<", armasm.ShiftRight: ">>", armasm.ShiftRightSigned: "->", armasm.RotateRight: "@>", armasm.RotateRightExt: "@>"}

func shiftedBy(r armasm.Reg, how armasm.Shift, count uint8) asmparse.Shifted {
	if how == armasm.RotateRightExt {
		count = 0
	}
	return asmparse.Shifted{Reg: asmparse.Reg{Name: name(r)}, Op: shiftNames[how], Amount: int(count & 31)}
}

// operand returns arg as the assembler writes it, or nil. Memory sets the modifiers.
func (in *instr) operand(arg armasm.Arg) asmparse.Operand {
	switch a := arg.(type) {
	case armasm.Imm:
		return asmparse.Imm{Value: int64(a)}
	case armasm.ImmAlt:
		return asmparse.Imm{Value: int64(a.Imm())}
	case armasm.Reg:
		if a == armasm.APSR {
			return asmparse.Special{Name: "CPSR"}
		} else if a <= armasm.R15 {
			return asmparse.Reg{Name: name(a)}
		}
	case armasm.RegShift:
		return shiftedBy(a.Reg, a.Shift, a.Count)
	case armasm.RegShiftReg:
		s := shiftedBy(a.Reg, a.Shift, 0)
		s.By = name(a.RegCount)
		return s
	case armasm.RegList:
		var list asmparse.RegList
		for r := range armasm.R15 + 1 {
			if a>>r&1 != 0 {
				list.Regs = append(list.Regs, asmparse.Reg{Name: name(r)})
			}
		}
		return list
	case armasm.Mem:
		m := asmparse.Mem{Base: name(a.Base), Offset: int64(a.Offset)}
		if a.Sign != 0 {
			s := shiftedBy(a.Index, a.Shift, a.Count)
			m.Index, m.Scale, m.Shift, m.Amount = s.Reg.Name, 1, s.Op, s.Amount
		}
		in.P, in.W, in.U = a.Mode == armasm.AddrPostIndex, a.Mode == armasm.AddrPreIndex, a.Sign < 0
		return m
	}
	return nil
}

// floatWord describes an instruction of VFP that package neon leaves out.
func (in *instr) floatWord(args []armasm.Arg) bool {
	regs := make([][]effect.Loc, len(args))
	for i, arg := range args {
		switch r, isReg := arg.(armasm.Reg); {
		case !isReg && i == 0, strings.Contains(arg.String(), "["): // a lane or an address
			return false
		case !isReg:
		case r <= armasm.R15:
			regs[i] = []effect.Loc{r0 + effect.Loc(r)}
		case r <= armasm.S31:
			regs[i] = []effect.Loc{s0 + effect.Loc(r-armasm.S0)}
		case r <= armasm.D31:
			low := s0 + 2*effect.Loc(r-armasm.D0)
			regs[i] = []effect.Loc{low, low + 1}
		case r == armasm.APSR_nzcv:
			regs[i] = []effect.Loc{nz, carry, overflow}
		default:
			regs[i] = []effect.Loc{fpscr}
		}
	}
	to, from := regs[0], slices.Concat(regs[1:]...)
	switch in.op {
	case "VMOV", "VMRS":
		if len(to) == len(from) {
			in.copyWords(to, from)
		} else {
			in.fill(to, in.mixOf(from))
		}
		return true
	case "VCMP":
		to, from = []effect.Loc{fpscr}, slices.Concat(to, from, []effect.Loc{fpscr})
	case "VMLA", "VMLS", "VNMLA", "VNMLS", "VCVTB", "VCVTT":
		from = append(from, to...)
	}
	in.visible()
	x := in.mixOf(from)
	in.Leak(finding.Float, x)
	in.fill(to, x)
	return true
}
