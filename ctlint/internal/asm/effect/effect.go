// Package effect is the small language in which an architecture says what its
// instructions do to data. The analysis reads nothing else, so it is the same
// for every architecture.
package effect

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// An Arch describes an architecture.
type Arch struct {
	Word       int64 // the size of a pointer
	SP         Loc   // the hardware stack pointer
	StackAlign int64 // what SP is always a multiple of

	// Link holds the return address on entry, if the table uses JumpVia.
	Link Loc
	// FixedOffsets says that the assembler turns FP and the pseudo-register SP
	// into offsets from the hardware one, whatever the code has done to that.
	FixedOffsets bool

	// Frame lays out the frame that the assembler builds for fn.
	Frame func(fn *asmparse.Func) Frame

	// Lower describes instrs[0] and returns how many instructions it used: more
	// than one for a prefix, or an encoding spread over several directives.
	// Nothing jumps to instrs[1:].
	Lower func(b *Builder, instrs []*asmparse.Instr) int
}

// A Frame gives addresses as offsets from the caller's SP just before the call.
type Frame struct {
	Args   int64 // 0(FP)
	Locals int64 // x+0(SP), the top of the locals
	SP     int64 // the hardware register once the prologue has run

	SavesLink bool // the prologue stores Link at SP
}

// A Loc holds a value: a register, a flag or a temporary. An architecture
// numbers its own from 1 up to, but not including, Registers.
type Loc uint8

const (
	// None holds a public number. It is never written.
	None Loc = 0
	// Registers is the first temporary. Temporaries last for one instruction.
	Registers Loc = 96
)

// A Step is one operation. The Builder method of the same name defines it.
type Step struct {
	Op        Op
	Dst, A, B Loc
	Leak      finding.Kind
	Unsigned  bool
	Cases     Cases
	Instr     int32 // the index of the instruction in its function
	N         int64 // a constant, a size, a jump's target, or an index in Code.Symbols
}

// Cases is a condition, as a bit for each value of up to four flags that meets it.
// The analysis keeps apart the paths on which different cases remain, so it sees
// that of two instructions with opposite conditions, one runs. Zero says nothing.
type Cases uint16

// An Op is a kind of Step.
type Op uint8

// The operations.
const (
	Const Op = iota
	Offset
	Add
	Sub
	And
	Scale
	Mix
	Taint
	Either
	Narrow
	Insert
	Args
	Locals
	Global
	Load
	Store
	MayStore
	Leak
	Unknown
	Call
	AtMostIfTaken
	AtMostIfNot
	NewFlags
	Split
	Branch
	Jump
	JumpVia
	TailCall
	Return
	Stop
)

// Code is a function in steps.
type Code struct {
	Steps   []Step // the target of a jump is an index in Steps, up to len(Steps)
	Symbols []asmparse.Symbol
}

// Translate turns fn into steps.
func (a *Arch) Translate(fn *asmparse.Func) Code {
	n := len(fn.Instrs)
	target := make([]bool, n+1)
	target[n] = true
	for _, in := range fn.Instrs {
		for _, arg := range in.Args {
			if t, ok := arg.(asmparse.Target); ok {
				target[t.Index] = true
			}
		}
	}
	b := &Builder{arch: a, frame: a.Frame(fn), code: Code{Steps: make([]Step, 0, 6*n)}}
	first := make([]int, n+1)
	for i, end := 0, 0; i < n; {
		for end <= i || !target[end] {
			end++
		}
		first[i] = len(b.code.Steps)
		b.instr, b.temp = int32(i), Registers
		i += max(1, a.Lower(b, fn.Instrs[i:end]))
	}
	first[n] = len(b.code.Steps)
	for i, s := range b.code.Steps {
		if s.Op == Branch || s.Op == Jump {
			b.code.Steps[i].N = int64(first[s.N])
		}
	}
	return b.code
}
