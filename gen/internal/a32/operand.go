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

// SP is the stack pointer.
const SP R = 13

// String refuses R10, which the runtime has, R11, which the assembler has, and the link register.
func (r R) String() string {
	if r == 10 || r == 11 || r > SP {
		panic(fmt.Sprintf("R%d is reserved", r))
	}
	return fmt.Sprintf("R%d", r)
}

// LSL is the register shifted left, as the first operand of a move, arithmetic or logic.
func (r R) LSL(n int) Operand { return asmfile.Spell("%s<<%d", r.String(), n) }

// At is the memory that many bytes past where r points. An instruction that
// takes a [List] or [Lanes] allows no offset.
func (r R) At(offset int) Mem { return Mem{Base: r, Offset: offset} }

// A Pair is two registers that hold 64 bits, for UMAAL.
type Pair struct{ Hi, Lo R }

func (p Pair) String() string { return "(" + asmfile.Join([]R{p.Hi, p.Lo}) + ")" }

// A Cursor is the address of a vector load or store that moves its register on.
type Cursor R

// Advance is the memory at r, which then moves past the bytes transferred.
func (r R) Advance() Cursor { return Cursor(r) }

func (c Cursor) String() string { return "[" + R(c).String() + "]!" }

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

// List is whole registers, which must be consecutive, or for VLD4 and VST4 every other one.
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

// AllLanes is registers to fill with copies of what is loaded: one for VLD1, four for VLD4.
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
