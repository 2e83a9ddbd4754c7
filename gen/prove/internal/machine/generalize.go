package machine

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Generalize lets paths join that have come different distances through some arrays. It gives a
// new variable to the offset, a positive multiple of step, and one to the rest of a length, and
// returns the offset in those terms. Paths that are to join must give the same number, and a path
// may give a number once. It is for AtLabel, and must come after every decision.
//
// The old state is a special case of the new one, whichever places are restated.
func (m *Machine) Generalize(number int, offset, rest *term.Term, step int64, arrays ...*Array) *term.Term {
	q := term.Variable(term.MaxCounts - 2 - 2*number)
	r, most := q+1, 2*min(contract.MaxLength, m.Kernel.largest(Param{Kind: Slice}))
	if lo, hi := m.Bounds(offset); m.used>>q&3 != 0 || lo < step || hi > most || step&(step-1) != 0 || !m.masked(m.Form(offset), step-1).Is(0) {
		m.Refuse("not understood: how far a kernel has come")
	}
	lo, hi := m.Bounds(rest)
	if lo < 0 { // no variable is negative
		m.Refuse("not understood: a kernel may have gone past the end of a length")
	}
	m.used, m.ranges[q], m.ranges[r] = m.used|3<<q, span{1, most / step}, span{lo, hi}
	general, zero := m.Linear(0, term.Multiple{Of: q, Times: step}), m.Number(0)
	restated := [][2]*term.Term{
		{rest, m.Variable(r)},
		{m.Apply(term.Add, offset, rest), m.Apply(term.Add, general, m.Variable(r))},
		{m.Call(spans, zero, offset, zero), m.Call(spans, zero, general, zero)},
	}
	for _, a := range arrays {
		restated = append(restated, [2]*term.Term{m.Apply(term.Add, a.start, offset), m.Apply(term.Add, a.start, general)})
	}
	for p, t := range m.words {
		for _, pair := range restated {
			if t == pair[0] {
				m.words[p] = pair[1]
			} else if t == m.Narrow(pair[0]) {
				m.words[p] = m.Narrow(pair[1])
			}
		}
	}
	return general
}
