package machine

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// An Array is memory that a function may address. A claim may change its exported fields before the run.
type Array struct {
	term.Func // names it, and its Loads
	Writable  bool
	Align     int
	// Initial is what it holds at the start, with no Counts unless it is writable. If it is nil, that is its Loads.
	Initial Bytes
	// Same lists the outputs that may be this input. No byte of it may be read
	// once theirs is written, so that sharing changes nothing.
	Same []*Array

	// If Stored is set, the array's contents are not kept. It must check each store, and Reread
	// must give what that check accepts. An output with no fixed size needs them.
	// Stored must also check the bounds of a store whose offset is data.
	Stored func(offset *term.Term, v Bytes)
	Reread func(offset *term.Term, size int) Bytes

	m       *Machine
	start   *term.Term
	fixed   int64 // its size, or -1 if that is in the place size
	size    Place
	grain   int    // the bytes in each place
	first   Place  // of its contents, or 0 if they are not kept
	written Place  // the list of the spans that are written, or 0 if that is not kept
	padding []bool // of the arguments: the bytes between them
	part    *framePart
	owners  []*Array // of a frame: through which array each byte is reached
}

// Start returns the array's address, in 64 bits.
func (a *Array) Start() *term.Term { return a.start }

// Size returns how many bytes the function may touch.
func (a *Array) Size() *term.Term {
	if a.fixed >= 0 {
		return a.m.Number(a.fixed)
	}
	return a.m.Get(a.size)
}

// Original returns the bytes that the array had at the start.
func (a *Array) Original(offset *term.Term, size int) (v Bytes) {
	m := a.m
	if a.Initial != nil {
		return a.Initial[m.Known(offset):][:size:size]
	}
	v = make(Bytes, 0, size)
	for i := 0; i < size; i += 16 {
		v = append(v, Join(m.Builder.Load(&a.Func, m.Plus(offset, int64(i)), min(size-i, 16)))...)
	}
	return v
}

// Contents returns the bytes that a writable array of fixed size has now.
func (a *Array) Contents(offset, size int) Bytes { return a.m.bytesAt(a.first, a.grain, offset, size) }

func (m *Machine) newArray(name string, size *term.Term) *Array {
	a := &Array{Func: term.Func{Name: name}, Align: 1, m: m, grain: 8, fixed: size.Signed()}
	a.start = m.Variable(term.MaxCounts + term.Variable(len(m.arrays)))
	if size.Op != term.Const {
		a.fixed, a.size = -1, m.Ghost(size)
	}
	m.arrays, m.named[name] = append(m.arrays, a), a
	return a
}

func (m *Machine) array(v term.Variable) *Array { return m.arrays[v-term.MaxCounts] }

// Address returns where a memory operand points, in a word. Its index, if any, must be a whole register.
func (m *Machine) Address(mem asmparse.Mem) *term.Term {
	m.Require(mem.Extend == "" && mem.Amount == 0 && (mem.Shift == "" || mem.Shift == "<<") && mem.Offset == int64(int32(mem.Offset)))
	var t *term.Term
	switch {
	case mem.Base == "SB" && mem.Index == "":
		t = m.table(mem.Sym).start
	case mem.Base == "FP" && m.function == m.Kernel.Text:
		t = m.named[arguments].start
	case mem.Base == "SP" && mem.Sym.Name != "":
		m.Require(m.Kernel.Arch.LocalsStart == 0)
		t = m.Plus(m.frame().start, m.function.FrameSize)
	case mem.Base == "":
		t = m.Number(0)
	default:
		m.Require(mem.Sym.Name == "")
		t = m.Register(mem.Base)
	}
	if t = m.Plus(m.Narrow(t), mem.Offset); mem.Index != "" {
		index := m.Register(mem.Index)
		for scale := mem.Scale; scale > 1; scale /= 2 {
			index = m.Left(index, 1)
		}
		t = m.Apply(term.Add, t, index)
	}
	return t
}

func (m *Machine) table(sym asmparse.Symbol) *Array {
	a := m.named[sym.String()]
	if a == nil {
		data := m.Kernel.Table(sym)
		a = m.newArray(sym.String(), m.Number(int64(len(data))))
		// The linker aligns a symbol to the greatest power of two in its size, up to a limit.
		for a.Initial = m.Constant(data); 2*a.Align <= min(len(data), m.Kernel.Arch.TableAlign); {
			a.Align *= 2
		}
	}
	return a
}

// locate takes an address apart. The offset is a form, and data is nil or a further offset that depends on the data.
func (m *Machine) locate(address *term.Term) (a *Array, offset, data *term.Term) {
	offset = m.Number(0)
	var add func(t *term.Term)
	add = func(t *term.Term) {
		switch {
		case t.Data && t.Op == term.Add && (!t.A.Data || !t.B.Data):
			add(t.A)
			add(t.B)
		case t.Data && data == nil && !m.Opaque:
			data = m.ZeroExtend(t, 64)
		default:
			offset = m.Apply(term.Add, offset, m.Form(t))
		}
	}
	add(address)
	all := offset.Multiples()
	if n := len(all); n == 0 || all[n-1].Of < term.MaxCounts || all[n-1].Times != 1 || n > 1 && all[n-2].Of >= term.MaxCounts {
		m.Refuse("memory: an address is in no array")
	}
	a = m.array(all[len(all)-1].Of)
	return a, m.Apply(term.Sub, offset, a.start), data
}

// inside requires that a has that many bytes at an offset.
func (m *Machine) inside(a *Array, offset *term.Term, size int) {
	const huge = 1 << 62 // a constant above it could wrap around
	if m.negative(offset) || offset.Signed() > huge || m.less(a.Size(), m.Plus(offset, int64(size))) {
		at, _ := m.Bounds(offset)
		has, _ := m.Bounds(a.Size())
		m.Refuse("memory: %d bytes at offset %d are outside %s, which has %d", size, at, a.Name, has)
	}
	if a.padding != nil && slices.Contains(a.padding[m.Known(offset):][:size], true) {
		m.Refuse("memory: an access to the padding between arguments")
	}
	if a.part != nil || a.owners != nil {
		m.occupy(a, int(m.Known(offset)), size)
	}
}

// RequireAligned refuses an address that may be no multiple of a power of two.
func (m *Machine) RequireAligned(address *term.Term, alignment int) {
	a, offset, data := m.locate(address)
	if data != nil || a.Align < alignment || m.masked(offset, int64(alignment-1)) != m.Number(0) {
		m.Refuse("memory: an address in %s may not be a multiple of %d", a.Name, alignment)
	}
}

// Read returns that many bytes of memory. The caller must not change them.
func (m *Machine) Read(address *term.Term, size int) Bytes {
	a, offset, data := m.locate(address)
	if data != nil {
		return m.lookUp(a, int(m.Known(offset)), data, size)
	}
	m.inside(a, offset, size)
	for _, out := range a.Same {
		for start := int64(0); start == 0 || start < a.fixed && out.fixed > 0; start += max(out.fixed, 1) { // of each element
			if some, _ := out.Written(m.Plus(offset, -start), m.Plus(offset, int64(size)-start)); some {
				m.Refuse("aliasing: %s is read where %s, which may be the same, is already written", a.Name, out.Name)
			}
		}
	}
	if a.first != 0 {
		return a.Contents(int(m.Known(offset)), size)
	} else if a.written != 0 {
		switch some, all := a.Written(offset, m.Plus(offset, int64(size))); {
		case all && a.Reread != nil:
			return a.Reread(offset, size)
		case some && size > 1:
			return append(m.Read(address, size/2), m.Read(m.Plus(address, int64(size/2)), size-size/2)...)
		case some:
			m.Refuse("not understood: %s is read after it is written", a.Name)
		}
	}
	return a.Original(offset, size)
}

// lookUp reads a constant table at an index that is data.
func (m *Machine) lookUp(a *Array, start int, index *term.Term, size int) (v Bytes) {
	if a.Writable || a.Initial == nil || index.Bound() >= uint64(len(a.Initial)) {
		m.Refuse("memory: an address in %s depends on the data", a.Name)
	}
	last := int(index.Bound())
	m.inside(a, m.Number(int64(start)), last+size)
	all := m.Lanes(a.Initial[start:][:last+size], 1)
	for j := range size {
		v = append(v, Byte{m.Pick(index, all[j:][:last+1]), 0})
	}
	return v
}

// Write stores bytes in memory.
func (m *Machine) Write(address *term.Term, v Bytes) {
	a, offset, data := m.locate(address)
	switch {
	case !a.Writable:
		m.Refuse("memory: a write to %s", a.Name)
	case data != nil && a.Stored == nil:
		m.Refuse("memory: an address in %s depends on the data", a.Name)
	case data != nil:
		a.Stored(m.Apply(term.Add, data, offset), v)
		m.Set(a.written, m.Call(spans, m.Number(0), a.Size(), m.Number(0))) // any of it may be
		return
	}
	m.inside(a, offset, len(v))
	var spans *term.Term
	if a.written != 0 {
		spans = m.withSpan(m.Get(a.written), offset, m.Plus(offset, int64(len(v))))
	}
	if a.Stored != nil {
		a.Stored(offset, v)
	} else if a.first != 0 {
		m.setBytesAt(a.first, a.grain, int(m.Known(offset)), v)
	}
	if spans != nil {
		m.Set(a.written, spans)
	}
}

// A list of spans is a term, so that the induction sees it: spans(start, end, further ones), or 0.
// They are in order, and do not touch.
var spans = &term.Func{Name: "spans", Width: 64}

func (m *Machine) withSpan(list, start, end *term.Term) *term.Term {
	switch {
	case list.Op == term.Const || m.less(end, list.A):
		return m.Call(spans, start, end, list)
	case m.less(list.B, start):
		return m.Call(spans, list.A, list.B, m.withSpan(list.C, start, end))
	}
	if m.less(list.A, start) {
		start = list.A
	}
	if m.less(end, list.B) {
		end = list.B
	}
	return m.withSpan(list.C, start, end)
}

// Written reports whether some, and whether all, of the bytes between two forms have been
// written. The array must have Stored, or be the same as an input.
func (a *Array) Written(start, end *term.Term) (some, all bool) {
	m := a.m
	if !m.less(start, end) {
		return false, true
	}
	for list := m.Get(a.written); !list.Is(0); list = list.C {
		if list.Func != spans {
			m.Refuse("not understood: which parts of %s are written", a.Name)
		} else if m.less(start, list.B) {
			return m.less(list.A, end), !m.less(start, list.A) && !m.less(list.B, end)
		}
	}
	return false, false
}

// RequireFull refuses a run that has not written all of an array that has Stored.
func (a *Array) RequireFull() {
	if _, all := a.Written(a.m.Number(0), a.Size()); !all {
		a.m.Refuse("value: a part of %s is not written", a.Name)
	}
}
