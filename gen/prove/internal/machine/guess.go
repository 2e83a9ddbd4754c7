package machine

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// This file only makes guesses for induction.go, which checks them.

// A probe is a trial pass of a loop, with as much of each length as the pass wants.
type probe struct {
	body
	normalize bool // whether AtLoop runs at its end
	free      bool // whether it may choose a part of any split, and not only of a length
	counted   bool // the loop seems to end after a fixed number of passes
	measured  bool // it met a branch out of the loop that depends on a count
}

// exit notes a branch that may leave the loop, and whether it is the loop's last instruction.
func (p *probe) exit(bit *term.Term, last bool) {
	p.measured = p.measured || bit.Op != term.Const
	p.counted = bit.Op == term.Const && (last || !p.measured)
}

func (p *probe) arrive(m *Machine, label string) stop {
	switch {
	case m.function != p.function:
	case !p.has(m.next):
		return finished{}
	case m.next == p.head && m.arrival == justArrived:
		if p.normalize {
			m.normalize(label)
		}
		return endOfPass{}
	}
	return nil
}

// onePass returns the state after a pass from s, or nil if that leaves the loop. It passes
// on any split that p may not choose in.
func (m *Machine) onePass(s *state, p *probe) *state {
	const maxSplits, fewValues = 200, 16
	s = s.clone()
	s.arrival, m.probe = joinDone, p
	for range maxSplits {
		switch why := m.advance(s).(type) {
		case endOfPass:
			return s
		case split:
			r := s.ranges[why.variable]
			if !p.free && !r.long() && r.hi-r.lo > fewValues {
				return nil // to split it here would repeat too much
			} else if !p.free && (why.divisor != 0 || !(span{why.at, r.hi}).long()) {
				panic(why)
			}
			s = m.part(s, why, why.divisor != 0 || r.hi-why.at >= why.at-r.lo-1)
		default:
			return nil
		}
	}
	return nil
}

// A progression continues two terms that differ only in their constants.
type progression struct {
	m     *Machine
	index *term.Term
	done  map[[2]*term.Term]*term.Term
}

// of returns a term that is a where the index is 0 and b where it is 1, or else nil.
func (g progression) of(a, b *term.Term) *term.Term {
	if a == b {
		return a
	} else if a.Width != b.Width {
		return nil
	}
	t, ok := g.done[[2]*term.Term{a, b}]
	if !ok {
		t = g.derive(a, b)
		g.done[[2]*term.Term{a, b}] = t
	}
	return t
}

func (g progression) derive(a, b *term.Term) *term.Term {
	m := g.m
	if a.IsLinear() && b.IsLinear() {
		step := m.Apply(term.Sub, b, a)
		if step.Op != term.Const {
			return nil
		}
		return m.Apply(term.Add, a, m.Apply(term.Mul, m.Slice(g.index, 0, a.Width), step))
	}
	offset := func(t *term.Term) bool { return t.Op == term.Add && t.B.IsLinear() }
	if offset(a) != offset(b) {
		parts := func(t *term.Term) (base, k *term.Term) {
			if offset(t) {
				return t.A, t.B
			}
			return t, m.Const(t.Width, 0)
		}
		x, j := parts(a)
		y, k := parts(b)
		if base, sum := g.of(x, y), g.of(j, k); base != nil && sum != nil {
			return m.Apply(term.Add, base, sum)
		}
		return nil
	}
	if a.Op != b.Op || a.K != b.K || a.Func != b.Func || a.A == nil || a.Op == term.Pick {
		return nil
	}
	var operands []*term.Term
	for _, pair := range [...][2]*term.Term{{a.A, b.A}, {a.B, b.B}, {a.C, b.C}} {
		if pair[0] != nil {
			t := g.of(pair[0], pair[1])
			if t == nil {
				return nil
			}
			operands = append(operands, t)
		}
	}
	return m.Remake(a, func(*term.Term) (t *term.Term) {
		t, operands = operands[0], operands[1:]
		return t
	})
}
