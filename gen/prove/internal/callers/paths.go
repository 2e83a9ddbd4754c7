// Package callers holds the Go that calls assembly to its contract.
//
// It follows each path from the start of a function to a call, and gathers what the
// branches and the bounds checks on it imply about integers and lengths. Where that
// is too little, it starts again from each of the function's callers. It knows nothing
// of a value that a loop changes or that comes from memory, but what is then tested.
package callers

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/linear"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
)

// Limits on the search, past which a check fails.
const (
	maxCallers = 5    // how far up it goes
	maxBlocks  = 4000 // how many it visits from one start
	maxHelper  = 40   // the instructions of a function that it steps into
	maxNesting = 3    // and how deep it does so
)

// A frame is one call of a function, and a value is an SSA value in it.
type (
	frame struct{ parent *frame } // for a function literal
	value struct {
		ssa.Value
		in *frame
	}
)

func (v value) beside(other ssa.Value) value { return value{other, v.in} }

// A path is what is known after some way through the code.
type path struct {
	*search
	facts []linear.Fact
	same  map[value]value      // parameters, phis and results
	sums  map[value]linear.Sum // integers, bools as 0 or 1, and the lengths of slices
}

type search struct {
	*program.Program
	unknowns, blocks int
}

func (p *path) fork() *path {
	return &path{p.search, slices.Clone(p.facts), maps.Clone(p.same), maps.Clone(p.sums)}
}

// A claim is checked at the end of each path, in the frame of its instruction.
type claim func(p *path, f *frame) error

// holds checks a claim at the last of some instructions, each of which calls the
// function of the next, or makes it as a function literal.
func holds(prog *program.Program, c claim, way ...ssa.Instruction) error {
	p := &path{search: &search{Program: prog}, same: map[value]value{}, sums: map[value]linear.Sum{}}
	err := p.follow(way, &frame{}, c)
	if err == nil {
		return nil
	}
	fn := way[0].Parent()
	here := fmt.Errorf("%s: %w", prog.Line(way[len(way)-1]), err)
	if len(way) > 1 {
		here = fmt.Errorf("%w, on the way from %s", here, prog.Line(way[0]))
	}
	if len(way) > maxCallers || slices.Contains(prog.Entries, fn) {
		return here
	}
	for _, use := range prog.Uses[fn] {
		_, called := program.Arguments(use, fn)
		if _, literal := use.(*ssa.MakeClosure); !called && !literal {
			return here
		} else if err := holds(prog, c, append([]ssa.Instruction{use}, way...)...); err != nil {
			return err
		}
	}
	return nil
}

func (p *path) follow(way []ssa.Instruction, f *frame, c claim) error {
	w := walk{frame: f, stop: way[0], leads: leadingTo(way[0].Block()), then: func(p *path, _ ssa.Instruction) error {
		if len(way) == 1 {
			return c(p, f)
		}
		inner, fn := &frame{}, way[1].Parent()
		if args, called := program.Arguments(way[0], fn); called {
			p.bind(fn, inner, args, f)
		} else {
			inner.parent = f
		}
		return p.follow(way[1:], inner, c)
	}}
	return w.from(p, way[0].Parent().Blocks[0].Instrs)
}

func (p *path) bind(fn *ssa.Function, inner *frame, args []ssa.Value, outer *frame) {
	for i, arg := range args {
		p.same[value{fn.Params[i], inner}] = value{arg, outer}
	}
}

// leadingTo returns the blocks from which b is reached without repeating a loop.
func leadingTo(b *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	leads := map[*ssa.BasicBlock]bool{b: true}
	for todo := []*ssa.BasicBlock{b}; len(todo) > 0; todo = todo[1:] {
		for _, before := range todo[0].Preds {
			if !leads[before] && !todo[0].Dominates(before) {
				leads[before], todo = true, append(todo, before)
			}
		}
	}
	return leads
}

// A walk goes through one function, to an instruction or else to each return.
type walk struct {
	*frame
	stop  ssa.Instruction
	leads map[*ssa.BasicBlock]bool
	past  []*ssa.BasicBlock
	then  func(*path, ssa.Instruction) error
}

// from runs the rest of a block, and all that follows.
func (w walk) from(p *path, rest []ssa.Instruction) error {
	if p.blocks++; p.blocks > maxBlocks {
		return errors.New("too many paths")
	}
	for i, in := range rest {
		if _, returns := in.(*ssa.Return); in == w.stop || returns && w.stop == nil {
			return w.then(p, in)
		}
		if call, ok := in.(*ssa.Call); ok && isHelper(call.Call.Value, maxNesting) {
			fn, inner := call.Call.Value.(*ssa.Function), &frame{}
			p.bind(fn, inner, call.Call.Args, w.frame)
			return walk{frame: inner, then: func(p *path, end ssa.Instruction) error {
				if results := end.(*ssa.Return).Results; len(results) == 1 {
					p.same[value{call, w.frame}] = value{results[0], inner}
				}
				return w.from(p, rest[i+1:])
			}}.from(p, fn.Blocks[0].Instrs)
		}
		p.survive(in, w.frame)
	}
	last := rest[len(rest)-1]
	if slices.Contains(w.past, last.Block()) {
		return errors.New("a loop has two ways in")
	}
	w.past = append(slices.Clip(w.past), last.Block())
	for i, next := range last.Block().Succs {
		if next.Dominates(last.Block()) || w.leads != nil && !w.leads[next] {
			continue
		}
		p := p.fork()
		if branch, ok := last.(*ssa.If); ok {
			fact := p.condition(value{branch.Cond, w.frame}, i == 0)
			if linear.Refutes(p.facts, fact) {
				continue
			}
			p.learn(fact)
		}
		// At a loop's head the phis stay unknown, so that one pass stands for all.
		for _, in := range next.Instrs {
			if phi, ok := in.(*ssa.Phi); ok && !slices.ContainsFunc(next.Preds, next.Dominates) {
				p.same[value{phi, w.frame}] = value{phi.Edges[slices.Index(next.Preds, last.Block())], w.frame}
			}
		}
		if err := w.from(p, next.Instrs); err != nil {
			return err
		}
	}
	return nil
}

// isHelper reports whether v is a small function that only computes and checks.
func isHelper(v ssa.Value, nesting int) bool {
	fn, ok := v.(*ssa.Function)
	if !ok || fn.Blocks == nil || nesting == 0 {
		return false
	}
	size := 0
	for _, b := range fn.Blocks {
		for _, in := range b.Instrs {
			switch in := in.(type) {
			case *ssa.Store, *ssa.Defer:
				return false
			case *ssa.Call:
				if _, builtin := in.Call.Value.(*ssa.Builtin); !builtin && !isHelper(in.Call.Value, nesting-1) {
					return false
				}
			}
			size++
		}
	}
	return size <= maxHelper
}

// resolve returns the value that v is a copy of.
func (p *path) resolve(v value) value {
	v.Value = program.Original(v.Value)
	if earlier, ok := p.same[v]; ok {
		return p.resolve(earlier)
	}
	switch x := v.Value.(type) {
	case *ssa.ChangeType:
		return p.resolve(v.beside(x.X))
	case *ssa.UnOp:
		// A parameter that function literals share, and that nothing assigns to.
		if _, stores := program.Variable(x.X); x.Op == token.MUL && len(stores) == 1 {
			if param, ok := stores[0].Val.(*ssa.Parameter); ok && param.Pos() == stores[0].Addr.Pos() {
				f := v.in
				for fn := x.Parent(); fn != param.Parent() && f != nil; fn = fn.Parent() {
					f = f.parent
				}
				if f != nil {
					return p.resolve(value{param, f})
				}
			}
		}
	}
	return v
}
