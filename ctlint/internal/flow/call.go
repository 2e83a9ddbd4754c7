package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/inventory"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A call is one application of a function.
type call struct {
	at      any // tells its objects from those of other calls
	top     any // the instruction that led to it
	pos     token.Pos
	env     taint.Value
	args    []taint.Value
	results []bool // for each, whether it is an error
	empty   emptyArgs
}

// A target describes a call through a function value or an interface.
type target struct {
	Method   string // its Id, or empty for a function value
	Name     string // for a reader
	Shape    shape
	Empty    emptyArgs
	OnType   bool // the callee is a type argument, and the receiver is the first argument
	Trusted  bool // nothing is to be reported if the callee remains unknown
	Accepted bool // likewise, by a directive in another package, but secrets still flow through it

	pos    token.Pos
	typ    types.Type  // of the function, if the package knows it
	method *types.Func // likewise
}

// A likeness is what calls must have in common to be merged.
type likeness struct {
	method, name    string
	params, results int
	errors          uint64 // a bit for each result that is an error
	onType, trusted bool
	accepted        bool
	empty           emptyArgs
}

func (t target) likeness() likeness {
	l := likeness{t.Method, t.Name, t.Shape.Params, len(t.Shape.Errors), 0, t.OnType, t.Trusted, t.Accepted, t.Empty}
	for i, isError := range t.Shape.Errors {
		if isError {
			l.errors |= 1 << i
		}
	}
	return l
}

func (t target) equal(u target) bool { return t.pos == u.pos && t.likeness() == u.likeness() }

// A site gathers what is known of such a call. While the callee may be an input,
// the site goes into the summary, and each caller inherits it.
type site struct {
	target
	top       any
	callee    taint.Value
	args      []taint.Value
	out       taint.Value // points to objects whose fields receive the results
	inherited bool
	pending   bool
	unknown   bool // some callee could not be found
}

type siteKey struct {
	top    any
	callee *function
	index  int
	like   likeness
}

func (f *frame) call(in ssa.CallInstruction) []taint.Value {
	common := in.Common()
	args := f.arguments(common)
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		if instr, ok := in.(*ssa.Call); ok {
			if m, ok := f.e.Program.Marker(instr); ok {
				return f.marker(instr, m, args)
			}
		}
		return []taint.Value{f.builtin(in, builtin.Name(), args)}
	}
	c := &call{at: in, top: in, pos: f.position(in), args: args, empty: findEmpty(common.Args), results: shapeOf(common.Signature()).Errors}
	if fn, ok := common.Value.(*ssa.Function); ok {
		if callee := special(fn, common.Args); callee != nil {
			return f.applyModel(c, f.e.assumed(callee))
		}
		if typeArguments(fn) != nil {
			c.env = f.Read(f.Cell(f.closure(fn, fn, nil)[0]))
		}
		return f.withNamed(c, fn, common.Args, f.apply(c, f.e.function(fn)))
	}

	t := target{Shape: shapeOf(common.Signature()), Empty: c.empty, pos: c.pos, typ: common.Value.Type()}
	callee := f.get(common.Value)
	var declared *function
	if common.IsInvoke() {
		t.Method, t.Name = common.Method.Id(), common.Method.FullName()
		t.typ, t.method = common.Method.Type(), common.Method
		declared = f.e.interfaceMethod(common.Value.Type(), common.Method)
		t.Trusted = declared != nil
		c.args = append([]taint.Value{callee}, args...)
		if declared != nil && declared.marks != nil {
			f.admit(declared, directive.Params(common.Method.Signature()), c.args, c.pos)
			for i, mark := range declared.marks.Params[1:] {
				if mark == directive.Public { // a secret has been reported here, once
					args[i] = c.args[1+i]
				}
			}
		}
		if param, ok := types.Unalias(common.Value.Type()).(*types.TypeParam); ok {
			t.OnType, callee, args = true, f.typeArgument(param), c.args
		}
	} else if declared = f.e.promisedOf(common.Value); declared != nil {
		t.Trusted, c.args = true, slices.Clone(args)
		f.admit(declared, directive.Params(declared.obj.Signature()), c.args, c.pos)
	}
	s := f.site(siteKey{top: in}, t, callee, args, f.alloc(in, nil))
	f.dispatch(s)
	results := make([]taint.Value, len(c.results))
	for i := range results {
		results[i] = f.Load(f.FieldAddr(s.out, i))
	}
	if declared == nil {
		return results
	}
	if s.pending || s.unknown {
		for i, v := range f.applyModel(c, declared) {
			results[i] = results[i].Union(v)
		}
	}
	return f.yield(declared, results, token.NoPos)
}

// site adds to what is known of a call through a value.
func (f *frame) site(key siteKey, t target, callee taint.Value, args []taint.Value, out taint.Value) *site {
	s := f.siteIDs[key]
	if s == nil {
		s = &site{target: t, top: key.top, inherited: key.callee != nil}
		f.siteIDs[key] = s
		f.sites = append(f.sites, s)
		if s.inherited {
			f.inherited[key.top] = append(f.inherited[key.top], s)
		}
	}
	grow := func(old *taint.Value, v taint.Value) {
		if !old.Covers(v) {
			*old = old.Union(v)
			f.Changed = f.Changed || s.inherited
		}
	}
	grow(&s.callee, callee)
	grow(&s.out, out)
	for i, v := range args {
		if i == len(s.args) {
			s.args = append(s.args, nil)
		}
		grow(&s.args[i], v)
	}
	return s
}

// dispatchInherited makes all the calls that callees have left open.
func (f *frame) dispatchInherited() {
	for i := 0; i < len(f.sites); i++ {
		if f.sites[i].inherited {
			f.dispatch(f.sites[i])
		}
	}
}

// dispatch calls every function that the callee of s may be.
func (f *frame) dispatch(s *site) {
	data := s.callee.Taints()
	run := func(fn *function, env taint.Value, args []taint.Value) {
		c := &call{at: s, top: s.top, pos: s.pos, env: env, args: args, results: s.Shape.Errors, empty: s.Empty}
		for i, v := range f.apply(c, fn) {
			f.store(f.FieldAddr(s.out, i), v, s.pos)
		}
	}
	invoke := func(fn *function, receiver taint.Value) {
		if s.OnType {
			run(fn, nil, s.args)
		} else {
			run(fn, nil, append([]taint.Value{receiver.Union(data)}, s.args...))
		}
	}
	for _, a := range s.callee {
		switch k := a.Kind(); {
		case k == taint.Input && f.harness == nil:
			s.pending = true
		case k == taint.Input:
			s.unknown = !f.harness.resolve(s, a, invoke) || s.unknown
		case k == taint.Opaque:
			s.unknown = f.e.Marks.Empty() || !f.implementations(s, a, invoke) || s.unknown
		case k == taint.Func && s.Method == "":
			if fn := f.e.lookup(f.Cell(a).Name); fn != nil {
				run(fn, f.Read(f.Cell(a)).Masked(a.Mask()).Union(data), s.args)
			} else {
				s.unknown = true
			}
		case k == taint.Box && s.Method != "":
			if fn := f.e.method(f.Cell(a).Name, s.Method); fn != nil {
				invoke(fn, f.Read(f.Cell(a)).Masked(a.Mask()))
			} else {
				s.unknown = s.unknown || !f.e.lacksMethod(f.Cell(a).Name, s.Method)
			}
		}
	}
	if s.pending {
		f.Escape(s.out)
		for _, v := range s.args {
			f.Escape(v)
		}
	}
	if s.unknown && !s.Trusted {
		shape := shape{Params: len(s.args), Errors: s.Shape.Errors, Keeps: true}
		args := s.args
		if f.harness != nil {
			args = f.harness.handOver(s)
		}
		run(&function{name: s.Name, model: s.unknownModel(shape)}, nil, args)
		for i, isError := range s.Shape.Errors {
			if !isError {
				f.store(f.FieldAddr(s.out, i), f.Deep(s.callee).DeclaredPart(), s.pos)
			}
		}
	}
}

// lacksMethod reports whether a dynamic type is known not to have a method, so
// that a type assertion must have ruled it out.
func (e *engine) lacksMethod(typ, id string) bool {
	t := e.Types[typ]
	if t == nil {
		return false
	}
	methods := slices.Collect(e.Program.Prog.MethodSets.MethodSet(t).Methods())
	return !slices.ContainsFunc(methods, func(sel *types.Selection) bool { return sel.Obj().Id() == id })
}

// typeArguments returns the types that fn needs in its environment: none if it
// is not generic, or has been instantiated.
func typeArguments(fn *ssa.Function) []types.Type {
	if inventory.Generic(fn) != nil {
		return fn.TypeArgs()
	}
	var params []types.Type
	if len(fn.TypeArgs()) == 0 {
		for p := range fn.TypeParams().TypeParams() {
			params = append(params, p)
		}
	}
	return params
}

// typeArgument returns an empty box of the type t.
func (f *frame) typeArgument(t types.Type) taint.Value {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		return f.Project(f.env, len(f.fn.body.FreeVars)+param.Index())
	}
	return f.box(nil, t, nil)
}

// closure returns fn as a value.
func (f *frame) closure(at any, fn *ssa.Function, captured []taint.Value) taint.Value {
	env := f.object(objectKey{at: at, name: f.e.function(fn).name})
	for _, t := range typeArguments(fn) {
		captured = append(captured, f.typeArgument(t))
	}
	for i, v := range captured {
		f.Write(f.Child(env, heap.Field(i)), v)
	}
	return env.Atom(taint.Func)
}

// apply calls a known function.
func (f *frame) apply(c *call, fn *function) []taint.Value {
	if f.fn == nil {
		f.e.settle(fn)
	} else {
		f.e.prepare(fn, f.fn)
	}
	fn = f.e.assumed(fn)
	if fn.summary != nil && fn.summary.Appends > 0 {
		return f.applyAppend(c, fn)
	}
	if fn.summary != nil {
		return f.applySummary(c, fn)
	}
	results := f.applyModel(c, fn)
	if fn.marks != nil && len(results) == len(fn.marks.Results) {
		return f.yield(fn, results, token.NoPos)
	}
	return results
}

// emptyArgs has a bit for each argument that is written as s[:0]. The last
// argument has the lowest, so that a receiver makes no difference.
type emptyArgs uint64

func findEmpty(operands []ssa.Value) (empty emptyArgs) {
	for _, v := range operands {
		empty <<= 1
		if s, ok := v.(*ssa.Slice); ok {
			if high, ok := s.High.(*ssa.Const); ok && high.Int64() == 0 {
				empty |= 1
			}
		}
	}
	return empty
}

// isEmpty reports whether argument i is written as s[:0].
func (c *call) isEmpty(i int) bool { return i < len(c.args) && c.empty>>(len(c.args)-1-i)&1 == 1 }

func (c *call) arg(i int) taint.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}
