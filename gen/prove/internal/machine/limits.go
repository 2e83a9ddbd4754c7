package machine

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// short reports whether a word has 32 bits, so that real lengths and addresses come near to wrapping.
func (m *Machine) short() bool { return m.Kernel.Arch.WordSize == 4 }

// addresses returns where an array may start and end: not in the first page, nor in the last,
// which no system maps. But an empty one may be nil.
func (m *Machine) addresses() span {
	const page = 1 << 12
	if m.short() {
		return span{page, 1<<32 - page}
	}
	return span{page, 1 << 57}
}

// A limit is the largest value of one of the contract's counts. Ranges alone lose it in a
// loop, where the count is what the passes took plus what is left.
type limit struct {
	count Place
	most  int64
}

// limited narrows the span of a form, by the limits of the counts and of the arrays' ends.
func (m *Machine) limited(form *term.Term, s span) span {
	by := func(t *term.Term, most int64) span {
		lo, _ := m.Bounds(m.Apply(term.Add, form, t))
		_, hi := m.Bounds(m.Apply(term.Sub, form, t))
		return span{max(s.lo, lo-most), min(s.hi, hi+most)}
	}
	for _, x := range form.Multiples() {
		if x.Of >= term.MaxCounts && m.array(x.Of).part == nil {
			a := m.array(x.Of)
			s = by(m.Apply(term.Add, a.start, a.Size()), m.addresses().hi)
		}
	}
	for _, l := range m.limits {
		if t := m.Peek(l.count); t.Op == term.Linear && t.Counts&form.Counts != 0 {
			s = by(m.Get(l.count), l.most)
		}
	}
	return s
}
