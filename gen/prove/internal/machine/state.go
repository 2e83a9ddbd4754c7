package machine

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A state is a point on a path, for all values of its variables within their ranges.
type state struct {
	position
	callers []position
	from    int // the index of the instruction before
	arrival arrival
	depth   int // how many splits led here
	length  int // how many instructions

	words  []*term.Term // by place
	ranges [term.MaxCounts]span
	used   uint64 // the variables that have a meaning
	passes uint64 // those of them that count a loop's passes
	loops  []loop // that the path is in

	read, written set // since the state was last handed to explore; what is read is read first
	sources       map[Place][]Place
}

// A position is that of the next instruction.
type position struct {
	function *asmparse.Func
	next     int
}

// An arrival says how much of the work at a label is done.
type arrival int

const (
	justArrived arrival = iota
	loopDone
	joinDone
)

// A span is the integers from lo to hi.
type span struct{ lo, hi int64 }

// long tells a length, over which a loop needs induction, from a count whose values can each be tried.
func (s span) long() bool { return s.hi-s.lo > 1<<12 }

func (s *state) clone() *state {
	c := *s
	c.words, c.loops, c.callers = slices.Clone(s.words), slices.Clone(s.loops), slices.Clip(s.callers)
	c.forget()
	return &c
}

func (s *state) forget() {
	n := (len(s.words) + 63) / 64
	both := make(set, 2*n)
	s.read, s.written, s.sources = both[:n], both[n:], nil
}

func variables(mask uint64) iter.Seq[term.Variable] {
	return func(yield func(term.Variable) bool) {
		for ; mask != 0 && yield(term.Variable(bits.TrailingZeros64(mask))); mask &= mask - 1 {
		}
	}
}

func (m *Machine) newVariable(s *state, r span) term.Variable {
	v := term.Variable(bits.TrailingZeros64(^s.used))
	if v == term.MaxCounts {
		m.Refuse("not understood: too many counts")
	}
	s.used, s.ranges[v] = s.used|1<<v, r
	return v
}

// substitute replaces v by a value, all over s.
func (m *Machine) substitute(s *state, v term.Variable, value *term.Term) {
	replace := m.Substitution(map[term.Variable]*term.Term{v: value})
	for i, t := range s.words {
		s.words[i] = replace(t)
	}
	for i, l := range s.loops {
		s.loops[i].now = slices.Clone(l.now)
		for j, t := range l.now {
			if t != nil {
				s.loops[i].now[j] = replace(t)
			}
		}
	}
	if value.Counts>>v&1 == 0 {
		s.used, s.passes = s.used&^(1<<v), s.passes&^(1<<v)
	}
}

// A split is what the methods of a Machine panic with when they must know more of a variable.
// Its range is cut in two below at, or else it is divided by a number, with a remainder.
type split struct {
	variable term.Variable
	at       int64
	divisor  int64
}

func (m *Machine) need(s split) {
	if m.changed {
		panic("machine: a decision after a change, in " + m.In.String())
	}
	panic(s)
}

// part returns the lower or the upper part of a split state. A division has one, the upper.
func (m *Machine) part(s *state, by split, upper bool) *state {
	s, v := s.clone(), by.variable
	s.depth++
	switch r := &s.ranges[v]; {
	case by.divisor != 0:
		lo := r.lo
		*r = span{0, (r.hi - lo) / by.divisor}
		rest := m.newVariable(s, span{0, by.divisor - 1})
		m.substitute(s, v, m.Apply(term.Add, m.Linear(lo, term.Multiple{Of: v, Times: by.divisor}), m.Variable(rest)))
	case upper:
		r.lo = by.at
	default:
		r.hi = by.at - 1
	}
	if r := s.ranges[v]; r.lo == r.hi {
		m.substitute(s, v, m.Number(r.lo))
	}
	return s
}

// A set has a bit for each place.
type set []uint64

func (s set) has(p Place) bool { return s[p>>6]>>(p&63)&1 == 1 }
func (s set) add(p Place)      { s[p>>6] |= 1 << (p & 63) }
