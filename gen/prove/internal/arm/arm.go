// Package arm gives each instruction of the kernels its meaning on a little-endian ARMv7 with NEON,
// as in Arm's Architecture Reference Manual for ARMv7-A, chapter A8. Go writes Arm's operands in reverse.
// A form that is not known is refused.
package arm

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/armbase"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Architecture is 32-bit ARM. Its first 16 vectors are Q0 to Q15.
var Architecture = &machine.Architecture{
	Name:       "arm",
	WordSize:   4,
	TableAlign: 8,
	// The runtime has R10. The assembler destroys R11 where it expands an instruction.
	General:      strings.Fields("R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R12 R14"),
	Others:       map[string]int{armbase.FlagCarry: 1, armbase.FlagLess: 1, armbase.FlagResult: 32},
	VectorBytes:  16,
	StackPointer: "R13",
	LocalsStart:  4, // after the link register
	NeedsFrame:   link,
	CallDestroys: []string{"R12", link}, // a linker's trampoline may use R12
	Step:         func(m *machine.Machine) { model{armbase.Model{Machine: m}}.step() },
}

const link = "R14"

type model struct{ armbase.Model }

func (m model) step() {
	suffixes, ok := m.In.Modifiers()
	m.Require(ok && !suffixes.F)
	if m.In.Op != "CALL" && slices.ContainsFunc(m.In.Args, func(op asmparse.Operand) bool { _, ok := op.(asmparse.Mem); return ok }) {
		m.Operands(2)
		m.Require(suffixes.Cond == "" && !suffixes.S)
		m.transfer(suffixes)
		return
	}
	m.Require(!suffixes.P && !suffixes.W && !suffixes.U)
	if len(m.In.Suffixes) != 0 || !m.plain() {
		m.compute(suffixes)
	}
}

// plain runs an instruction, and returns true, if it is one that takes no suffix.
func (m model) plain() bool {
	switch op := m.In.Op; op {
	case "RET":
		m.Operands(0)
		m.Return()
	case "CALL":
		m.Operands(1)
		m.CallSubroutine(0)
	case "B", "JMP":
		m.Operands(1)
		m.Jump(0)
	case "BEQ", "BNE", "BCS", "BHS", "BCC", "BLO", "BMI", "BPL", "BHI", "BLS", "BGE", "BLT", "BGT", "BLE":
		m.Operands(1)
		m.Branch(m.Condition(op[1:]), 0)
	case "WORD":
		m.Operands(1)
		m.word(uint32(m.Immediate(0, 0, 1<<32-1)))
	default:
		return false
	}
	return true
}

// compute runs OP y, x, dst, which means dst = x OP y, and its short forms and aliases.
// After a bitwise operation that sets the flags, only N and Z are known.
func (m model) compute(suffixes asmparse.Modifiers) {
	op, last := m.In.Op, len(m.In.Args)-1
	comparison := map[string]string{"CMP": "SUB", "CMN": "ADD", "TST": "AND", "TEQ": "EOR"}[op]
	m.Require(last == 1 || last == 2 && comparison == "" && op[0] != 'M')
	var z, carry, less *term.Term
	switch address, isAddress := m.In.Args[0].(asmparse.Addr); {
	case comparison != "":
		m.Require(len(m.In.Suffixes) == 0)
		m.SetFlags(m.Compute(comparison, m.get(1), m.source(), true))
		return
	case op == "MOVW" && isAddress:
		m.Require(!suffixes.S && address.Mem.Index == "" && address.Mem.Base != "")
		z = m.Address(address.Mem)
	case op == "MOVW" || op == "MVN":
		z = m.NotIf(op == "MVN", m.source())
	case op == "RSB":
		z, carry, less = m.Compute("SUB", m.source(), m.get(1), suffixes.S)
	case m.In.Args[0] == m.In.Args[1] && (op == "SUB" || op == "SBC" || op == "EOR"): // they cancel
		m.get(0)
		z, carry, less = m.Compute(op, m.Const(32, 0), m.Const(32, 0), suffixes.S)
	default:
		z, carry, less = m.Compute(op, m.get(1), m.source(), suffixes.S)
	}
	if m.Require(z != nil); suffixes.Cond != "" {
		m.Require(!suffixes.S)
		z = m.Choose(m.Condition(suffixes.Cond), z, m.get(last))
	}
	if m.assign(m.name(last), z); suffixes.S {
		m.SetFlags(z, carry, less)
	}
}

// source returns the first operand: a register, a shifted register or an immediate.
func (m model) source() *term.Term {
	switch op := m.In.Args[0].(type) {
	case asmparse.Shifted:
		m.Require(op.By == "")
		return m.Shift(m.Register(op.Reg.Name), op.Op, op.Amount)
	case asmparse.Imm:
		return m.Const(32, m.Immediate(0, -1<<31, 1<<32-1))
	}
	return m.get(0)
}

func (m model) name(i int) string { return machine.Operand[asmparse.Reg](m.Machine, i).Name }

func (m model) get(i int) *term.Term { return m.Register(m.name(i)) }

// assign writes a general register. A caller's frame does not save its subroutine's link.
func (m model) assign(name string, t *term.Term) {
	if name == link {
		for _, f := range m.Kernel.Subroutines {
			if f.FrameSize == 0 && slices.Contains(f.Instrs, m.In) {
				m.Refuse("%s is changed, and there is no frame that saves it", name)
			}
		}
	}
	m.SetRegister(name, t)
}

func (m model) assignPair(low, high string, t *term.Term) {
	m.assign(low, m.Slice(t, 0, 32))
	m.assign(high, m.Slice(t, 32, 32))
}
