package asmfile

import (
	"fmt"
	"strings"
)

// An Operand is spelled as the assembler wants it.
type Operand interface{ fmt.Stringer }

// Mem is an address. With the suffix .P or .W, the offset is added to the base.
type Mem[Register Operand] struct {
	Base   Register
	Offset int
}

// Plus is the address n bytes further on.
func (m Mem[Register]) Plus(n int) Mem[Register] { return Mem[Register]{m.Base, m.Offset + n} }

// Address is the address itself, as the source of a move.
func (m Mem[Register]) Address() Operand { return Spell("$%d(%v)", m.Offset, m.Base.String()) }

func (m Mem[Register]) String() string {
	if m.Offset == 0 {
		return "(" + m.Base.String() + ")"
	}
	return fmt.Sprintf("%d(%v)", m.Offset, m.Base.String())
}

// Imm is an immediate.
type Imm int64

func (i Imm) String() string {
	if -4096 <= i && i <= 4096 {
		return fmt.Sprintf("$%d", i)
	}
	return fmt.Sprintf("$%#x", uint64(i))
}

// A Label is the target of a branch.
type Label string

func (l Label) String() string { return string(l) }

// Spell formats an operand that nothing needs to take apart.
func Spell(format string, parts ...any) Operand { return spelled(fmt.Sprintf(format, parts...)) }

type spelled string

func (s spelled) String() string { return string(s) }

// Join separates operands by commas.
func Join[T Operand](operands []T) string {
	var words []string
	for _, o := range operands {
		words = append(words, o.String())
	}
	return strings.Join(words, ", ")
}
