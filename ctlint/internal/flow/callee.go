package flow

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/inventory"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// A function is something to call. It has a summary or else a model.
type function struct {
	name     string
	shape    shape
	summary  *summary
	model    *model.Model
	obj      *types.Func     // its declaration, if it is not a closure or a wrapper
	marks    *directive.Func // on that declaration
	packed   *packed
	constant *function           // what //ct:assume makes of it
	trusted  sink.AssumptionKind // set if the model is taken on trust

	body                              *ssa.Function // nil unless it is analysed here
	started, active, stale, recursive bool
	losesSecret                       bool // it is too complex, and has a marked secret of its own
	hasSecret                         bool // it has met one that is not among its inputs
	precision                         precision
	revisions                         int
	users                             []*function
	usedBy                            map[*function]bool
}

// A shape is what a call needs to know of a signature.
type shape struct {
	Params int
	Errors []bool // for each result, whether it is an error
	Keeps  bool   // a result or another parameter could hold on to a pointer that is passed in
}

func shapeOf(sig *types.Signature) shape {
	var s shape
	references := 0
	for _, v := range directive.Params(sig) {
		s.Params++
		if !typeset.IsData(v.Type()) {
			references++
		}
	}
	s.Keeps = references > 1
	for v := range sig.Results().Variables() {
		s.Errors = append(s.Errors, directive.IsError(v.Type()))
		s.Keeps = s.Keeps || !typeset.IsData(v.Type()) && !directive.IsError(v.Type())
	}
	return s
}

// opaque returns the model of a function that may do anything with its arguments.
// Its flows are guesses, so they carry only marked secrets.
func opaque(s shape, why finding.Kind) *model.Model {
	m := &model.Model{Callbacks: true, Retains: s.Keeps}
	args := model.All(s.Params)
	for i := range args {
		m.Leaks = append(m.Leaks, model.Leak{Arg: i, Cause: finding.Cause{Kind: why}})
		others := append(args[:i:i], args[i+1:]...)
		m.Flows = append(m.Flows, model.Flow{To: model.Place{Kind: model.Pointee, Index: i}, From: others, Declared: true})
	}
	for i, isError := range s.Errors {
		if !isError {
			m.Flows = append(m.Flows, model.Flow{To: model.Place{Kind: model.Result, Index: i}, From: args, Declared: true})
		}
	}
	return m
}

func (e *engine) function(fn *ssa.Function) *function {
	if origin := inventory.Generic(fn); origin != nil {
		fn = origin
	}
	if f := e.functions[fn]; f != nil {
		return f
	}
	f := &function{name: fn.String(), shape: shapeOf(fn.Signature), obj: inventory.Declaration(fn)}
	if f.obj != nil {
		f.marks = e.Marks.Func(f.obj)
	}
	switch {
	case fn.Blocks != nil:
		f.body, f.usedBy = fn, map[*function]bool{}
		for n := 2; e.named[f.name] != nil; n++ {
			f.name = fmt.Sprint(fn, "#", n)
		}
	case f.obj == nil:
	case f.obj.Pkg() == e.Pass.Pkg:
		if f.model = e.Assembly.Model(f.obj); f.model != nil {
			f.body, f.usedBy = fn, map[*function]bool{} // its frame applies the directives to the model
		}
	default:
		f.name = f.obj.FullName()
		m := known.Func(f.name)
		if m == nil || f.marks != nil { // its own directives say more than the table
			e.importFact(f)
		}
		if m != nil && f.summary == nil {
			f.model, f.trusted = m, sink.TableEntry
		}
	}
	if f.body == nil && f.summary == nil && f.model == nil {
		f.model = opaque(f.shape, finding.Unfollowed)
		for i := range f.model.Flows { // such a function does compute its results from its arguments
			flow := &f.model.Flows[i]
			flow.Declared = flow.To.Kind != model.Result || !known.VariableTime(f.name)
		}
	}
	e.functions[fn], e.named[f.name] = f, f
	return f
}

// lookup returns the function of the given name, or nil.
func (e *engine) lookup(name string) *function {
	if f := e.named[name]; f != nil {
		return f
	}
	f := &function{name: name, model: known.Func(name)}
	if f.model != nil {
		f.trusted = sink.TableEntry
	} else if !e.unpack(f, e.imported[name]) {
		return nil
	}
	e.named[name] = f
	return f
}

func methodName(typ, method string) string { return "(" + typ + ")." + method }

// method returns a method of the dynamic type typ, or nil.
func (e *engine) method(typ, id string) *function {
	if t := e.Types[typ]; t != nil && !types.IsInterface(t) {
		for sel := range e.Program.Prog.MethodSets.MethodSet(t).Methods() {
			if obj := sel.Obj().(*types.Func); obj.Id() == id {
				if fn := e.Program.Prog.MethodValue(sel); fn != nil {
					return e.function(fn)
				}
				// The type has free type parameters, so there are no wrappers.
				_, viaPointer := t.(*types.Pointer)
				if _, onPointer := obj.Signature().Recv().Type().(*types.Pointer); len(sel.Index()) == 1 && viaPointer == onPointer {
					if fn := e.Program.Prog.FuncValue(obj.Origin()); fn != nil {
						return e.function(fn)
					}
				}
			}
		}
	}
	return e.lookup(methodName(typ, id))
}

// interfaceMethod returns what is promised of every implementation of a method, or nil.
func (e *engine) interfaceMethod(iface types.Type, m *types.Func) *function {
	f := &function{name: m.FullName(), obj: m, shape: shapeOf(m.Signature()), marks: e.Marks.Func(m)}
	if f.marks == nil {
		if f.model = known.Func(methodName(types.TypeString(types.Unalias(iface), nil), m.Name())); f.model == nil {
			f.model = known.Func(f.name)
		}
		if f.model == nil {
			return nil
		}
		f.trusted = sink.TableEntry
		return f
	}
	f.trusted = sink.InterfaceMethod
	f.model = e.promised(f.marks, m.Signature())
	return f
}

// promised returns the model of an unknown function that has the given marks. It
// makes secret only what they name, and in a strict package all but single numbers
// and what is marked public.
func (e *engine) promised(marks *directive.Func, sig *types.Signature) *model.Model {
	m := &model.Model{Callbacks: sig.Recv() != nil}
	params := directive.Params(sig)
	flow := func(kind model.PlaceKind, i int, mark directive.Mark, t types.Type) {
		isNumber := typeset.MayBeBasic(t, types.IsNumeric|types.IsBoolean)
		if mark == directive.Secret || mark == directive.None && e.Marks.Strict && !isNumber && !directive.IsError(t) {
			from := slices.DeleteFunc(model.All(len(params)), func(j int) bool { return kind == model.Pointee && j == i })
			m.Flows = append(m.Flows, model.Flow{To: model.Place{Kind: kind, Index: i}, From: from})
		}
	}
	for i, v := range params {
		if v != sig.Recv() {
			flow(model.Pointee, i, marks.Params[i], v.Type())
		}
	}
	for i, mark := range marks.Results {
		flow(model.Result, i, mark, sig.Results().At(i).Type())
	}
	return m
}
