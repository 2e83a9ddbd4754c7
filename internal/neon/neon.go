// Package neon decodes the A32 instructions that Go's arm assembler lacks, and that assembly
// therefore gives as a WORD: Advanced SIMD of ARMv7, the loads, stores and moves of its registers,
// the cryptographic extension of ARMv8, and UMAAL. The encodings are those of Arm's Architecture
// Reference Manual for ARMv7-A, chapter A7.
package neon

import (
	"errors"
	"fmt"
	"strings"
)

// The reasons for which Decode refuses a word.
var (
	ErrUnknown       = errors.New("not an instruction of NEON")
	ErrUnpredictable = errors.New("an unpredictable instruction")
)

// An Instruction is a decoded word. None touches the flags N, Z, C and V, but to test Cond.
type Instruction struct {
	Op   string    // never an alias: VORR for VMOV of a register, VSTMDB for VPUSH, VSHLL for VMOVL
	Cond string    // such as EQ; empty if it always runs
	Type string    // such as U32, P8, 64 or F32.S32; empty if the type makes no difference
	Bits int       // the number that ends Type, or 0
	Args []Operand // in Arm's order, with lists spread out, and without the address
	Mem  *Memory   // nil unless it loads or stores

	// Reads has the registers whose values reach a result, which Mem's do not. Writes has those that
	// take a result, which Mem's base does not. One that is only partly written is in both.
	// Args that have the same register, as in VEOR Q0, Q0, Q0, are not special.
	Reads, Writes Registers
}

// Registers is a set, with bit n for register n. Qn is D2n and D2n+1; S2n and S2n+1 are Dn.
type Registers struct {
	D    uint32
	Core uint16
}

// A Kind is that of an operand.
type Kind int

// The kinds.
const (
	Core      Kind = iota // Rn
	S                     // Sn
	D                     // Dn
	Q                     // Qn
	Lane                  // Dn[Index], of the instruction's Bits
	AllLanes              // Dn[], loaded with copies of one element
	Immediate             // Value: a count, or the bits of one element, before any inversion
)

// An Operand is a register or a number.
type Operand struct {
	Kind          Kind
	N, Index      int
	Value         uint64
	Read, Written bool
	Listed        bool // it stands between braces
}

// Memory is an access to the Bytes bytes at the register Base plus Offset.
type Memory struct {
	Store               bool
	Base, Offset, Bytes int
	Align               int  // it faults unless the address is a multiple of this
	Step                int  // what is added to Base afterwards
	Indexed             bool // the register Index is added to Base afterwards
	Index               int
}

// WritesBack reports whether the access changes its base.
func (m *Memory) WritesBack() bool { return m.Step != 0 || m.Indexed }

// Registers returns those that the operand is, or is a part of.
func (o Operand) Registers() Registers {
	switch o.Kind {
	case Core:
		return Registers{Core: 1 << o.N}
	case S:
		return Registers{D: 1 << (o.N / 2)}
	case Q:
		return Registers{D: 3 << (2 * o.N)}
	case Immediate:
		return Registers{}
	}
	return Registers{D: 1 << o.N}
}

func (r *Registers) add(more Registers) { r.D, r.Core = r.D|more.D, r.Core|more.Core }

func (o Operand) String() string {
	switch o.Kind {
	case Lane:
		return fmt.Sprintf("D%d[%d]", o.N, o.Index)
	case AllLanes:
		return fmt.Sprintf("D%d[]", o.N)
	case Immediate:
		return fmt.Sprintf("#%d", o.Value)
	}
	return fmt.Sprintf("%c%d", "RSDQ"[o.Kind], o.N)
}

// String returns the instruction in Arm's syntax.
func (in *Instruction) String() string {
	var args []string
	for i, o := range in.Args {
		text := o.String()
		if o.Listed && (i == 0 || !in.Args[i-1].Listed) {
			text = "{" + text
		}
		if o.Listed && (i == len(in.Args)-1 || !in.Args[i+1].Listed) {
			text += "}"
		}
		args = append(args, text)
	}
	if m := in.Mem; m != nil {
		address, back := fmt.Sprintf("R%d", m.Base), ""
		if m.Indexed {
			back = fmt.Sprintf(", R%d", m.Index)
		} else if m.Step != 0 {
			back = "!"
		}
		switch {
		case in.Op[3] == 'M':
			args = append([]string{address + back}, args...)
		case m.Offset != 0:
			args = append(args, fmt.Sprintf("[%s, #%d]", address, m.Offset))
		case in.Op[3] != 'R' && m.Align > 1:
			args = append(args, fmt.Sprintf("[%s:%d]%s", address, 8*m.Align, back))
		default:
			args = append(args, "["+address+"]"+back)
		}
	}
	return strings.TrimSuffix(in.Op+in.Cond+"."+in.Type, ".") + " " + strings.Join(args, ", ")
}
