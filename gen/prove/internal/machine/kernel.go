package machine

import (
	"maps"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A Kernel is an assembly function, with all that a proof needs to know of it.
type Kernel struct {
	Package, Name string // as in aesct and ctrSSE
	Arch          *Architecture
	Text          *asmparse.Func
	Source        []string // the lines of its file
	Start         int      // the index of the first instruction to run
	Subroutines   map[asmparse.Symbol]*asmparse.Func
	Table         func(asmparse.Symbol) []byte // the contents of a read-only symbol
	Params        []Param
	Contract      contract.Contract
	// If Ran is set, it is told of each instruction that runs.
	Ran func(*asmparse.Instr)
}

func (k *Kernel) String() string { return k.Package + "." + k.Name + "/" + k.Arch.Name }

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

// Safe proves that k touches only the memory that its contract gives it, and returns.
func (k *Kernel) Safe() error {
	return k.each(true, func(m *Machine) { m.AtLabel = func(string) bool { return true } })
}

// Prove runs k for each combination of its contract's ranges, after claim has set the hooks.
// That proves all that Safe does as well.
func (k *Kernel) Prove(claim func(m *Machine)) error { return k.each(false, claim) }

func (k *Kernel) each(opaque bool, claim func(m *Machine)) (err error) {
	defer func() {
		if r := recover(); r != nil {
			refusal, ok := r.(*Refusal)
			if !ok {
				panic(r)
			}
			err = refusal
		}
	}()
	for _, call := range k.Contract.Calls() {
		m := k.enter(opaque, call)
		claim(m)
		m.run()
	}
	return nil
}

// enter makes the state at the start of a call.
func (k *Kernel) enter(opaque bool, call contract.Call) *Machine {
	m := &Machine{Kernel: k, Nil: call.Nil, registers: map[string]Place{}, named: map[string]*Array{}, counts: map[string]Place{}}
	m.Opaque, m.Line, m.state = opaque, k.Text.Pos.Line, &state{position: position{k.Text, k.Start}}
	m.read, m.written = make(set, 64), make(set, 64) // until the run
	for _, name := range k.Arch.General {
		m.registers[name] = m.Ghost(m.Junk(8 * k.Arch.WordSize))
	}
	m.storage = append(m.storage, Places{"the general registers", 0, Place(len(m.words))})
	for _, name := range slices.Sorted(maps.Keys(k.Arch.Others)) {
		m.registers[name] = m.Ghost(m.Junk(k.Arch.Others[name]))
	}
	m.vectors = Place(len(m.words))
	for n := range 32 {
		for range k.Arch.VectorBytes / 8 {
			m.Ghost(m.Junk(64))
		}
		m.storage = append(m.storage, Places{"a vector", m.VectorPlace(n), m.VectorPlace(n + 1)})
	}

	end := 0
	for _, p := range k.Params {
		if name, r, ok := k.Range(call, p); ok && r.Hi-r.Lo < r.Step {
			m.counts[name] = m.Ghost(m.Number(r.Lo))
		} else if ok {
			v := m.newVariable(m.state, span{0, (r.Hi - r.Lo) / r.Step})
			m.counts[name] = m.Ghost(m.Linear(r.Lo, term.Multiple{Of: v, Times: r.Step}))
			m.limits = append(m.limits, limit{m.counts[name], r.Lo + (r.Hi-r.Lo)/r.Step*r.Step})
		}
		end = p.Offset + k.SlotSize(p)
	}
	for name := range call.Counts {
		m.Count(name)
	}
	all := m.newArray(arguments, m.Number(int64(end)))
	all.Align, all.grain = k.Arch.WordSize, k.Arch.WordSize
	all.Writable, all.Initial, all.padding = true, m.Zeros(end), slices.Repeat([]bool{true}, end)
	for _, p := range k.Params {
		m.pass(p)
	}
	for _, name := range strings.Fields(k.Contract.Writes) {
		m.Array(name).Writable = true
	}
	for _, pair := range strings.Fields(k.Contract.Same) {
		if out, in, _ := strings.Cut(pair, "="); !opaque {
			m.Array(in).Same = append(m.Array(in).Same, m.Array(out))
		}
	}
	m.newFrame(k.Text)
	for _, f := range k.Subroutines {
		m.newFrame(f)
	}
	return m
}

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

// run gives the arrays their places, and follows every path.
func (m *Machine) run() {
	for _, a := range m.arrays {
		for _, out := range a.Same {
			if out.written == 0 {
				out.written = m.Ghost(m.Number(0))
			}
		}
		switch {
		case !a.Writable && slices.ContainsFunc(a.Initial, func(b Byte) bool { return b.of.Counts != 0 }):
			panic("machine: a read-only array holds a count")
		case a.Stored != nil && a.written == 0:
			a.written = m.Ghost(m.Number(0))
		case a.Stored != nil || !a.Writable || a.fixed < 0 && m.Opaque:
		case a.fixed < 0:
			m.Refuse("the claim says nothing of %s", a.Name)
		default:
			a.first = Place(len(m.words))
			for word := range slices.Chunk(a.Original(m.Number(0), int(a.fixed)), a.grain) {
				m.Ghost(m.ZeroExtend(m.Word(word), 8*a.grain))
			}
			m.storage = append(m.storage, Places{a.Name, a.first, Place(len(m.words))})
		}
	}
	m.explore(m.state.clone())
}

// A Claim says what some functions compute.
type Claim struct {
	Functions string // a regular expression for whole names, as in a contract
	Family    string
	Prove     func(*Kernel) error
	Limit     string // if it does not hold for all that the contract allows, what it holds for
}
