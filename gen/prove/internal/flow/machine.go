// Package flow runs Go whose branches and addresses do not depend on its data.
// Lengths and counts are numbers, as they are on one target. The data is unknown,
// or is symbols that the caller computes with. So one run stands for all inputs
// of those lengths, and a branch on anything else is a failure.
package flow

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"golang.org/x/tools/go/ssa"
)

// A Hook stands in for a function. It returns the result, or a []Value of several.
type Hook func(args []Value) Value

// A Machine runs the functions of a program. One that has neither a hook nor a body
// returns an unknown, and makes all that its arguments point to unknown.
type Machine struct {
	Hooks   map[*ssa.Function]Hook
	Operate func(op token.Token, x, y Value) Value // on unsigned 64-bit words, if one is a symbol

	program *Program
	sizes   types.Sizes
	globals map[*ssa.Global]Pointer
	pos     token.Pos
	blocks  int
}

// maxBlocks ends a run that loops forever.
const maxBlocks = 1 << 24

// Run calls f with a new machine, and returns its failure, if any.
func (p *Program) Run(f func(m *Machine)) (err error) {
	defer sym.Catch(&err)
	f(&Machine{Hooks: map[*ssa.Function]Hook{}, program: p, sizes: p.sizes(), globals: map[*ssa.Global]Pointer{}})
	return nil
}

// Pos returns the line that is being run.
func (m *Machine) Pos() string { return position(m.pos) }

// At sets the line to blame.
func (m *Machine) At(pos token.Pos) { m.pos = pos }

// Fail ends the run. It does not return.
func (m *Machine) Fail(format string, args ...any) {
	panic(&sym.Failure{Pos: m.Pos(), Reason: fmt.Sprintf(format, args...)})
}

// Function is one of [Program.Functions], which must have that many parameters,
// counting a receiver.
func (m *Machine) Function(dir, name string, params int) *ssa.Function {
	fn := m.program.Functions(dir)[name]
	if fn == nil || fn.Signature.Params().Len()+int(truth(fn.Signature.Recv() != nil)) != params {
		panic(&sym.Failure{Pos: dir, Reason: fmt.Sprintf("%s, with %d parameters, is missing", name, params)})
	}
	return fn
}

// Initialize runs the initializers of one package. Other packages' variables are unknown.
func (m *Machine) Initialize(dir string) {
	pkg := m.program.Package(dir)
	for _, member := range pkg.Members {
		if g, ok := member.(*ssa.Global); ok {
			m.globals[g] = SliceOf(zero(element(g.Type()))...).Pointer
		}
	}
	for _, imported := range pkg.Pkg.Imports() {
		m.Hooks[pkg.Prog.Package(imported).Func("init")] = func([]Value) Value { return nil }
	}
	m.Call(pkg.Func("init"))
}

// A frame holds the registers of one call.
type frame struct {
	*Machine
	registers map[ssa.Value]Value
}

func (f frame) get(v ssa.Value) Value {
	switch v := v.(type) {
	case *ssa.Const:
		return literal(v)
	case *ssa.Global:
		if _, ok := f.globals[v]; !ok {
			f.globals[v] = Unknown(v.Type())
		}
		return f.globals[v]
	}
	return f.registers[v]
}

func (f frame) getAll(vs []ssa.Value) []Value {
	values := make([]Value, len(vs))
	for i, v := range vs {
		values[i] = f.get(v)
	}
	return values
}

// Call runs fn, and returns what a [Hook] would.
func (m *Machine) Call(fn *ssa.Function, args ...Value) Value {
	if hook := m.Hooks[fn]; hook != nil {
		return hook(args)
	} else if fn.Blocks == nil {
		m.Forget(args...)
		return nil
	}
	f := frame{m, map[ssa.Value]Value{}}
	for i, p := range fn.Params {
		f.registers[p] = args[i]
	}
	for block := fn.Blocks[0]; ; {
		if m.blocks++; m.blocks > maxBlocks {
			m.Fail("not understood: a loop that may not end")
		}
		next := 0
		for _, in := range block.Instrs {
			if in.Pos().IsValid() {
				m.pos = in.Pos()
			}
			switch in := in.(type) {
			case *ssa.Phi, *ssa.Jump:
			case *ssa.If:
				next = 1 - f.number(in.Cond)
			case *ssa.Return:
				if len(in.Results) == 1 {
					return f.get(in.Results[0])
				}
				return f.getAll(in.Results)
			case *ssa.Store:
				m.Store(f.pointer(in.Addr), unpack(in.Val.Type(), f.get(in.Val))...)
			case ssa.Value:
				f.registers[in] = f.evaluate(in)
			default:
				m.Fail("not understood: %s", in)
			}
		}
		f.enter(block.Succs[next], block)
		block = block.Succs[next]
	}
}

// enter sets a block's φ-nodes, all at once.
func (f frame) enter(block, from *ssa.BasicBlock) {
	var values []Value
	for _, in := range block.Instrs {
		phi, ok := in.(*ssa.Phi)
		if !ok {
			break
		}
		values = append(values, f.get(phi.Edges[slices.Index(block.Preds, from)]))
	}
	for i, v := range values {
		f.registers[block.Instrs[i].(*ssa.Phi)] = v
	}
}

func (f frame) number(v ssa.Value) int {
	x, ok := f.get(v).(uint64)
	if !ok {
		f.Fail("not understood: a branch or an index depends on the data")
	} else if x >= 1<<30 {
		f.Fail("memory: the index %d is out of range", int64(x))
	}
	return int(x)
}

func (f frame) pointer(v ssa.Value) Pointer {
	p, _ := f.get(v).(Pointer)
	if p.object == nil {
		f.Fail("memory: a pointer is nil or unknown")
	}
	return p
}
