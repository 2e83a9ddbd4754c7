package machine

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// An Architecture is an instruction set, with Go's conventions for it.
type Architecture struct {
	Name        string
	WordSize    int            // the bytes in an address, an int and a general register: 4 or 8
	TableAlign  int            // the most that the linker aligns a symbol to
	General     []string       // the registers that a function may use
	Others      map[string]int // the widths of flags, masks and whatever else the model keeps
	VectorBytes int            // in each of the 32 vector registers

	StackPointer string // the hardware's
	LocalsStart  int64  // the offset from it of a frame's first byte
	NeedsFrame   string // a register that is saved only in a function with a frame
	CallDestroys []string
	// FrameDestroys has what the assembler changes in making or removing a subroutine's frame.
	FrameDestroys []string

	// Step runs m.In. It must read and decide all that it needs before it changes anything.
	Step func(m *Machine)
}

// Hooks are how a claim follows a run. Any may be nil.
type Hooks struct {
	// AtReturn checks the results.
	AtReturn func()
	// AtLoop runs at the head of a loop over a length, before states are compared. It should
	// [Machine.Replace] each value that grows with the passes by the specification's name for it.
	AtLoop func(label string)
	// Equal is asked about two terms that must be equal for an induction, and are not the same.
	Equal func(a, b *term.Term) bool
	// Peel is how many passes of such a loop run before the first that is like all the rest.
	Peel int
	// AtLabel says whether to look for an earlier path that had the same state. It may Replace values first.
	AtLabel func(label string) bool
	// Before runs before each instruction.
	Before func()
	// Assumed is asked about a bit of data that must be decided. It may know it from the claim's preconditions.
	Assumed func(bit *term.Term) (value, ok bool)
	// Wrote is told of each place that is set.
	Wrote func(Place)
}

// A Machine is one proof of one function.
type Machine struct {
	term.Builder
	Hooks
	Kernel *Kernel
	Nil    []string // the pointers that are nil in this call
	In     *asmparse.Instr

	*state
	registers map[string]Place
	vectors   Place
	arrays    []*Array // by their variables
	named     map[string]*Array
	counts    map[string]Place
	limits    []limit
	storage   []Places
	changed   bool    // by the present instruction
	inputs    []Place // of the present instruction, as sources

	search
}

// A Place holds one term: a register, a ghost, a word of a frame or of the arguments,
// or 8 bytes of a vector or of another array.
type Place int

// Places are those from First to before End.
type Places struct {
	Name       string
	First, End Place
}

// Get reads a place.
func (m *Machine) Get(p Place) *term.Term {
	if m.Opaque {
		m.use(p)
	} else if !m.written.has(p) {
		m.read.add(p)
	}
	return m.words[p]
}

// Set writes a place.
func (m *Machine) Set(p Place, t *term.Term) {
	if m.written.add(p); m.Opaque {
		m.derive(p, t)
	}
	if m.words[p], m.changed = t, true; m.Wrote != nil {
		m.Wrote(p)
	}
}

// Peek reads a place for a hook that only wants to Replace it.
func (m *Machine) Peek(p Place) *term.Term { return m.words[p] }

// Replace puts a term in a place that equals the one there, or has that as a special case.
func (m *Machine) Replace(p Place, t *term.Term) { m.words[p] = t }

// ReplaceAll puts f(t) in place of each t in the storage.
func (m *Machine) ReplaceAll(f func(*term.Term) *term.Term) {
	for _, s := range m.storage {
		for p := s.First; p < s.End; p++ {
			m.words[p] = f(m.words[p])
		}
	}
}

// Storage lists the general registers, each vector register, and each writable array of fixed size.
func (m *Machine) Storage() []Places { return m.storage }

// Ghost returns a new place for a claim's own use. It must be made before the run.
func (m *Machine) Ghost(t *term.Term) Place {
	m.words = append(m.words, t)
	return Place(len(m.words) - 1)
}

// Junk returns a new unknown.
func (m *Machine) Junk(width int) *term.Term { return m.Input(width, 0) }

// Number returns a constant of 64 bits.
func (m *Machine) Number(x int64) *term.Term { return m.Const(64, uint64(x)) }

// Narrow returns as many low bits of t as a general register has.
func (m *Machine) Narrow(t *term.Term) *term.Term { return m.Slice(t, 0, 8*m.Kernel.Arch.WordSize) }

// RegisterPlace returns the place of a general or other register.
func (m *Machine) RegisterPlace(name string) Place {
	p, ok := m.registers[name]
	if !ok {
		m.Refuse("a function may not use %s", name)
	}
	return p
}

// Register reads a general or other register.
func (m *Machine) Register(name string) *term.Term {
	if name == m.Kernel.Arch.StackPointer {
		return m.Narrow(m.Plus(m.frame().Start(), -m.Kernel.Arch.LocalsStart))
	}
	return m.Get(m.RegisterPlace(name))
}

// SetRegister writes all of one.
func (m *Machine) SetRegister(name string, t *term.Term) {
	p := m.RegisterPlace(name)
	m.Require(t.Width == m.words[p].Width)
	if name == m.Kernel.Arch.NeedsFrame && m.Kernel.Text.FrameSize == 0 && m.function.FrameSize == 0 {
		m.Refuse("%s is changed, and there is no frame that saves it", name)
	}
	m.Set(p, m.realigned(t))
}

// VectorPlace returns the first place of a vector register.
func (m *Machine) VectorPlace(n int) Place { return m.vectors + Place(n*m.Kernel.Arch.VectorBytes/8) }

// Vector reads the low bytes of a vector register, a multiple of 8.
func (m *Machine) Vector(n, size int) Bytes { return m.bytesAt(m.VectorPlace(n), 8, 0, size) }

// SetVectorLow writes the low bytes of a vector register, and keeps the others.
func (m *Machine) SetVectorLow(n int, v Bytes) { m.setBytesAt(m.VectorPlace(n), 8, 0, v) }

// SetVector writes the low bytes of a vector register, and clears the others.
func (m *Machine) SetVector(n int, v Bytes) {
	whole := (len(v) + 7) &^ 7
	m.SetVectorLow(n, append(slices.Clip(v), m.Zeros(whole-len(v))...))
	m.ClearVector(n, whole)
}

// ClearVector clears a vector register from a byte up, which is a multiple of 8.
func (m *Machine) ClearVector(n, from int) {
	for p, zero := m.VectorPlace(n)+Place(from/8), m.Number(0); p < m.VectorPlace(n+1); p++ {
		m.Set(p, zero)
	}
}

// A Refusal is why a proof failed. The methods of a Machine panic with one.
type Refusal struct {
	File   string
	Line   int
	Reason string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Reason) }

// Refuse ends the proof, and blames the present line.
func (m *Machine) Refuse(format string, args ...any) {
	panic(&Refusal{m.Kernel.Text.Pos.File, m.Line, fmt.Sprintf(format, args...) + m.example()})
}

// Blame is Refuse at the line that made t.
func (m *Machine) Blame(t *term.Term, format string, args ...any) {
	if t.Line > m.Kernel.Text.Pos.Line {
		m.Line = t.Line
	}
	m.Refuse(format, args...)
}

// Require refuses the present instruction unless its form is a known one.
func (m *Machine) Require(known bool) {
	if !known {
		m.Refuse("not understood: %s", m.In)
	}
}

// Operands requires that many operands.
func (m *Machine) Operands(n int) { m.Require(len(m.In.Args) == n) }

// Is reports whether there is an operand i, and it is a T.
func Is[T asmparse.Operand](m *Machine, i int) (ok bool) {
	if i >= 0 && i < len(m.In.Args) {
		_, ok = m.In.Args[i].(T)
	}
	return ok
}

// Operand returns operand i, which must be a T.
func Operand[T asmparse.Operand](m *Machine, i int) T {
	m.Require(Is[T](m, i))
	return m.In.Args[i].(T)
}

// Immediate returns operand i, a constant from lo to hi.
func (m *Machine) Immediate(i int, lo, hi int64) uint64 {
	c := Operand[asmparse.Imm](m, i).Value
	m.Require(lo <= c && c <= hi)
	return uint64(c)
}
