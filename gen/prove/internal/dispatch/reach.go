package dispatch

import (
	"encoding/binary"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
)

// A context is a function with the sets of its arguments.
type context struct {
	fn   *ssa.Function
	args string
}

// A processor is the library's run where some features are absent.
type processor struct {
	*Library
	absent  uint64
	fields  map[field]set // all that is stored
	grew    bool
	results map[context]set
	reached map[*ssa.Function]ssa.Instruction
}

// Without returns the functions that can run where an extension is absent, each
// with an instruction that leads to it, or nil if it is an entry point.
func (l *Library) Without(extension string) map[*ssa.Function]ssa.Instruction {
	p := &processor{Library: l, absent: l.bit(extension), fields: map[field]set{}, grew: true}
	for _, feature := range foreign[l.Arch] {
		p.absent |= l.bit(feature)
	}
	for p.grew {
		p.grew, p.results, p.reached = false, map[context]set{}, map[*ssa.Function]ssa.Instruction{}
		for _, fn := range l.Entries {
			p.call(fn, nil, nil, nil)
		}
	}
	return p.reached
}

// call runs fn and returns what its only result may be. Missing arguments may be anything.
func (p *processor) call(fn *ssa.Function, from ssa.Instruction, args []ssa.Value, caller state) set {
	if _, ok := p.reached[fn]; !ok {
		p.reached[fn] = from
	}
	if fn.Blocks == nil {
		return anything
	} else if fn.Pkg == p.backend.Package && fn.Name() == "Select" && len(args) == 1 {
		return p.selectable(caller.of(args[0]), p.absent)
	}
	s, key := state{}, []byte(nil)
	for i, arg := range args {
		if p.followed(fn.Params[i].Type()) {
			s[fn.Params[i]] = caller.of(arg)
			key = binary.LittleEndian.AppendUint64(key, uint64(s[fn.Params[i]]))
		}
	}
	c := context{fn, string(key)}
	if _, ok := p.results[c]; !ok {
		p.results[c] = anything // for a recursive call
		p.results[c] = p.run(fn, s)
	}
	return p.results[c]
}

func (p *processor) run(fn *ssa.Function, start state) (result set) {
	if fn.Recover != nil {
		result = anything
	}
	before := map[*ssa.BasicBlock]state{fn.Blocks[0]: start}
	for todo := []*ssa.BasicBlock{fn.Blocks[0]}; len(todo) > 0; todo = todo[1:] {
		b := todo[0]
		s := maps.Clone(before[b])
		for _, in := range p.steps[b] {
			p.step(in, s)
		}
		last := b.Instrs[len(b.Instrs)-1]
		if r, ok := last.(*ssa.Return); ok && len(r.Results) == 1 {
			result |= s.of(r.Results[0])
		}
		for i, next := range b.Succs {
			after := maps.Clone(s)
			if branch, ok := last.(*ssa.If); ok {
				if s.of(branch.Cond)&[]set{yes, no}[i] == 0 {
					continue
				}
				after.assume(branch.Cond, i == 0)
			}
			for _, in := range next.Instrs {
				phi, ok := in.(*ssa.Phi)
				if !ok {
					break
				} else if p.followed(phi.Type()) || isBool(phi.Type()) {
					after[phi] = s.of(phi.Edges[slices.Index(next.Preds, b)])
				}
			}
			if old, seen := before[next]; !seen {
				before[next], todo = after, append(todo, next)
			} else if old.join(after) {
				todo = append(todo, next)
			}
		}
	}
	if result == 0 {
		return anything
	}
	return result
}

// join adds other's values to s, and reports whether that changed it.
func (s state) join(other state) (changed bool) {
	for v, old := range s {
		if s[v] |= other.of(v); s[v] != old {
			changed = true
		}
	}
	return changed
}

func (p *processor) step(in ssa.Instruction, s state) {
	result := anything
	// A function that is taken as a value may be called from then on, with anything.
	for _, fn := range program.Mentioned(in) {
		if args, called := program.Arguments(in, fn); called {
			result = p.call(fn, in, args, s)
		} else {
			p.call(fn, in, nil, nil)
		}
	}
	switch in := in.(type) {
	case *ssa.Store:
		if f, ok := p.fieldOf(in.Addr); ok && s.of(in.Val)&^p.fields[f] != 0 {
			p.fields[f] |= s.of(in.Val)
			p.grew = true
		}
	case *ssa.Field:
		result = p.load(in)
	case *ssa.UnOp:
		if in.Op == token.MUL {
			result = p.load(in.X)
		} else if x := s.of(in.X); in.Op == token.NOT && x.single() {
			result = x ^ (yes | no)
		}
	case *ssa.BinOp:
		result = s.compare(in)
	case *ssa.ChangeType:
		result = s.of(in.X)
	}
	if v, ok := in.(ssa.Value); ok {
		if delete(s, v); result != anything && (p.followed(v.Type()) || isBool(v.Type())) && program.Original(v) == v {
			s[v] = result
		}
	}
}

// load returns what a variable or a field may hold. A field may also be unset.
func (p *processor) load(from ssa.Value) set {
	if i, ok := p.primitives[from]; ok {
		return only(uint64(i))
	} else if f, ok := p.fieldOf(from); ok && !p.escaped[f] {
		return p.fields[f] | only(0)
	}
	return anything
}
