package a64

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
)

// The operands that are not particular to arm64.
type (
	Operand = asmfile.Operand
	Imm     = asmfile.Imm
	Label   = asmfile.Label
	Mem     = asmfile.Mem[R]
)

// R is a general register, by its number.
type R uint8

// Register 31 is one of these, depending on the instruction.
const (
	ZR  R = 31
	RSP R = 32
)

// General lists the registers that a kernel may use. The platform has R18, the
// assembler R27 and the runtime R28; R29 and R30 link the frames.
var General = [...]R{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26}

func (r R) String() string {
	switch r {
	case ZR:
		return "ZR"
	case RSP:
		return "RSP"
	case 18, 27, 28, 29, 30:
		panic(fmt.Sprintf("R%d is reserved", r))
	}
	return fmt.Sprintf("R%d", r)
}

// LSL is the register shifted left, as an operand of arithmetic or logic.
func (r R) LSL(n int) Operand { return asmfile.Spell("%v<<%d", r, n) }

// LSR is the register shifted right.
func (r R) LSR(n int) Operand { return asmfile.Spell("%v>>%d", r, n) }

// ASR is the register shifted right, with its sign.
func (r R) ASR(n int) Operand { return asmfile.Spell("%v->%d", r, n) }

// ROR is the register rotated right, as an operand of logic.
func (r R) ROR(n int) Operand { return asmfile.Spell("%v@>%d", r, n) }

// At is the memory that many bytes past where r points.
func (r R) At(offset int) Mem { return Mem{Base: r, Offset: offset} }

// Indexed is the memory at the sum of two registers.
func (r R) Indexed(index R) Operand { return asmfile.Spell("(%v)(%v)", r, index) }

// V is a vector register, by its number.
type V uint8

func (v V) String() string { return fmt.Sprintf("V%d", v) }

// F is the register as FMOVQ, FLDPQ and the other scalar instructions name it.
func (v V) F() Operand { return asmfile.Spell("F%d", v) }

// The register as so many lanes of 8 (B), 16 (H), 32 (S), 64 (D) or 128 bits (Q).
func (v V) B8() Vector  { return Vector{v, 0, 8} }
func (v V) B16() Vector { return Vector{v, 0, 16} }
func (v V) H4() Vector  { return Vector{v, 1, 4} }
func (v V) H8() Vector  { return Vector{v, 1, 8} }
func (v V) S2() Vector  { return Vector{v, 2, 2} }
func (v V) S4() Vector  { return Vector{v, 2, 4} }
func (v V) D1() Vector  { return Vector{v, 3, 1} }
func (v V) D2() Vector  { return Vector{v, 3, 2} }
func (v V) Q1() Vector  { return Vector{v, 4, 1} }

// One lane of the register.
func (v V) B(i int) Lane { return Lane{v, 0, i} }
func (v V) H(i int) Lane { return Lane{v, 1, i} }
func (v V) S(i int) Lane { return Lane{v, 2, i} }
func (v V) D(i int) Lane { return Lane{v, 3, i} }

const laneLetters = "BHSDQ"

// A Vector is a register with an arrangement.
type Vector struct {
	reg   V
	size  int // a lane has 2^size bytes
	lanes int
}

func (v Vector) String() string { return fmt.Sprintf("%v.%c%d", v.reg, laneLetters[v.size], v.lanes) }

// full reports whether the lanes fill all 128 bits.
func (v Vector) full() bool { return v.lanes<<v.size == 16 }

// A Lane is one element of a register.
type Lane struct {
	reg         V
	size, index int
}

func (l Lane) String() string { return fmt.Sprintf("%v.%c[%d]", l.reg, laneLetters[l.size], l.index) }

// Word is an immediate that may have its top bit set.
func Word(w uint64) Imm { return Imm(w) }

// Cond is a condition on the flags. After a subtraction, CS means no borrow.
type Cond string

// The conditions, for CSEL and its kin.
const (
	NE Cond = "NE"
	CS Cond = "CS"
	CC Cond = "CC"
	HI Cond = "HI"
	GE Cond = "GE"
	LT Cond = "LT"
)

func (c Cond) String() string { return string(c) }

// Pair is the two registers of LDP, STP, FLDPQ or FSTPQ.
func Pair(a, b Operand) Operand { return asmfile.Spell("(%v, %v)", a, b) }

// List is the consecutive registers of VLD1, VST1 or VTBL.
func List(vectors ...Vector) Operand { return asmfile.Spell("[%s]", asmfile.Join(vectors)) }
