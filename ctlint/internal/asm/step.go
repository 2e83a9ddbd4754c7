package asm

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// block runs the steps of the block b.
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
			s.flags = flags{}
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
		case effect.NewFlags:
			s.flags = flagsOf(*a, step.Cases)
		case effect.Split:
			x.branch(b, b+1, s, step.Cases, nil)
			return
		case effect.Branch:
			x.branch(b, fn.blockAt(step.N), s, step.Cases, bound)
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
		switch {
		case step.Cases == 0:
		case ^s.ruledOut&^step.Cases == 0:
			return *a
		case ^s.ruledOut&step.Cases == 0:
			return *b
		}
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
		s.flags = flags{}
		return s
	}
	callee.active = true
	defer func() { callee.active = false }()
	return x.run(callee, s, sp.lo, x.depth+1)
}
