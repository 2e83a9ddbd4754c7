package machine

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// Decide returns a bit, which must not depend on the data.
func (m *Machine) Decide(bit *term.Term) bool {
	if m.steer(); bit.Data && m.Assumed != nil {
		if value, ok := m.Assumed(bit); ok {
			return value
		}
	}
	if bit.Data && bit.Op != term.Xor {
		m.Form(bit)
	}
	switch a, b := bit.A, bit.B; bit.Op {
	case term.Const:
		return bit.K == 1
	case term.And:
		return m.Decide(a) && m.Decide(b)
	case term.Or:
		return m.Decide(a) || m.Decide(b)
	case term.Xor:
		return m.Decide(a) != m.Decide(b)
	case term.IsZero:
		if a.Op == term.SignExtend && m.short() {
			a = a.A
		}
		if a.Width < 64 && m.short() {
			return m.negative(m.Plus(m.unsigned(a), -1))
		}
		form := m.signed(a)
		return !m.negative(form) && m.negative(m.Plus(form, -1))
	case term.SignedLess:
		return m.ordered(m.signed(a), m.signed(b), false)
	case term.Borrow, term.Carry:
		if bit.Op == term.Borrow && a.Op == term.Or && b.Op == term.Const && b.K&(b.K-1) == 0 && bit.C.Is(0) {
			return m.Decide(m.Less(a.A, b)) && m.Decide(m.Less(a.B, b)) // x | y is below a power of two if both are
		}
		if a.Width < 64 && m.short() { // an address has no sign
			if bit.Op == term.Carry {
				return m.ordered(m.Apply(term.Sub, m.Number(1<<a.Width-1), m.unsigned(b)), m.unsigned(a), m.Decide(bit.C))
			}
			return m.ordered(m.unsigned(a), m.unsigned(b), m.Decide(bit.C))
		}
		x, y := m.signed(a), m.signed(b)
		if bit.Op == term.Carry { // x + y + c carries if ^y < x + c
			x, y = m.Apply(term.Sub, m.Number(-1), y), x
		}
		if m.negative(x) != m.negative(y) {
			return m.negative(y)
		}
		return m.ordered(x, y, m.Decide(bit.C))
	case term.Linear, term.Slice, term.Add, term.Sub, term.Select:
		return m.Known(bit) == 1
	}
	m.enumerate(bit.Counts)
	return false
}

// ordered decides whether one form is below another, or at most equal to it.
func (m *Machine) ordered(x, y *term.Term, orEqual bool) bool {
	for _, form := range [...]*term.Term{x, y} {
		if s := m.spanOf(form.Signed(), form.Multiples()); s.lo < -1<<61 || s.hi > 1<<61 {
			m.Refuse("overflow: a comparison with a number that is too large")
		}
	}
	if orEqual {
		return !m.less(y, x)
	}
	return m.less(x, y)
}

// Choose returns set if the bit is set, and otherwise unset. It decides a bit that is no data.
func (m *Machine) Choose(bit, set, unset *term.Term) *term.Term {
	switch {
	case bit.Data:
		return m.Select(bit, set, unset)
	case m.Decide(bit):
		return set
	}
	return unset
}
