// Package amd64 gives each instruction that the kernels use its meaning, and refuses all others.
// It serves 386 too, as the processor's other mode. It follows volume 2 of Intel's manual, whose operands Go writes in reverse.
package amd64

import (
	"math"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The places that hold the flags. Each has junk where a flag is undefined or not modelled.
const (
	Carry    = "CF"
	Overflow = "OF"
	Less     = "SF≠OF"
	Result   = "ZF,SF" // a word that is zero if ZF is set, and negative if SF is
)

// Architecture is amd64 with AVX-512.
var Architecture = &machine.Architecture{
	Name:       "amd64",
	WordSize:   8,
	TableAlign: 32,
	General:    strings.Fields("AX BX CX DX SI DI BP R8 R9 R10 R11 R12 R13 R14 R15"),
	Others: map[string]int{Carry: 1, Overflow: 1, Less: 1, Result: 64,
		"K0": 64, "K1": 64, "K2": 64, "K3": 64, "K4": 64, "K5": 64, "K6": 64, "K7": 64},
	VectorBytes:   64,
	StackPointer:  "SP",
	NeedsFrame:    "BP",
	FrameDestroys: []string{"BP", Carry, Overflow, Less, Result},
	Step:          step,
}

func step(m *machine.Machine) {
	if c := (cpu{m}); !c.vector() {
		c.Require(len(m.In.Suffixes) == 0)
		c.scalar()
	}
}

type (
	cpu    struct{ *machine.Machine }
	word   = *term.Term
	vector = machine.Bytes
)

// full returns the bits in a general register.
func (c cpu) full() int { return 8 * c.Kernel.Arch.WordSize }

// kind tells what operand i is: a general register (r), a mask (k), a vector (v), memory (m) or a constant (i).
func (c cpu) kind(i int) byte {
	c.Require(i >= 0 && i < len(c.In.Args))
	switch x := c.In.Args[i].(type) {
	case asmparse.Imm:
		return 'i'
	case asmparse.Mem:
		return 'm'
	case asmparse.Reg:
		switch x.Name[0] {
		case 'X', 'Y', 'Z':
			return 'v'
		case 'K':
			return 'k'
		}
		return 'r'
	}
	return '?'
}

// form requires one operand for each list of kinds.
func (c cpu) form(kinds ...string) {
	c.Operands(len(kinds))
	for i, allowed := range kinds {
		c.Require(strings.IndexByte(allowed, c.kind(i)) >= 0)
	}
}

func (c cpu) name(i int) string { return machine.Operand[asmparse.Reg](c.Machine, i).Name }

// same reports whether two operands are one register.
func (c cpu) same(i, j int) bool {
	return machine.Is[asmparse.Reg](c.Machine, i) && machine.Is[asmparse.Reg](c.Machine, j) && c.name(i) == c.name(j)
}

func (c cpu) address(i int) word { return c.Address(machine.Operand[asmparse.Mem](c.Machine, i)) }

var lowBytes = map[string]string{"AL": "AX", "BL": "BX", "CL": "CX", "DL": "DX"}

// register names the whole of the register at operand i.
func (c cpu) register(i, width int) string {
	if width == 8 && lowBytes[c.name(i)] != "" {
		return lowBytes[c.name(i)]
	}
	// 386 has the low bytes of four registers only.
	c.Require(c.full() == 64 || width == 32 || width == 16 || width == 8 && c.name(i)[1] == 'X')
	return c.name(i)
}

// get reads the low bits of a register or of memory, or a constant that fits an instruction.
func (c cpu) get(i, width int) word {
	switch c.kind(i) {
	case 'i':
		if width == 64 { // the processor extends the sign of 32 bits
			return c.Const(64, c.Immediate(i, math.MinInt32, math.MaxInt32))
		}
		return c.Const(width, c.Immediate(i, -1<<(width-1), 1<<width-1))
	case 'm':
		return c.Word(c.Read(c.address(i), width/8))
	}
	return c.Slice(c.Register(c.register(i, width)), 0, width)
}

// set writes memory or a register. Only a write of 8 or 16 bits keeps the rest of a register.
func (c cpu) set(i int, t word) {
	if c.kind(i) == 'm' {
		c.Write(c.address(i), machine.Join(t))
		return
	}
	name := c.register(i, t.Width)
	if t.Width < 32 {
		t = c.Concat(t, c.Slice(c.Register(name), t.Width, c.full()-t.Width))
	}
	c.SetRegister(name, c.ZeroExtend(t, c.full()))
}

// setFlags sets them all. Each that is nil gets junk.
func (c cpu) setFlags(result, carry, overflow, less word) {
	if result == nil {
		result = c.Junk(c.full())
	}
	c.SetRegister(Result, c.SignExtend(result, c.full()))
	c.setFlag(Carry, carry)
	c.setFlag(Overflow, overflow)
	c.setFlag(Less, less)
}

func (c cpu) setFlag(name string, bit word) {
	if bit == nil {
		bit = c.Junk(1)
	}
	c.SetRegister(name, bit)
}

// opposites has the conditions that negate others, under all of Go's names for them.
var opposites = map[string]string{"NE": "EQ", "NZ": "EQ", "CC": "CS", "AE": "CS", "HI": "LS", "A": "LS",
	"GE": "LT", "GT": "LE", "G": "LE", "PL": "MI", "NS": "MI"}

// condition returns the bit that a jump or a conditional move tests.
func (c cpu) condition(name string) word {
	switch name {
	case "EQ", "E", "Z":
		return c.IsZero(c.Register(Result))
	case "MI", "S":
		return c.negative(c.Register(Result))
	case "CS", "B":
		return c.Register(Carry)
	case "LT", "L":
		return c.Register(Less)
	case "LS", "BE":
		return c.Apply(term.Or, c.condition("CS"), c.condition("EQ"))
	case "LE":
		return c.Apply(term.Or, c.condition("LT"), c.condition("EQ"))
	}
	c.Require(opposites[name] != "")
	return c.Not(c.condition(opposites[name]))
}

func (c cpu) negative(t word) word { return c.SignedLess(t, c.Const(t.Width, 0)) }
