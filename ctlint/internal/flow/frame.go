package flow

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// A frame is the analysis of one function.
type frame struct {
	heap.Heap
	order
	e         *engine
	fn        *function // nil in the harness
	harness   *harness  // nil in any other
	precision precision

	env     taint.Value // the free variables, then the type arguments
	values  map[ssa.Value]taint.Value
	tuples  map[ssa.Value][]taint.Value
	results []taint.Value
	objects map[objectKey]*heap.Cell
	globals map[string]*heap.Cell
	sites   []*site
	siteIDs map[siteKey]*site

	inherited map[any][]*site // by the instruction that led to them

	uses        []sink.Use
	metSecret   bool
	losesSecret bool // as in summary
}

// An objectKey names an object by what creates it.
type objectKey struct {
	at     any // an SSA value or instruction, or a site
	callee *function
	index  int
	name   string
}

func (e *engine) newFrame(fn *function, g precision) *frame {
	guess := taint.Guessed
	if e.Marks.Strict { // nearly every secret there is marked, so the mask would only add atoms
		guess = 0
	}
	return &frame{
		Heap: heap.Heap{Names: e.Names, MaxDepth: maxDepth[g], Budget: baseBudget, Guess: guess}, e: e, fn: fn, precision: g,
		values: map[ssa.Value]taint.Value{}, tuples: map[ssa.Value][]taint.Value{},
		objects: map[objectKey]*heap.Cell{}, globals: map[string]*heap.Cell{}, siteIDs: map[siteKey]*site{},
		inherited: map[any][]*site{},
	}
}

// iterate repeats pass until nothing changes, and keeps the uses of the last.
func (f *frame) iterate(pass func()) {
	start := len(f.uses)
	for f.Changed = true; f.Changed; {
		f.Changed, f.uses = false, f.uses[:start]
		pass()
	}
}

// run returns the summary of the function, which must not exceed the given size.
func (f *frame) run(size int) *summary {
	body := f.fn.body
	f.results = make([]taint.Value, len(f.fn.shape.Errors))
	f.env = f.NewRoot(heap.Step{Op: heap.OpParam, Index: heap.EnvParam}).Atom(taint.Input)
	params := make([]*heap.Cell, f.fn.shape.Params)
	for i, v := range directive.Params(body.Signature) {
		params[i] = f.NewRoot(heap.Step{Op: heap.OpParam, Index: i})
		params[i].Typ = v.Type()
	}
	var args []taint.Value
	f.iterate(func() { args = f.enter(params) })
	atCall := f.uses
	f.uses = nil

	if f.fn.model == nil {
		for i, p := range body.Params {
			f.values[p] = args[i]
		}
		for i, v := range body.FreeVars {
			f.values[v] = f.Project(f.env, i)
		}
		f.interpret(body)
		if f.e.Operations {
			f.observe(body)
		}
		return f.summarise(atCall, size)
	}
	f.iterate(func() {
		f.leave(f.applyModel(&call{at: body, args: args, results: f.fn.shape.Errors}, f.fn), token.NoPos)
		f.dispatchInherited()
	})
	if f.precision == abandoned {
		f.havoc(args)
	}
	return f.summarise(atCall, size)
}

// enter returns the values of the parameters. The sinks that it makes stand at the call.
func (f *frame) enter(params []*heap.Cell) []taint.Value {
	args := make([]taint.Value, len(params))
	for i, c := range params {
		args[i] = f.Read(c)
	}
	f.admit(f.fn, directive.Params(f.fn.body.Signature), args, token.NoPos)
	for i, v := range directive.Params(f.fn.body.Signature) {
		if f.fn.marks == nil || f.fn.marks.Params[i] != directive.Public {
			f.seed(params[i], v.Type())
		}
	}
	return args
}

func (fn *function) isVarTime() bool { return fn != nil && fn.marks != nil && fn.marks.VarTime != "" }

// leave adds to the results. At token.NoPos they come from a model, whose
// public results are taken on trust.
func (f *frame) leave(results []taint.Value, pos token.Pos) {
	for i, v := range f.yield(f.fn, results, pos) {
		f.results[i] = f.results[i].Union(v)
	}
}

func (f *frame) met(secret taint.Value) taint.Value {
	f.metSecret = f.metSecret || f.e.Sources[secret[0].ID()].BindsAll()
	return secret
}

// demand requires data to be public, or else cause is reported at pos.
func (f *frame) demand(data taint.Value, pos token.Pos, cause finding.Cause) {
	if len(data) > 0 {
		f.use(data, sink.Edge{Pos: pos, To: f.e.Leaf(cause, cause.Kind == finding.Comparison)})
	}
}

func (f *frame) use(data taint.Value, e sink.Edge) {
	if len(data) > 0 {
		f.uses = append(f.uses, sink.Use{Data: data, Edge: e})
	}
}

// store writes v through the pointer p.
func (f *frame) store(p, v taint.Value, pos token.Pos) {
	if len(v) == 0 {
		return
	}
	targets := f.Pointers(p)
	if f.precision == coarse && v.Refers() && f.isVague(targets) {
		v = f.widen(v, pos)
	}
	for _, a := range targets {
		if a.Kind() != taint.Pointer {
			continue
		}
		if a.Mask()&taint.MarkedPublic != 0 {
			f.demand(f.Deep(v), pos, finding.Cause{Kind: finding.NotPublic, Name: "memory"})
			f.Write(f.Cell(a), f.mask(v, taint.MarkedPublic))
		} else {
			f.Write(f.Cell(a), v.Masked(a.Mask()&taint.Guessed))
		}
	}
}

func (f *frame) object(key objectKey) *heap.Cell {
	c := f.objects[key]
	if c == nil {
		c = f.NewRoot(heap.Step{Op: heap.OpObject, Name: key.name})
		f.objects[key] = c
	}
	return c
}

// alloc returns a pointer to the object that at creates, having added content to it.
func (f *frame) alloc(at any, content taint.Value) taint.Value {
	c := f.object(objectKey{at: at})
	f.Write(c, content)
	return c.Atom(taint.Pointer)
}

func (f *frame) global(name string) *heap.Cell {
	c := f.globals[name]
	if c == nil {
		c = f.NewRoot(heap.Step{Op: heap.OpGlobal, Name: name})
		f.globals[name] = c
		f.seedGlobal(c)
	}
	return c
}

// variable returns the address of a package-level variable.
func (f *frame) variable(v *types.Var) taint.Value {
	c := f.global(v.Pkg().Path() + "." + v.Name())
	m := f.e.VarMark(v)
	if m.Mark == directive.None {
		m = f.e.TypeMark(v.Type())
		f.seed(c, v.Type())
	}
	return f.view(m, c.Atom(taint.Pointer))
}

// get returns the value of an operand.
func (f *frame) get(v ssa.Value) taint.Value {
	switch v := v.(type) {
	case *ssa.Const, nil:
		return nil
	case *ssa.Function:
		return f.closure(v, v, nil)
	case *ssa.Global:
		p, ok := f.values[v]
		if !ok {
			if obj, ok := v.Object().(*types.Var); ok {
				p = f.variable(obj)
			} else {
				p = f.global(v.String()).Atom(taint.Pointer)
			}
			f.values[v] = p
		}
		return f.asSeen(v, p)
	}
	return f.asSeen(v, f.values[v])
}

// set adds to the value of an instruction, minding what its type says.
func (f *frame) set(instr ssa.Value, v taint.Value) {
	t := instr.Type()
	if typeset.IsData(t) {
		v = f.Bits(v)
	}
	if !f.e.Marks.Strict && isCode(t) {
		v = v.Filtered(taint.NoCredentials)
	}
	if isPublicHalf(instr) {
		v = v.Masked(taint.Declassified)
	} else if m := f.e.TypeMark(t); m.Mark != directive.None {
		switch instr.(type) {
		case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.UnOp:
			v = f.view(m, v)
		default:
			v = f.enforce(m, v, f.position(instr.(ssa.Instruction)))
		}
	}
	if old := f.values[instr]; !old.Covers(v) {
		f.values[instr] = old.Union(v)
		// Blocks are visited dominators first, so only a phi can have missed this.
		for _, user := range *instr.Referrers() {
			if _, ok := user.(*ssa.Phi); ok {
				f.Changed = true
			}
		}
	}
}

// setAll sets the results of an instruction that has any number of them.
func (f *frame) setAll(instr ssa.Value, results ...taint.Value) {
	if _, ok := instr.Type().(*types.Tuple); ok {
		f.tuples[instr] = results
	} else if len(results) > 0 {
		f.set(instr, results[0])
	}
}
