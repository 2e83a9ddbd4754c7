package a32

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
)

// The operands that are not particular to arm.
type (
	Operand = asmfile.Operand
	Imm     = asmfile.Imm
	Label   = asmfile.Label
	Mem     = asmfile.Mem[R]
)

// R is a general register, by its number.
type R uint8

// The stack pointer, and the link register, which is free in a function with a frame.
const (
	SP R = 13
	LR R = 14
)

// General lists the registers that any kernel may use. The runtime has R10, and
// the assembler R11.
var General = [...]R{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12}

func (r R) String() string {
	if r == 10 || r == 11 || r > LR {
		panic(fmt.Sprintf("R%d is reserved", r))
	}
	return fmt.Sprintf("R%d", r)
}

// The register shifted left, right, right with its sign, or rotated right, as
// the first operand of a move, arithmetic or logic.
func (r R) LSL(n int) Operand { return r.shifted("<<", n) }
func (r R) LSR(n int) Operand { return r.shifted(">>", n) }
func (r R) ASR(n int) Operand { return r.shifted("->", n) }
func (r R) ROR(n int) Operand { return r.shifted("@>", n) }

func (r R) shifted(how string, n int) Operand {
	if n == 0 { // which would encode a right shift by 32, or a rotation through the carry
		return r
	}
	return asmfile.Spell("%s%s%d", r.String(), how, n)
}

// At is the memory that many bytes past where r points. An instruction that
// takes a [List] or [Lanes] allows no offset.
func (r R) At(offset int) Mem { return Mem{Base: r, Offset: offset} }

// A Pair is two registers that hold 64 bits, for MULLU, MULALU, UMAAL and VMOV.
type Pair struct{ Hi, Lo R }

func (p Pair) String() string { return "(" + asmfile.Join([]R{p.Hi, p.Lo}) + ")" }

// A Cursor is the address of a vector load or store.
type Cursor struct {
	base  R
	step  R   // as encoded: a register, stay or bySize
	align int // bytes
}

const stay, bySize R = 15, 13

// Advance is the memory at r, which then moves past the bytes transferred.
func (r R) Advance() Cursor { return Cursor{base: r, step: bySize} }

// AdvanceBy is the memory at r, to which step is then added.
func (r R) AdvanceBy(step R) Cursor { return Cursor{base: r, step: step} }

// Aligned is the memory at r, which must be on a multiple of that many bytes.
func (r R) Aligned(bytes int) Cursor { return Cursor{r, stay, bytes} }

// Aligned adds the hint that the address is on a multiple of that many bytes.
// The instruction faults if it is not.
func (c Cursor) Aligned(bytes int) Cursor { return Cursor{c.base, c.step, bytes} }

func (c Cursor) String() string {
	text := "[" + c.base.String()
	if c.align > 0 {
		text += fmt.Sprint(":", 8*c.align)
	}
	switch c.step {
	case stay:
		return text + "]"
	case bySize:
		return text + "]!"
	}
	return text + "], " + c.step.String()
}

// D is one of the 32 vector registers of 64 bits, and Q one of their 16 pairs.
type (
	D uint8
	Q uint8
)

func (d D) String() string { return fmt.Sprintf("d%d", d) }
func (q Q) String() string { return fmt.Sprintf("q%d", q) }

// The halves of the register.
func (q Q) Low() D  { return D(2 * q) }
func (q Q) High() D { return D(2*q + 1) }

// Lane is one element of the register, of the size that the mnemonic gives. A
// product takes a lane of 32 bits only from D0 to D15.
func (d D) Lane(i int) Lane { return Lane{d, i} }

// A Lane is one element of a register.
type Lane struct {
	reg   D
	index int
}

func (l Lane) String() string { return fmt.Sprintf("%v[%d]", l.reg, l.index) }

// Registers are what a load, a store or a table lookup takes in braces.
type Registers struct {
	regs []D
	lane int // an index, whole or all
}

const whole, all = -1, -2

// List is whole registers, which must be consecutive.
func List[V D | Q](vectors ...V) Registers {
	list := Registers{lane: whole}
	for _, v := range vectors {
		if q, ok := any(v).(Q); ok {
			list.regs = append(list.regs, q.Low(), q.High())
		} else {
			list.regs = append(list.regs, D(v))
		}
	}
	return list
}

// Lanes is the same lane of each register: one for VLD1, four for VLD4.
func Lanes(index int, regs ...D) Registers { return Registers{regs, index} }

// AllLanes is registers to fill with copies of what is loaded. VLD1 puts the
// same element in one or two.
func AllLanes(regs ...D) Registers { return Registers{regs, all} }

func (l Registers) String() string {
	var parts []Operand
	for _, d := range l.regs {
		switch l.lane {
		case whole:
			parts = append(parts, d)
		case all:
			parts = append(parts, asmfile.Spell("%v[]", d))
		default:
			parts = append(parts, d.Lane(l.lane))
		}
	}
	return "{" + asmfile.Join(parts) + "}"
}

// spaced reports whether each register's number is step more than the last's.
func (l Registers) spaced(step int) bool {
	for i, d := range l.regs {
		if int(d) != int(l.regs[0])+i*step || d > 31 {
			return false
		}
	}
	return len(l.regs) > 0
}
