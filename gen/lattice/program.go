package main

import "slices"

// A value is a vector, which a program gives a register.
type value struct {
	lo, hi int64 // bound its lanes as signed integers, where it holds coefficients
	reg    int
}

// A step is one instruction, or several that define no vector.
type step struct {
	out  *value
	in   []*value
	tied bool // the instruction overwrites in[0]
	emit func()
	jump *step // at a loop's end, its first step
}

// A program collects a function's steps, and emits them once every use is known.
type program struct {
	steps []*step
	outer *step // the first step of the outermost open loop
}

// do appends a step that reads or updates the values.
func (p *program) do(emit func(), in ...*value) { p.steps = append(p.steps, &step{in: in, emit: emit}) }

// define appends an instruction that makes a new value.
func (p *program) define(emit func(out *value), in ...*value) *value {
	out := new(value)
	p.steps = append(p.steps, &step{out: out, in: in, emit: func() { emit(out) }})
	return out
}

// overwrite is define for an instruction whose destination starts as in[0].
func (p *program) overwrite(emit func(out *value), in ...*value) *value {
	out := p.define(emit, in...)
	p.steps[len(p.steps)-1].tied = true
	return out
}

// loop appends a body between two steps.
func (p *program) loop(start, body, end func()) {
	first := &step{emit: start}
	p.steps = append(p.steps, first)
	if p.outer == nil {
		p.outer = first
		defer func() { p.outer = nil }()
	}
	body()
	p.steps = append(p.steps, &step{emit: end, jump: first})
}

// hoist moves the steps that f appends to before the open loops.
func (p *program) hoist(f func()) {
	if p.outer == nil {
		f()
		return
	}
	at := slices.Index(p.steps, p.outer)
	inside := slices.Clone(p.steps[at:])
	p.steps = p.steps[:at]
	f()
	p.steps = append(p.steps, inside...)
}

// run allocates registers and emits the steps. It returns how many it used.
func (p *program) run(registers int, move func(from, to int)) (used int) {
	born, dies := map[*value]int{}, map[*value]int{}
	for i, s := range p.steps {
		if s.out != nil {
			born[s.out], dies[s.out] = i, i
		}
		for _, v := range s.in {
			dies[v] = i
		}
		if s.jump != nil { // what enters a loop lives through it
			first := slices.Index(p.steps, s.jump)
			for v := range born {
				if born[v] < first && dies[v] > first {
					dies[v] = i
				}
			}
		}
	}
	held := make([]*value, registers)
	for i, s := range p.steps {
		if s.tied && dies[s.in[0]] == i {
			s.out.reg = s.in[0].reg
		} else if s.out != nil {
			s.out.reg = slices.IndexFunc(held, func(v *value) bool { return v == nil || dies[v] < i || dies[v] == i && !s.tied })
			if s.out.reg < 0 {
				panic("out of vector registers")
			}
			if s.tied {
				move(s.in[0].reg, s.out.reg)
			}
		}
		if s.out != nil {
			held[s.out.reg], used = s.out, max(used, s.out.reg+1)
		}
		s.emit()
	}
	return used
}
