// Package simd runs a vector kernel with known control and addresses, on lanes that
// are terms. It refuses an instruction or operand that it does not know, an access outside
// an array, a write to an input, and the use of anything undefined.
package simd

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A Kernel is a function's text, with what it may use.
type Kernel struct {
	Arch      string
	Text      *asmparse.Func
	Start     int      // the index of the first instruction to run
	Registers []string // the general ones
	AVX512    bool
	// Table returns the contents of a read-only symbol.
	Table func(asmparse.Symbol) []byte
}

// A Scalar is a word, or an address at that offset in an array.
type Scalar struct {
	Array *Array
	Word  *term.Term
}

// A Slot is an argument or a result in the frame.
type Slot struct {
	Scalar
	Size   int
	Result bool
}

// A Machine is the state of one call.
type Machine struct {
	term.Builder
	Frame map[int64]*Slot // by offset

	kernel  *Kernel
	in      *asmparse.Instr
	next    int // the index of the next instruction, or -1 after RET
	scalars map[string]Scalar
	vectors [32]Bytes
	tables  map[asmparse.Symbol]*Array
}

// A Refusal is what the methods of a Machine panic with.
type Refusal struct {
	Line   int // 0 if none is known
	Reason string
}

// Refuse ends the proof, and blames the current line.
func (m *Machine) Refuse(format string, args ...any) {
	panic(Refusal{m.Line, fmt.Sprintf(format, args...)})
}

// require refuses the current instruction unless its form is a known one.
func (m *Machine) require(known bool) {
	if !known {
		m.Refuse("not understood: %s", m.in)
	}
}

const maxSteps = 100_000

// Run runs k until it returns.
func (m *Machine) Run(k *Kernel) {
	m.kernel, m.scalars, m.tables = k, map[string]Scalar{}, map[asmparse.Symbol]*Array{}
	for i := range m.vectors {
		m.vectors[i] = make(Bytes, 64)
	}
	step := map[string]func(){"amd64": (&amd64{Machine: m}).step, "arm64": arm64{m}.step}[k.Arch]
	m.next = k.Start
	for steps := 0; m.next >= 0; steps++ {
		if steps == maxSteps || m.next == len(k.Text.Instrs) {
			m.Refuse("the function does not return")
		}
		m.in = k.Text.Instrs[m.next]
		m.Line = m.in.Pos.Line
		m.next++
		if m.require(len(m.in.Suffixes) == 0); m.in.Op == "RET" && len(m.in.Args) == 0 {
			m.next = -1
		} else {
			step()
		}
	}
}

// operand returns operand i, which must be a T.
func operand[T asmparse.Operand](m *Machine, i int) T {
	m.require(is[T](m, i))
	return m.in.Args[i].(T)
}

func is[T asmparse.Operand](m *Machine, i int) (ok bool) {
	if i >= 0 && i < len(m.in.Args) {
		_, ok = m.in.Args[i].(T)
	}
	return ok
}

func (m *Machine) operands(n int) { m.require(len(m.in.Args) == n) }

// immediate returns operand i, a constant from lo to hi.
func (m *Machine) immediate(i int, lo, hi int64) uint64 {
	c := operand[asmparse.Imm](m, i).Value
	m.require(lo <= c && c <= hi)
	return uint64(c)
}

func (m *Machine) jumpIf(taken bool, i int) {
	if target := operand[asmparse.Target](m, i); taken {
		m.next = target.Index
	}
}

// Number returns a known scalar.
func (m *Machine) Number(x uint64) Scalar { return Scalar{Word: m.Const(64, x)} }

func (m *Machine) register(name string) Scalar {
	s, ok := m.scalars[name]
	if !ok {
		m.Refuse("%s is undefined", name)
	}
	return s
}

func (m *Machine) general(i int) string {
	r := operand[asmparse.Reg](m, i)
	m.require(slices.Contains(m.kernel.Registers, r.Name))
	return r.Name
}

func (m *Machine) get(i int) Scalar    { return m.register(m.general(i)) }
func (m *Machine) set(i int, s Scalar) { m.scalars[m.general(i)] = s }

// setWord sets a register to t, with zeros above it.
func (m *Machine) setWord(i int, t *term.Term) { m.set(i, Scalar{Word: m.ZeroExtend(t, 64)}) }

// word returns a scalar that is no address.
func (m *Machine) word(s Scalar) *term.Term {
	if s.Array != nil {
		m.Refuse("an address in %s is used as a number", s.Array.Name)
	}
	return s.Word
}

// known returns a term that must not depend on the data.
func (m *Machine) known(t *term.Term) uint64 {
	if t.Op != term.Const {
		m.Refuse("a count, an index or an address depends on the data")
	}
	return t.K
}

// low keeps that many bytes of s, and clears the rest.
func (m *Machine) low(s Scalar, size int) Scalar {
	if size == 8 {
		return s
	}
	return Scalar{Word: m.ZeroExtend(m.Slice(m.word(s), 0, 8*size), 64)}
}

// arithmetic returns a op b. An address may only be moved along its array.
func (m *Machine) arithmetic(op term.Op, a, b Scalar) Scalar {
	if op != term.Add && op != term.Sub {
		m.word(a)
	}
	return Scalar{a.Array, m.Apply(op, a.Word, m.word(b))}
}

// move copies that many bytes between general registers and the frame, and clears
// the rest of a register.
func (m *Machine) move(size int) {
	m.operands(2)
	switch {
	case is[asmparse.Mem](m, 0):
		slot := m.slot(0, size)
		m.require(!slot.Result)
		m.set(1, slot.Scalar)
	case is[asmparse.Mem](m, 1):
		slot := m.slot(1, size)
		m.require(slot.Result)
		slot.Word = m.Slice(m.word(m.get(0)), 0, 8*size)
	default:
		m.set(1, m.low(m.get(0), size))
	}
}

func (m *Machine) slot(i, size int) *Slot {
	mem := operand[asmparse.Mem](m, i)
	m.require(mem.Base == "FP" && mem.Index == "")
	slot := m.Frame[mem.Offset]
	if slot == nil || slot.Size != size {
		m.Refuse("memory: %s is no parameter of %d bytes", mem, size)
	}
	return slot
}
