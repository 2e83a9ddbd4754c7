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
