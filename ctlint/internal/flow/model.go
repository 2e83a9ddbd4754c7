package flow

import (
	"cmp"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

var classes = [...]taint.Class{model.Key: taint.Known, model.Entropy: taint.Assumed, model.Credential: taint.Credential}

// callback stands in the keys of sites for the unanalysed function that makes the call.
var callback = new(function)

// applyModel calls a function that has a model. The clauses of one have no
// order, since a call is repeated until nothing changes.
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
	x := &modelCall{f, c, fn, m, map[int]taint.Value{}}
	f.retains = f.retains || m.Retains && slices.ContainsFunc(c.args, taint.Value.Refers)
	x.leaks()
	x.calls()
	return x.flows()
}

func (x *modelCall) leaks() {
	fn := x.callee
	if fn.trusted != 0 {
		for i := range x.args {
			if !slices.ContainsFunc(x.m.Leaks, func(l model.Leak) bool { return l.Arg == i }) {
				x.use(x.gather(i), sink.Edge{Pos: x.pos, To: x.e.Trust(fn.trusted, fn.name)})
			}
		}
	}
	for _, l := range x.m.Leaks {
		if l.Cause.Name == "" {
			l.Cause.Name = fn.name
		}
		var data taint.Value
		if l.Shallow {
			data = x.BoxedBits(x.operand(l.Arg))
		} else {
			data = x.gather(l.Arg)
		}
		if l.Declared {
			data = data.DeclaredPart()
		}
		if len(data) > 0 {
			x.use(data, sink.Edge{Pos: cmp.Or(l.Pos, x.pos), To: x.e.Leaf(l.Cause, l.Compares)})
		}
	}
}

// calls leaves the calls that the function makes for the frame to dispatch.
func (x *modelCall) calls() {
	for i, c := range x.m.Calls {
		callee := x.operand(c.On)
		if !callee.Refers() {
			continue
		}
		t := target{Method: c.Method, Name: x.callee.name, Shape: shape{Params: len(c.Args)}, Trusted: !c.Strict, pos: x.pos}
		var out taint.Value
		if c.Result {
			t.Shape.Errors, out = []bool{false}, x.own(model.Returned, i, "").Atom(taint.Pointer)
		}
		args := make([]taint.Value, len(c.Args))
		for j, arg := range c.Args {
			args[j] = x.operand(arg)
		}
		x.site(siteKey{top: x.top, callee: callback, index: i, like: t.likeness()}, t, callee, args, out)
	}
	if x.m.Callbacks {
		for i, v := range x.args {
			if v.Has(taint.Func) || len(x.m.Leaks) == 0 && i == len(x.args)-1 {
				t := target{Trusted: len(x.m.Leaks) > 0, pos: x.pos}
				x.retains = true
				x.site(siteKey{top: x.top, callee: callback, index: i}, t, v, nil, nil)
			}
		}
	}
}

// flows moves data as the model says, and returns the results.
func (x *modelCall) flows() []taint.Value {
	n := len(x.call.results)
	data, refs := make([]taint.Value, n), make([]taint.Value, n)
	var inner taint.Value
	for _, flow := range x.m.Flows {
		switch i := flow.To.Index; {
		case flow.Strict && !x.e.Marks.Strict:
		case flow.To.Kind == model.Inner:
			inner = inner.Union(x.values(flow.From...))
		case flow.To.Kind != model.Result && flow.Moves:
			x.store(x.FieldAddr(x.operand(i), heap.HiddenField), x.values(flow.From...), x.pos)
		case flow.To.Kind != model.Result:
			x.write(flow, x.data(flow))
		case i >= n:
		case flow.Moves || flow.Alias:
			for _, from := range flow.From {
				v := x.operand(from)
				if flow.Alias && x.isEmpty(from) && !writes(x.m, from) {
					v = x.mask(v, taint.Declassified) // all that shows of it has been replaced by public data
				}
				refs[i] = refs[i].Union(v)
			}
		default:
			data[i] = data[i].Union(x.data(flow))
		}
	}
	for i, isError := range x.call.results {
		switch {
		case refs[i].Has(taint.Func) && len(x.m.Closures) > 0: // it can be nothing else
		case isError || onlyMoves(x.m, i): // there is no new memory to write to
			refs[i] = refs[i].Union(data[i]).Union(taint.Unknown)
		default:
			refs[i] = refs[i].Union(x.result(i, data[i], inner))
		}
	}
	return refs
}

// data returns what a flow carries.
func (x *modelCall) data(flow model.Flow) taint.Value {
	v := x.gather(flow.From...)
	if flow.Declared {
		v = v.DeclaredPart()
	} else if len(v) > 0 && !slices.ContainsFunc(flow.From, x.keeps) {
		v = v.Filtered(taint.NoKeys) // what becomes of a known key that has leaked is the same fault
	}
	if flow.Secret != model.NoSecret {
		origin := finding.Step{Kind: finding.Origin, Name: "the output of " + x.callee.name, Pos: x.pos}
		v = v.Union(x.met(x.e.Secret(classes[flow.Secret], nil, origin)))
	}
	return v
}

// keeps reports whether a known key in an argument gives no finding at this call.
func (x *modelCall) keeps(arg int) bool {
	return !slices.ContainsFunc(x.m.Leaks, func(l model.Leak) bool {
		l.Cause.Name = cmp.Or(l.Cause.Name, x.callee.name)
		return l.Arg == arg && !l.Declared && !l.Shallow && x.e.Leaf(l.Cause, l.Compares).Leak.Cause.Kind == finding.VarTime
	})
}

// onlyMoves reports whether result i of m is always a value that existed before.
func onlyMoves(m *model.Model, i int) bool {
	moves := false
	for _, flow := range m.Flows {
		if flow.To == (model.Place{Kind: model.Result, Index: i}) {
			if moves = flow.Moves; !moves {
				break
			}
		}
	}
	return moves
}

// writes reports whether m puts anything that could be secret behind an argument.
func writes(m *model.Model, arg int) bool {
	return slices.ContainsFunc(m.Flows, func(flow model.Flow) bool {
		return (flow.To.Kind == model.Pointee || flow.To.Kind == model.Reachable) && flow.To.Index == arg &&
			(len(flow.From) > 0 || flow.Secret != model.NoSecret)
	})
}

// write puts data in the memory that a flow leads to.
func (x *modelCall) write(flow model.Flow, data taint.Value) {
	p := x.operand(flow.To.Index)
	if flow.To.Kind == model.Target {
		p, data = x.Unbox(p, ""), data.Union(taint.Unknown)
	}
	if len(data) == 0 {
		return
	}
	switch flow.To.Kind {
	case model.State:
		p = x.FieldAddr(p.Union(x.Unbox(p, "")), heap.HiddenField)
	case model.Reachable:
		p = p.Union(x.Reach(p))
	}
	// The table and the assembly say what is written. Other models only guess,
	// and random bytes are as public as the place that they are read into.
	body := x.callee.body
	certain := (x.callee.trusted == sink.TableEntry || body != nil && body.Blocks == nil) && flow.Secret != model.Entropy
	for _, a := range x.Pointers(p) {
		switch {
		case a.Kind() != taint.Pointer:
		case a.Mask()&taint.MarkedPublic == 0:
			x.Write(x.Cell(a), data.Masked(a.Mask()&taint.Guessed))
		case certain:
			x.demand(data.Taints(), x.pos, finding.Cause{Kind: finding.NotPublic, Name: "memory"})
		}
	}
}

// result returns a value that holds data and serves for any type: it is also a
// pointer to an object like itself. The first result wraps inner.
func (x *modelCall) result(i int, data, inner taint.Value) taint.Value {
	object := x.object(objectKey{at: x.at, callee: callback, index: i})
	p := object.Atom(taint.Pointer)
	v, wrapper := p.Union(data), object
	if i > 0 || x.m.Dynamic == "" {
		v = v.Union(taint.Unknown)
		x.Write(object, v)
	} else {
		x.Write(object, v)
		wrapper = x.object(objectKey{at: x.at, callee: callback, name: x.m.Dynamic})
		x.Write(wrapper, p)
		v = wrapper.Atom(taint.Box)
	}
	if i == 0 && len(inner) > 0 {
		x.Write(x.Child(wrapper, heap.Field(heap.HiddenField)), inner)
	}
	return v
}
