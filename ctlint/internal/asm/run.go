package asm

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

const (
	maxSteps     = 200_000_000 // for one Go declaration; beyond it, every input is taken to leak
	copyCost     = 16          // in steps, of keeping a value for a block; this bounds memory too
	maxCallDepth = 16
	maxAlign     = 64 // the largest alignment of a frame that is followed exactly
	widenAfter   = 2  // changes at the head of a loop
)

// A state is what the machine holds at one point.
type state struct {
	regs  [effect.Registers]value
	stack stack
}

func (s *state) clone() *state { return &state{s.regs, slices.Clone(s.stack)} }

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

	entry   []*state // for each block
	changes []int
	pending []bool
	first   int // no earlier block is pending
	exit    *state
}

// run interprets fn from the state s, which it consumes. It returns the state
// after fn has returned, or nil if it never does. Calls are followed in place,
// since helpers in assembly have no convention but their own.
func (a *tracer) run(fn *function, s *state, base int64, depth int) *state {
	fn.prepare(a.pkg.arch)
	n := len(fn.blocks)
	x := &activation{
		tracer: a, fn: fn, base: base, depth: depth,
		entry: make([]*state, n), changes: make([]int, n), pending: make([]bool, n),
	}
	s.regs[a.pkg.arch.SP] = pointer(locals, base+fn.frame.SP)
	if link := a.pkg.arch.Link; link != effect.None {
		if s.regs[link] = pointer(callers, int64(depth)); fn.frame.SavesLink {
			s.stack.store(base+fn.frame.SP, base+fn.frame.SP+a.pkg.arch.Word, s.regs[link])
		}
	}
	x.entry[0], x.pending[0] = s, true
	for x.first < n && a.steps < maxSteps {
		b := x.first
		if x.first++; x.pending[b] {
			x.pending[b] = false
			x.block(b, x.entry[b].clone())
		}
	}
	return x.exit
}

// goTo carries the state s from one block to another.
func (x *activation) goTo(from, to int, s *state) {
	combine := value.join
	if to <= from && x.changes[to] >= widenAfter {
		combine = value.widen
	}
	x.steps += copyCost * (len(s.regs) + len(s.stack))
	if x.entry[to] == nil {
		x.entry[to] = s.clone()
	} else if !x.entry[to].absorb(s, combine) {
		return
	}
	if to <= from {
		x.changes[to]++
	}
	x.pending[to], x.first = true, min(x.first, to)
}

// branch carries s along both edges of a conditional jump. The bound may be nil.
func (x *activation) branch(from, taken int, s *state, bound *effect.Step) {
	other := from + 1
	if bound == nil {
		x.goTo(from, taken, s)
		x.goTo(from, other, s)
		return
	}
	bounded := taken
	if bound.Op == effect.AtMostIfNot {
		bounded, other = other, taken
	}
	x.goTo(from, other, s)
	s.regs[bound.A] = s.regs[bound.A].atMost(bound.N, bound.Unsigned, bounded <= from)
	x.goTo(from, bounded, s)
}

func (x *activation) leave(s *state) {
	switch {
	case s == nil:
	case x.exit == nil:
		x.exit = s
	default:
		x.exit.absorb(s, value.join)
	}
}

func (x *activation) block(b int, s *state) {
	fn := x.fn
	if b == len(fn.blocks)-1 {
		// Control runs off the end, unless something already given up on never returns.
		if x.site = (site{fn, int32(len(fn.Instrs) - 1)}); !x.lost {
			x.giveUp(finding.Unfollowed, "the code after "+fn.Sym.Name)
		}
		x.leave(s)
		return
	}
	steps := fn.code.Steps[fn.blocks[b]:fn.blocks[b+1]]
	x.steps += len(steps)
	var temps [256 - int(effect.Registers)]value
	at := func(l effect.Loc) *value {
		if l < effect.Registers {
			return &s.regs[l]
		}
		return &temps[l-effect.Registers]
	}
	var bound *effect.Step // what the branch that ends the block reveals
	for i := range steps {
		step := &steps[i]
		x.site = site{fn, step.Instr}
		a := at(step.A)
		switch step.Op {
		case effect.Store, effect.MayStore:
			x.store(s, *a, *at(step.B), step.N, step.Op == effect.Store)
		case effect.Leak:
			x.leak(step.Leak, a.taint)
		case effect.Unknown:
			x.giveUp(finding.UnknownOp, "")
		case effect.Call:
			sp := s.regs[x.pkg.arch.SP]
			if s = x.call(step, s, sp); s == nil {
				return
			}
			s.regs[x.pkg.arch.SP] = sp
		case effect.TailCall:
			x.leave(x.call(step, s, pointer(locals, x.base)))
			return
		case effect.AtMostIfTaken, effect.AtMostIfNot:
			bound = step
		case effect.Branch:
			x.branch(b, fn.blockAt(step.N), s, bound)
			return
		case effect.Jump:
			x.goTo(b, fn.blockAt(step.N), s)
			return
		case effect.JumpVia:
			if a.objects != callers || a.span != exactly(int64(x.depth)) {
				x.giveUp(finding.UnknownOp, "")
			}
			fallthrough
		case effect.Return:
			x.leave(s)
			return
		case effect.Stop:
			return
		default:
			v := x.evaluate(step, s, a, at(step.B))
			if x.pkg.arch.Word == 4 {
				v.span = v.wrapped()
			}
			if step.Dst != effect.None {
				*at(step.Dst) = v
			}
		}
	}
	x.goTo(b, b+1, s)
}

func (x *activation) evaluate(step *effect.Step, s *state, a, b *value) value {
	switch step.Op {
	case effect.Const:
		return value{span: exactly(step.N)}
	case effect.Offset:
		if step.N == 0 {
			return *a
		}
		return a.add(value{span: exactly(step.N)})
	case effect.Add:
		return a.add(*b)
	case effect.Sub:
		return a.sub(*b)
	case effect.And:
		return x.and(*a, step.N)
	case effect.Scale:
		v := a.mix(*a)
		if a.objects == 0 {
			v.span = a.times(step.N)
		}
		return v
	case effect.Taint:
		return value{taint: a.taint | b.taint, objects: a.objects, span: a.span}
	case effect.Either:
		return a.join(*b)
	case effect.Narrow:
		return x.narrow(*a, step.N)
	case effect.Insert:
		return a.insert(*b, step.N)
	case effect.Args:
		if x.base == 0 {
			return pointer(args, x.fn.frame.Args+step.N)
		}
		return pointer(locals, x.base+x.fn.frame.Args+step.N)
	case effect.Locals:
		return pointer(locals, x.base+x.fn.frame.Locals+step.N)
	case effect.Global:
		return pointer(x.global(x.fn.file, x.fn.code.Symbols[step.N]), 0)
	case effect.Load:
		return x.load(s, *a, step.N)
	}
	return a.mix(*b)
}

// and returns v & mask. What that does to an address in the stack depends on how
// the stack is aligned, so the function is run for each alignment that matters.
func (a *tracer) and(v value, mask int64) value {
	if v.objects != locals || !v.exact() || mask < -maxAlign || mask >= maxAlign {
		return v.and(mask)
	}
	for a.align < max(-mask, mask+1) {
		a.align *= 2
	}
	out := value{taint: v.taint, span: exactly((v.lo + a.phase) & mask)}
	if mask < 0 {
		out.objects, out.span = locals, exactly(out.lo-a.phase)
	}
	return out
}

// call runs the function that step names, with sp as its caller's stack pointer.
func (x *activation) call(step *effect.Step, s *state, sp value) *state {
	name := x.pkg.link(x.fn.file, x.fn.code.Symbols[step.N])
	callee := x.pkg.funcs[name]
	if callee == nil || callee.active || x.depth == maxCallDepth || sp.objects != locals || !sp.exact() {
		x.giveUp(finding.Unfollowed, name.name)
		return s
	}
	callee.active = true
	defer func() { callee.active = false }()
	return x.run(callee, s, sp.lo, x.depth+1)
}
