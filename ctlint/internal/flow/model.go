package flow

import (
	"cmp"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// part returns the value of a part that the model of fn names.
func (f *frame) part(c *call, fn *function, p model.Part) taint.Value {
	var v taint.Value
	var t types.Type
	inMemory := p.Global != nil // v is the address of a t, not a t
	if inMemory {
		v, t = f.variable(p.Global), p.Global.Type()
	} else {
		v, t = c.arg(p.Arg), directive.Params(fn.obj.Signature())[p.Arg].Type()
	}
	isReference := func() bool { return typeset.MayBe[*types.Pointer](t) || typeset.MayBe[*types.Slice](t) }
	for _, i := range p.Fields {
		if isReference() {
			if inMemory {
				v = f.Load(v)
			}
			t, inMemory = typeset.Elem(t), true
		}
		member := heap.FieldAt(t, heap.Field(i))
		if member == nil {
			return v
		}
		if inMemory {
			v = f.FieldAddr(v, i)
		} else {
			v = f.Project(v, i)
		}
		t = member.Type()
		v = f.view(f.e.TypeMark(t), f.view(f.e.VarMark(member), v))
	}
	if inMemory && isReference() {
		return v.Union(f.Load(v))
	}
	return v
}

var classes = [...]taint.Class{model.Key: taint.Known, model.Entropy: taint.Assumed, model.MAC: taint.Credential}

func (f *frame) applyModel(c *call, fn *function) []taint.Value {
	m := fn.model
	if len(m.Parts) > 0 {
		whole := *c
		whole.args, whole.empty = slices.Clip(c.args), 0
		for _, p := range m.Parts {
			whole.args = append(whole.args, f.part(c, fn, p))
		}
		c = &whole
	}
	deep, done := make([]taint.Value, len(c.args)), make([]bool, len(c.args))
	gather := func(args ...int) (data taint.Value) {
		for _, i := range args {
			if i < len(deep) {
				if !done[i] {
					deep[i], done[i] = f.Deep(c.args[i]), true
				}
				data = data.Union(deep[i])
			}
		}
		return data
	}
	if fn.trusted != 0 {
		for i := range c.args {
			if !slices.ContainsFunc(m.Leaks, func(l model.Leak) bool { return l.Arg == i }) {
				f.use(gather(i), sink.Edge{Pos: c.pos, To: f.e.Trust(fn.trusted, fn.name)})
			}
		}
	}
	for _, l := range m.Leaks {
		if l.Cause.Name == "" {
			l.Cause.Name = fn.name
		}
		var data taint.Value
		if l.Shallow {
			data = f.BoxedBits(c.arg(l.Arg))
		} else {
			data = gather(l.Arg)
		}
		if len(data) > 0 {
			f.use(data, sink.Edge{Pos: cmp.Or(l.Pos, c.pos), To: f.e.Leaf(l.Cause, l.Compares)})
		}
	}
	f.retains = f.retains || m.Retains && slices.ContainsFunc(c.args, taint.Value.Refers)

	data, aliases := make([]taint.Value, len(c.results)), make([]taint.Value, len(c.results))
	for _, flow := range m.Flows {
		if flow.Strict && !f.e.Marks.Strict {
			continue
		}
		if flow.Held {
			f.hold(c, flow, aliases)
			continue
		}
		v := gather(flow.From...)
		if flow.Declared {
			v = v.DeclaredPart()
		}
		if flow.Secret != model.NoSecret {
			origin := finding.Step{Kind: finding.Origin, Name: "the output of " + fn.name, Pos: c.pos}
			v = v.Union(f.met(f.e.Secret(classes[flow.Secret], nil, origin)))
		}
		switch i := flow.To.Index; {
		case flow.To.Kind != model.Result:
			f.modelStore(c.arg(i), flow.To.Kind, v)
		case i >= len(c.results):
		case flow.Alias:
			for _, from := range flow.From {
				alias := c.arg(from)
				if c.isEmpty(from) && !writes(m, from) {
					alias = alias.Masked(taint.Declassified) // all that shows of it has been replaced by public data
				}
				aliases[i] = aliases[i].Union(alias)
			}
		default:
			data[i] = data[i].Union(v)
		}
	}
	if m.Callbacks {
		for i, v := range c.args {
			if v.Has(taint.Func) || len(m.Leaks) == 0 && i == len(c.args)-1 {
				t := target{Trusted: len(m.Leaks) > 0, pos: c.pos}
				f.retains = true
				f.site(siteKey{top: c.top, callee: callback, index: i}, t, v, nil, nil)
			}
		}
	}

	results := make([]taint.Value, len(c.results))
	for i, isError := range c.results {
		if isError || onlyReleases(m, i) { // there is no new memory to write to
			results[i] = data[i].Union(taint.Unknown)
		} else {
			results[i] = f.modelResult(c, i, m, data[i])
		}
		results[i] = results[i].Union(aliases[i])
	}
	return results
}

// hold applies a flow into or out of a container that keeps values as they are.
func (f *frame) hold(c *call, flow model.Flow, results []taint.Value) {
	for _, from := range flow.From {
		if i := flow.To.Index; flow.To.Kind != model.Result {
			f.store(f.FieldAddr(c.arg(i), heap.HiddenField), c.arg(from), c.pos)
		} else if i < len(results) {
			results[i] = results[i].Union(f.Load(f.FieldAddr(c.arg(from), heap.HiddenField)))
		}
	}
}

// onlyReleases reports whether result i of m is always something that a container held.
func onlyReleases(m *model.Model, i int) bool {
	held := false
	for _, flow := range m.Flows {
		if flow.To == (model.Place{Kind: model.Result, Index: i}) {
			if held = flow.Held; !held {
				break
			}
		}
	}
	return held
}

// special returns the model for a call of fn that passes a particular global or format, or nil.
func special(fn *ssa.Function, operands []ssa.Value) *function {
	n := len(operands)
	if n == 0 {
		return nil
	}
	var m *model.Model
	switch last := operands[n-1].(type) {
	case *ssa.UnOp:
		if global, ok := last.X.(*ssa.Global); ok {
			m = known.FuncWith(fn.String(), global.String())
		}
	case *ssa.Slice:
		if array, ok := last.X.(*ssa.Alloc); ok && array.Comment == "varargs" && n > 1 {
			if format, ok := operands[n-2].(*ssa.Const); ok && typeset.IsBasic(format.Type(), types.String) {
				m = known.FuncFormat(fn.String(), constant.StringVal(format.Value), int(typeset.Elem(array.Type()).(*types.Array).Len()))
			}
		}
	}
	if m == nil {
		return nil
	}
	return &function{name: fn.String(), model: m, trusted: sink.TableEntry}
}

// writes reports whether m puts anything that could be secret behind an argument.
func writes(m *model.Model, arg int) bool {
	return slices.ContainsFunc(m.Flows, func(flow model.Flow) bool {
		return flow.To == model.Place{Kind: model.Pointee, Index: arg} && (len(flow.From) > 0 || flow.Secret != model.NoSecret)
	})
}

// callback stands in the keys of sites for the unanalysed function that makes the call.
var callback = new(function)

// modelStore writes data to the memory behind an argument. What is marked public
// is passed over, since a model only says what may be written.
func (f *frame) modelStore(arg taint.Value, kind model.PlaceKind, data taint.Value) {
	if kind == model.Target {
		arg, data = f.Unbox(arg, ""), data.Union(taint.Unknown)
	}
	if len(data) == 0 {
		return
	}
	if kind == model.State {
		arg = f.FieldAddr(arg.Union(f.Unbox(arg, "")), heap.HiddenField)
	}
	for _, a := range f.Pointers(arg) {
		if a.Kind() == taint.Pointer && a.Mask()&taint.MarkedPublic == 0 {
			f.Write(f.Cell(a), data)
		}
	}
}

// modelResult returns a value that holds data and serves for any type: it is
// also a pointer to an object like itself.
func (f *frame) modelResult(c *call, i int, m *model.Model, data taint.Value) taint.Value {
	p := f.object(objectKey{at: c.at, callee: callback, index: i}).Atom(taint.Pointer)
	v := p.Union(data)
	if i > 0 || m.Dynamic == "" {
		f.Write(f.Cell(p[0]), v.Union(taint.Unknown))
		return v.Union(taint.Unknown)
	}
	f.Write(f.Cell(p[0]), v)
	box := f.object(objectKey{at: c.at, callee: callback, name: m.Dynamic})
	f.Write(box, p)
	return box.Atom(taint.Box)
}
