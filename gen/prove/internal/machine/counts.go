package machine

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// This file decides questions about counts and addresses. A form is a Linear or a
// constant of 64 bits, read as an integer of either sign.

func (m *Machine) rangeOf(v term.Variable) span {
	if v < term.MaxCounts {
		return m.ranges[v]
	} else if least, _ := m.Bounds(m.array(v).Size()); least <= 0 {
		return span{0, m.addresses().hi}
	}
	return m.addresses()
}

func (m *Machine) spanOf(k int64, multiples []term.Multiple) span {
	s, size := span{k, k}, math.Abs(float64(k))
	for _, x := range multiples {
		r := m.rangeOf(x.Of)
		s.lo, s.hi = s.lo+min(x.Times*r.lo, x.Times*r.hi), s.hi+max(x.Times*r.lo, x.Times*r.hi)
		size += math.Abs(float64(x.Times) * float64(r.hi))
	}
	if size > 1<<62 && len(multiples) > 0 {
		m.Refuse("overflow: a count or an address may wrap around")
	}
	return s
}

// Bounds returns the least and the greatest value of a count, which is read with its sign.
func (m *Machine) Bounds(t *term.Term) (lo, hi int64) {
	form := m.Form(t)
	s := m.spanOf(form.Signed(), form.Multiples())
	return s.lo, s.hi
}

// negative decides whether a form is below zero.
func (m *Machine) negative(form *term.Term) bool {
	m.steer()
	multiples := form.Multiples()
	s := m.spanOf(form.Signed(), multiples)
	if s.lo >= 0 || s.hi < 0 {
		return s.hi < 0
	}
	// Cut the heaviest variable whose upper part settles it, or else halve the narrowest.
	var heaviest, narrowest split
	var weight, narrowness int64 = 0, math.MaxInt64
	for _, x := range multiples {
		if x.Of >= term.MaxCounts {
			m.less(m.Number(0), m.array(x.Of).Size()) // it may be enough to know that it is not nil
			m.Refuse("a decision depends on where %s is", m.array(x.Of).Name)
		}
		r, size := m.ranges[x.Of], max(x.Times, -x.Times)
		steps := (-s.lo + size - 1) / size
		if x.Times < 0 {
			steps = s.hi/size + 1
		}
		if steps <= r.hi-r.lo && size > weight {
			heaviest, weight = split{variable: x.Of, at: r.lo + steps}, size
		}
		if !r.long() && r.hi-r.lo < narrowness {
			narrowest, narrowness = split{variable: x.Of, at: (r.lo + r.hi + 1) / 2}, r.hi-r.lo
		}
	}
	if weight != 0 {
		m.need(heaviest)
	} else if narrowness != math.MaxInt64 {
		m.need(narrowest)
	}
	m.Refuse("not understood: a comparison of two lengths")
	return false
}

func (m *Machine) less(a, b *term.Term) bool { return m.negative(m.Apply(term.Sub, a, b)) }

// floor returns ⌊form / 2^k⌋.
func (m *Machine) floor(form *term.Term, k int) *term.Term {
	if k == 0 {
		return form
	}
	var whole, rest []term.Multiple
	for _, x := range form.Multiples() {
		if bits.TrailingZeros64(uint64(x.Times)) >= k {
			whole = append(whole, term.Multiple{Of: x.Of, Times: x.Times >> k})
		} else {
			rest = append(rest, x)
		}
	}
	s := m.spanOf(form.Signed(), rest)
	if s.lo>>k != s.hi>>k && m.short() {
		if t := m.limited(m.Linear(form.Signed(), rest...), s); t.lo>>k == t.hi>>k {
			s = t
		}
	}
	if s.lo>>k != s.hi>>k {
		for _, x := range rest {
			divisor := int64(1) << (min(k, 62) - bits.TrailingZeros64(uint64(x.Times)))
			if r := m.rangeOf(x.Of); x.Of < term.MaxCounts && r.long() && r.hi-r.lo > divisor {
				m.need(split{variable: x.Of, divisor: divisor})
			}
		}
		m.negative(m.Linear(form.Signed()-(s.lo>>k+1)<<k, rest...))
	}
	return m.Linear(s.lo>>k, whole...)
}

// unsigned returns a form that equals t, of under 64 bits, read with no sign.
func (m *Machine) unsigned(t *term.Term) *term.Term {
	form := m.Form(t)
	return m.Apply(term.Sub, form, m.Left(m.floor(form, t.Width), uint64(t.Width)))
}

// signed returns a form that equals t, read in two's complement.
func (m *Machine) signed(t *term.Term) *term.Term {
	form := m.Form(t)
	if t.Width == 64 {
		return form
	}
	return m.Apply(term.Sub, form, m.Left(m.floor(m.Plus(form, 1<<(t.Width-1)), t.Width), uint64(t.Width)))
}

// Form returns a Linear or a constant of 64 bits whose low bits are t. It refuses data.
func (m *Machine) Form(t *term.Term) *term.Term {
	if m.steer(); t.Data {
		m.Refuse("a branch, a count or an address depends on the data, or on a value that was never set")
	}
	switch t.Op {
	case term.Const, term.Linear:
		if t.Width == 64 {
			return t
		}
		return m.Linear(t.Signed(), t.Multiples()...)
	case term.Add, term.Sub:
		return m.Apply(t.Op, m.Form(t.A), m.Form(t.B))
	case term.Mul:
		if x, y := m.Form(t.A), m.Form(t.B); x.Op == term.Const || y.Op == term.Const {
			return m.Apply(term.Mul, x, y)
		}
	case term.Slice:
		if t.A.Width <= 64 {
			return m.floor(m.Form(t.A), int(t.K))
		}
	case term.Concat:
		return m.Apply(term.Add, m.unsigned(t.A), m.Left(m.Form(t.B), uint64(t.A.Width)))
	case term.SignExtend:
		return m.signed(t.A)
	case term.And, term.Or, term.Xor:
		if t.B.Op == term.Const {
			x, k := m.Form(t.A), t.B.Signed()
			both := m.masked(x, k)
			if t.Op == term.And {
				return both
			} else if t.Op == term.Xor {
				both = m.Left(both, 1)
			}
			return m.Apply(term.Sub, m.Plus(x, k), both)
		}
	case term.Select:
		return m.Form(m.Choose(t.A, t.B, t.C))
	}
	if t.Width == 1 {
		if m.Decide(t) {
			return m.Number(1)
		}
		return m.Number(0)
	}
	m.enumerate(t.Counts)
	return nil
}

// masked returns form & mask, one run of the mask's bits at a time.
func (m *Machine) masked(form *term.Term, mask int64) *term.Term {
	sum, op := m.Number(0), term.Add
	for edges := uint64(mask ^ mask<<1); edges != 0; edges &= edges - 1 {
		k := bits.TrailingZeros64(edges)
		sum = m.Apply(op, sum, m.Left(m.floor(form, k), uint64(k)))
		op = term.Add + term.Sub - op
	}
	return sum
}

// enumerate splits off the first value of one of the variables.
func (m *Machine) enumerate(counts uint64) {
	all := slices.Collect(variables(counts))
	if len(all) == 0 || slices.ContainsFunc(all, func(v term.Variable) bool { return m.ranges[v].long() }) {
		m.Refuse("not understood: a value must be known, and depends on a length or an address")
	}
	r := m.ranges[all[0]]
	m.need(split{variable: all[0], at: (r.lo + r.hi + 1) / 2})
}

// Known returns the value of a term of at most 64 bits, which must not depend on the data.
func (m *Machine) Known(t *term.Term) uint64 {
	if m.steer(); t.Op == term.Const {
		return t.K
	}
	form := m.Form(t)
	if t.Width < 64 {
		form = m.unsigned(t)
	}
	if form.Op != term.Const {
		m.enumerate(form.Counts)
	}
	return form.K
}
