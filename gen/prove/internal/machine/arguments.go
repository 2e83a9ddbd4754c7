package machine

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Param is a parameter or a result, as the Go declaration has it.
type Param struct {
	Name   string
	Kind   Kind
	Offset int  // among the arguments
	Size   int  // of a word, of what a pointer points to, or of a slice's element
	Align  int  // of the last two
	Signed bool // of a word
}

// SlotSize returns the bytes that p has among the arguments.
func (k *Kernel) SlotSize(p Param) int {
	return [...]int{Word: p.Size, Pointer: k.Arch.WordSize, Slice: 3 * k.Arch.WordSize, Result: p.Size}[p.Kind]
}

// Range returns the name and the values that p, or its length, has in a call, if it is a count.
func (k *Kernel) Range(call contract.Call, p Param) (name string, r contract.Range, ok bool) {
	if name = p.Name; p.Kind == Slice {
		name = "len(" + name + ")"
	}
	if r, ok = call.Counts[name]; !ok && p.Kind == Slice && k.Contract.Needs[p.Name] == "" {
		r, ok = contract.AtLeast(0, 1)[0], true
	}
	r.Hi = min(r.Hi, k.largest(p))
	return name, r, ok
}

// largest returns the most that p, or its length, can be as a count.
func (k *Kernel) largest(p Param) int64 {
	bits := 8 * p.Size
	if p.Kind == Slice {
		bits = 8*k.Arch.WordSize - 1
	} else if p.Signed {
		bits--
	}
	return 1<<min(bits, 62) - 1
}

// A Kind tells parameters apart by type.
type Kind int

const (
	Word Kind = iota
	Pointer
	Slice
	Result
)

const arguments = "the arguments"

func (m *Machine) pass(p Param) {
	slot, word := m.named[arguments].Initial[p.Offset:], m.Kernel.Arch.WordSize
	if clear(m.named[arguments].padding[p.Offset:][:m.Kernel.SlotSize(p)]); p.Kind == Slice {
		copy(slot[word:], Join(m.Junk(8*word), m.Junk(8*word)))
	}
	if p.Kind == Word || p.Kind == Result {
		value := m.Junk(8 * p.Size)
		if place, ok := m.counts[p.Name]; ok {
			value = m.Slice(m.Peek(place), 0, 8*p.Size)
		}
		copy(slot, Join(value))
		return
	}
	length := m.Number(1)
	if place, ok := m.counts["len("+p.Name+")"]; ok {
		length = m.Peek(place)
		copy(slot[word:], Join(m.Narrow(length)))
	}
	if need := m.Kernel.Contract.Need(p.Name); need != nil {
		length = m.Number(0)
		for _, product := range need {
			t := m.Number(product.Times)
			for _, name := range product.Counts {
				t = m.Apply(term.Mul, t, m.Count(name))
			}
			length = m.Apply(term.Add, length, t)
		}
	}
	if !length.IsLinear() {
		m.Refuse("the contract multiplies two ranges, for %s", p.Name)
	}
	a := m.newArray(p.Name, m.Apply(term.Mul, length, m.Number(int64(p.Size))))
	a.Align = p.Align
	if copy(slot, Join(m.Narrow(a.start))); slices.Contains(m.Nil, p.Name) {
		copy(slot, m.Zeros(word))
	}
}

// Count returns one of the contract's counts, such as rounds or len(src), in 64 bits.
func (m *Machine) Count(name string) *term.Term {
	place, ok := m.counts[name]
	if !ok {
		m.Refuse("the Go declaration and the contract have no count %s", name)
	}
	return m.Get(place)
}

// Raise adds other counts to one that is a word with a range in steps of 1, before the run.
// The proof is then only of the calls in which it exceeds its least value by that much or more.
func (m *Machine) Raise(name string, by *term.Term) {
	count := m.Count(name).Multiples()
	if len(count) != 1 || count[0].Times != 1 || by.Counts>>count[0].Of&1 != 0 {
		m.Refuse("%s has no range in steps of 1", name)
	}
	m.substitute(m.state, count[0].Of, m.Apply(term.Add, m.Variable(count[0].Of), by))
	m.SetArgument(name, m.Count(name))
}

// Array returns what a pointer or a slice points to.
func (m *Machine) Array(name string) *Array {
	if m.named[name] == nil {
		m.Refuse("the Go declaration has no pointer or slice %s", name)
	}
	return m.named[name]
}

func (m *Machine) word(name string, kind Kind) Param {
	i := slices.IndexFunc(m.Kernel.Params, func(p Param) bool { return p.Name == name && p.Kind == kind })
	if i < 0 {
		m.Refuse("the Go declaration has no word %s", name)
	}
	return m.Kernel.Params[i]
}

// Argument returns a parameter that is data.
func (m *Machine) Argument(name string) *term.Term {
	p := m.word(name, Word)
	return m.Word(m.named[arguments].Initial[p.Offset:][:p.Size])
}

// SetArgument changes one, before the run.
func (m *Machine) SetArgument(name string, t *term.Term) {
	p := m.word(name, Word)
	copy(m.named[arguments].Initial[p.Offset:][:p.Size], Join(t))
}

// LengthPlace returns the place of a slice's length among the arguments, during the run.
func (m *Machine) LengthPlace(name string) Place {
	return m.named[arguments].first + Place(m.word(name, Slice).Offset/m.Kernel.Arch.WordSize+1)
}

// Result returns a result, or the first that has no name if name is empty.
func (m *Machine) Result(name string) *term.Term {
	p := m.word(name, Result)
	return m.Word(m.named[arguments].Contents(p.Offset, p.Size))
}
