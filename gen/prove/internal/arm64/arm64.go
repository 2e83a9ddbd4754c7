// Package arm64 gives each instruction of the kernels its meaning, as in Arm's Architecture
// Reference Manual, chapters C6 and C7. Go writes most of Arm's operands in reverse.
// A form that is not known is refused.
package arm64

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/armbase"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Architecture is arm64.
var Architecture = &machine.Architecture{
	Name:       "arm64",
	WordSize:   8,
	TableAlign: 32,
	// The platform has R18, the assembler R27 and the runtime R28; R29 and R30 link the frames.
	General:       strings.Fields("R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15 R16 R17 R19 R20 R21 R22 R23 R24 R25 R26"),
	Others:        map[string]int{armbase.FlagCarry: 1, armbase.FlagLess: 1, armbase.FlagResult: 64},
	VectorBytes:   16,
	StackPointer:  "RSP",
	LocalsStart:   8,                      // after the link register
	CallDestroys:  []string{"R16", "R17"}, // a linker's trampoline may use them
	FrameDestroys: []string{"R20"},
	Step:          func(m *machine.Machine) { model{armbase.Model{Machine: m}}.step() },
}

type model struct{ armbase.Model }

func (m model) step() {
	if m.transfer() {
		return
	}
	m.Require(len(m.In.Suffixes) == 0)
	switch op := m.In.Op; {
	case m.control():
	case op == "WORD":
		m.Operands(1)
		m.decode(uint32(m.Immediate(0, 0, 1<<32-1)))
	case strings.HasPrefix(op, "AES"):
		m.aes()
	case strings.HasPrefix(op, "SHA"):
		m.sha()
	case op[0] == 'V' || op == "FMOVD":
		m.vector()
	default:
		m.scalar()
	}
}

// control runs an instruction, and returns true, if it may jump or computes nothing.
func (m model) control() bool {
	switch op := m.In.Op; op {
	case "PCALIGN":
		m.Operands(1)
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
	case "CBZ", "CBNZ":
		m.Operands(2)
		m.Branch(m.NotIf(op == "CBNZ", m.IsZero(m.get(0, 64))), 1)
	case "TBZ", "TBNZ":
		m.Operands(3)
		m.Branch(m.NotIf(op == "TBZ", m.Slice(m.get(1, 64), int(m.Immediate(0, 0, 63)), 1)), 2)
	default:
		return false
	}
	return true
}

// holds is the condition that the first operand names. It is decided unless it is data.
func (m model) holds() *term.Term {
	bit := m.Condition(machine.Operand[asmparse.Special](m.Machine, 0).Name)
	if bit.Data {
		return bit
	}
	return m.Choose(bit, m.Const(1, 1), m.Const(1, 0))
}

var zeroRegister = asmparse.Reg{Name: "ZR"}

func (m model) reg(i int) asmparse.Reg { return machine.Operand[asmparse.Reg](m.Machine, i) }

func (m model) last() int { return len(m.In.Args) - 1 }

// value returns the low bits of a general register or of ZR.
func (m model) value(r asmparse.Reg, width int) *term.Term {
	if r == zeroRegister {
		return m.Const(width, 0)
	}
	m.Require(r == asmparse.Reg{Name: r.Name})
	return m.Slice(m.Get(m.RegisterPlace(r.Name)), 0, width)
}

// assign writes a general register, with zeros above t. It refuses ZR, whose number means
// the stack pointer in some encodings.
func (m model) assign(r asmparse.Reg, t *term.Term) {
	m.Require(r == asmparse.Reg{Name: r.Name})
	m.SetRegister(r.Name, m.ZeroExtend(t, 64))
}

func (m model) get(i, width int) *term.Term { return m.value(m.reg(i), width) }

// set writes the last operand.
func (m model) set(t *term.Term) { m.assign(m.reg(m.last()), t) }
