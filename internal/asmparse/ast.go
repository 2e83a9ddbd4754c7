package asmparse

import "fmt"

// A Pos is a place in a source file. Line and Col count from 1, Col in bytes.
type Pos struct {
	File      string
	Line, Col int
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// An Error is a fault in the input.
type Error struct {
	Pos Pos // always in the file given to Parse; Msg names any header involved
	Msg string
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Msg }

// A File is an assembly file after preprocessing.
type File struct {
	Name    string
	Funcs   []*Func
	Data    []*Data
	Globals []*Global
}

// A Symbol is a name as the source spells it, such as "·add", "runtime·memmove"
// or, in a reference to the frame, "x_len".
type Symbol struct {
	Name   string
	Static bool   // written name<>: local to the file
	ABI    string // "ABIInternal" or "ABI0" if written name<ABI>
}

// A Func is a TEXT directive and the instructions up to the next one.
type Func struct {
	Pos       Pos
	Sym       Symbol
	Flags     int64 // the bits of textflag.h
	FrameSize int64
	ArgSize   int64 // -1 if not stated
	Instrs    []*Instr
	// Labels maps each label to the index in Instrs of the instruction after
	// it, which is len(Instrs) for a label that ends the function.
	Labels map[string]int
}

// An Instr is one instruction. Prefixes (LOCK, REP), raw encodings (BYTE, WORD,
// LONG, QUAD, DWORD) and PCALIGN, PCDATA and FUNCDATA are instructions too.
type Instr struct {
	Op       string    // the mnemonic without suffixes: "VPADDD" for VPADDD.BCST.Z
	Suffixes []string  // "BCST", "Z"; on arm64 "P" or "W"; on arm see [Instr.Modifiers]
	Args     []Operand // in source order, so the destination is usually last

	// Pos is in the file given to Parse: the mnemonic, or else the outermost
	// macro use or the #include that produced it.
	Pos Pos
	// TextPos is where the mnemonic is written, perhaps in a #define or a header.
	TextPos Pos
	// Macro names the outermost macro that produced the instruction, if any.
	Macro string
}

// A Data is a DATA directive: Size bytes at Offset in Sym hold Value.
type Data struct {
	Pos          Pos
	Sym          Symbol
	Offset, Size int64
	Value        Operand // an Imm, Float, String or Addr
}

// A Global is a GLOBL directive.
type Global struct {
	Pos   Pos
	Sym   Symbol
	Flags int64 // the bits of textflag.h
	Size  int64
}

// An Operand is one of Reg, Imm, Float, String, Mem, Addr, Indirect, RegPair,
// RegList, Shifted, Extended, Target and Special. None is a pointer.
type Operand interface {
	fmt.Stringer
	operand()
}

// A Reg is a register: AX, R8B, Y3, K1, R3, ZR, RSP, F0, V1.B16 or V1.S[2].
// The alias g appears as R14 on amd64, R10 on arm and R28 on arm64; there LR
// appears as R30 and R18_PLATFORM as R18.
type Reg struct {
	Name        string
	Arrangement string // "B16" in V1.B16, "S" in V1.S[2]
	HasElem     bool   // an element is selected
	Elem        int    // 2 in V1.S[2]
}

// An Imm is an integer constant, $1. Values of 1<<63 and above wrap.
type Imm struct{ Value int64 }

// A Float is a floating-point constant, $1.5.
type Float struct{ Value float64 }

// A String is a string constant, $"abc".
type String struct{ Value string }

// A Mem is a reference to memory: sym+8(SB), x+0(FP), tmp-8(SP), 16(AX)(BX*4),
// (R1)(R2<<3), (R1)(R2.UXTW<<2) or, on arm, R2<<3(R1). A bare number is an
// absolute address.
//
// With Base "SP", a named Sym means the pseudo-register, which counts down from
// the top of the locals, and no Sym means the hardware register.
type Mem struct {
	Sym    Symbol // Name is "" if there is none
	Offset int64
	Base   string // a register, "SB", "FP", "SP", "TLS", or "" if there is none
	Index  string // a general or (in a gather) vector register, or ""
	Scale  int    // what Index is multiplied by: at least 1 if there is an Index
	Extend string // arm64: "UXTW", "SXTW", "SXTX" or ""
	Shift  string // arm: how Index is shifted, as in a [Shifted]; Scale is then 1
	Amount int    // arm: by how much
}

// An Addr is the address of a memory operand, $sym+8(SB) or $16(R1).
type Addr struct{ Mem Mem }

// An Indirect is the operand of a jump or call written *AX or *8(AX). Without
// the star, as in CALL AX and JMP (R1), the operand is a plain Reg or Mem.
type Indirect struct{ Via Operand }

// A RegPair is (R1, R2) on arm and arm64.
type RegPair struct{ First, Second Reg }

// A RegList is [V0.B16, V1.B16] on arm64, [R0-R3, R14] on arm, or [Z0-Z3] on
// amd64. Every member of a range is spelled out, and on arm they come in
// ascending order.
type RegList struct{ Regs []Reg }

// A Shifted is a register shifted by a constant on arm or arm64, R1<<3, or by
// a register on arm, R1<<R2.
type Shifted struct {
	Reg    Reg
	Op     string // "<<", ">>", "->" (arithmetic) or "@>" (rotation)
	Amount int    // on arm, any shift by 0 appears as <<, which the assembler makes of it
	By     string // the register that holds the count, or ""
}

// An Extended is an extended register on arm64, R1.UXTW<<2.
type Extended struct {
	Reg    Reg
	Extend string // "UXTB" to "SXTX"
	Amount int
}

// A Target is a place in the same function, written as a label or as n(PC).
type Target struct {
	Label string // "" for n(PC)
	Rel   int    // n in n(PC)
	Index int    // in Func.Instrs, from 0 to len(Instrs) inclusive
}

// A Special is a bare name on arm or arm64 that is no register of data and no
// label: a condition (EQ), a system register (NZCV, CPSR, C13) or an option
// (PLDL1KEEP, MB_ISH).
type Special struct{ Name string }

func (Reg) operand()      {}
func (Imm) operand()      {}
func (Float) operand()    {}
func (String) operand()   {}
func (Mem) operand()      {}
func (Addr) operand()     {}
func (Indirect) operand() {}
func (RegPair) operand()  {}
func (RegList) operand()  {}
func (Shifted) operand()  {}
func (Extended) operand() {}
func (Target) operand()   {}
func (Special) operand()  {}
