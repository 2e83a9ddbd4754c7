package asm

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
)

const (
	maxSteps     = 200_000_000 // for one Go declaration; beyond it, every input is taken to leak
	copyCost     = 16          // in steps, of keeping a value for a block; this bounds memory too
	maxCallDepth = 16
	maxAlign     = 64 // the largest alignment of a frame that is followed exactly
	maxUnrolled  = 80 // the largest count of a loop that is followed turn by turn
	widenAfter   = 2  // changes at the head of a loop
)

// A state is what the machine holds at one point.
type state struct {
	regs  [effect.Registers]value
	stack stack
	flags
}

// flags is what is known of the processor's. States that differ in it are not merged.
type flags struct {
	ruledOut effect.Cases // the values that they cannot have
	count    int64        // the small number that set them, or 0; so a short counted loop is unrolled
}

// flagsOf returns what is known of flags that have one of the given cases just if v is zero.
func flagsOf(v value, zero effect.Cases) flags {
	switch {
	case v.objects != 0 || !v.exact() || max(v.lo, -v.lo) > maxUnrolled:
		return flags{}
	case v.lo == 0:
		return flags{ruledOut: ^zero}
	}
	return flags{zero, v.lo}
}

func (s *state) clone() *state { return &state{s.regs, slices.Clone(s.stack), s.flags} }

// absorb makes s cover t too, and reports whether it changed.
func (s *state) absorb(t *state, combine func(value, value) value) (changed bool) {
	for i := range s.regs {
		if v := s.regs[i]; v != t.regs[i] {
			s.regs[i] = combine(v, t.regs[i])
			changed = changed || s.regs[i] != v
		}
	}
	merged := s.stack.merge(t.stack, combine)
	changed = changed || !slices.Equal(merged, s.stack)
	s.stack = merged
	return changed
}

// An activation is one call of a function, being run to a fixed point.
type activation struct {
	*tracer
	fn    *function
	base  int64 // the caller's stack pointer
	depth int

	entries [][]*entry // for each block, one for each value of flags
	first   int        // no earlier block is pending
	exit    *state
}

// An entry is a way in to a block.
type entry struct {
	*state
	changes int
	pending bool
}

// run interprets fn from the state s, which it consumes. It returns the state
// after fn has returned, or nil if it never does. Calls are followed in place,
// since helpers in assembly have no convention but their own.
func (a *tracer) run(fn *function, s *state, base int64, depth int) *state {
	fn.prepare(a.pkg.arch)
	x := &activation{tracer: a, fn: fn, base: base, depth: depth, entries: make([][]*entry, len(fn.blocks))}
	s.flags = flags{} // a prologue may compare
	s.regs[a.pkg.arch.SP] = pointer(locals, base+fn.frame.SP)
	if link := a.pkg.arch.Link; link != effect.None {
		if s.regs[link] = pointer(callers, int64(depth)); fn.frame.SavesLink {
			s.stack.store(base+fn.frame.SP, base+fn.frame.SP+a.pkg.arch.Word, s.regs[link])
		}
	}
	x.entries[0] = []*entry{{state: s, pending: true}}
	for x.first < len(fn.blocks) && a.steps < maxSteps {
		b := x.first
		x.first++
		for _, e := range x.entries[b] {
			if e.pending {
				e.pending = false
				x.block(b, e.clone())
			}
		}
	}
	return x.exit
}

// goTo carries the state s from one block to another.
func (x *activation) goTo(from, to int, s *state) {
	if ^s.ruledOut == 0 {
		return
	}
	x.steps += copyCost * (len(s.regs) + len(s.stack))
	var e *entry
	if i := slices.IndexFunc(x.entries[to], func(e *entry) bool { return e.flags == s.flags }); i < 0 {
		e = &entry{state: s.clone()}
		x.entries[to] = append(x.entries[to], e)
	} else {
		combine := value.join
		if e = x.entries[to][i]; to <= from && e.changes >= widenAfter {
			combine = value.widen
		}
		if !e.absorb(s, combine) {
			return
		}
	}
	if to <= from {
		e.changes++
	}
	e.pending, x.first = true, min(x.first, to)
}

// branch carries s along both edges of a conditional jump. The bound may be nil.
func (x *activation) branch(from, taken int, s *state, cases effect.Cases, bound *effect.Step) {
	type edge struct {
		to       int
		ruledOut effect.Cases
	}
	bounded, other := edge{taken, s.ruledOut}, edge{from + 1, s.ruledOut | cases}
	if cases != 0 {
		bounded.ruledOut |= ^cases
	}
	if bound != nil && bound.Op == effect.AtMostIfNot {
		bounded, other = other, bounded
	}
	s.ruledOut = other.ruledOut
	x.goTo(from, other.to, s)
	if s.ruledOut = bounded.ruledOut; bound != nil {
		s.regs[bound.A] = s.regs[bound.A].atMost(bound.N, bound.Unsigned, bounded.to <= from)
	}
	x.goTo(from, bounded.to, s)
}

func (x *activation) leave(s *state) {
	switch {
	case s == nil:
	case x.exit == nil:
		x.exit, s.flags = s, flags{}
	default:
		x.exit.absorb(s, value.join)
	}
}
