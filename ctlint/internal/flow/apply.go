package flow

import (
	"cmp"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A substitution translates the atoms of a summary into those of a caller.
type substitution struct {
	*frame
	*call
	callee    *function
	s         *summary
	values    []taint.Value // what each cell of the summary holds here
	known     []bool
	data      []taint.Value // the bits of values, where known
	addresses []taint.Value // likewise, where known
}

func (f *frame) applySummary(c *call, fn *function) []taint.Value {
	s := fn.summary
	f.Spend(len(s.Cells))
	f.retains = f.retains || s.Retains
	if s.LosesSecret {
		f.noteLoss(c, fn)
	}
	x := &substitution{f, c, fn, s, make([]taint.Value, len(s.Cells)), make([]bool, len(s.Cells)), make([]taint.Value, len(s.Cells)), make([]taint.Value, len(s.Cells))}
	for i, cell := range s.Cells {
		if len(cell.Content) > 0 {
			f.store(x.address(i), x.translate(cell.Content), c.pos)
		}
	}
	for _, d := range s.Sinks {
		data := x.bitsOf(d.Cell).Filtered(d.Filter)
		if fn.packed != nil && fn.body == nil && f.e.isStored(s, d.Cell) {
			data = data.Filtered(taint.NoCredentials) // the package that stored it has the finding
		}
		for _, to := range d.atCall {
			f.use(data, sink.Edge{Pos: c.pos, Callee: fn.name, To: to})
		}
		if d.inside != nil {
			f.use(data, sink.Edge{Pos: c.pos, Callee: fn.name, To: d.inside})
		}
	}
	for i, pending := range s.Calls {
		t := pending.Target
		key := siteKey{top: c.top, callee: fn, index: i}
		if fn.recursive || f.precision != fine { // its calls would multiply
			key.index, key.like = int(t.pos), t.likeness()
		}
		t.pos = cmp.Or(t.pos, c.pos)
		args := make([]taint.Value, len(pending.Args))
		for j, v := range pending.Args {
			args[j] = x.translate(v)
		}
		f.site(key, t, x.translate(pending.Callee), args, x.translate(pending.Out))
	}
	results := make([]taint.Value, len(c.results))
	for i := range min(len(results), len(s.Results)) {
		results[i] = x.translate(s.Results[i])
	}
	return results
}

// applyAppend calls a function marked //ct:appends. A cell does not tell the
// parts of a slice apart, so the function works on a copy. The caller's slice
// then gains what shows in the result, and the result gains what the slice held.
func (f *frame) applyAppend(c *call, fn *function) []taint.Value {
	i := fn.summary.Appends - 1
	if i >= len(c.args) || len(c.results) == 0 {
		return f.applySummary(c, fn)
	}
	dst, inner := c.args[i], *c
	scratch := f.object(objectKey{at: c.at, callee: fn, index: -1})
	f.Write(scratch, f.Load(dst))
	inner.args = slices.Clone(c.args)
	inner.args[i] = scratch.Atom(taint.Pointer)
	results := f.applySummary(&inner, fn)

	f.store(dst, f.Load(results[0]), c.pos)
	if c.isEmpty(i) {
		dst = f.mask(dst, taint.Declassified) // all that shows of it has been replaced
	}
	results[0] = results[0].Union(dst)
	return results
}

// root returns a reference to the caller's cell for a global or an object of the callee.
// Where objects would multiply, they become two: the buffers of secrets, and the rest.
func (x *substitution) root(i int, k taint.Kind) taint.Value {
	c := x.s.Cells[i]
	if c.Step.Op == heap.OpGlobal {
		return x.global(c.Step.Name).Atom(k)
	}
	var mask taint.Mask
	switch {
	case !x.callee.recursive && x.precision == fine:
	case c.Step.Name != "": // a box or a closure, which its name keeps apart
		i = 0
	case c.Content.Has(taint.Secret):
		i = 1
	default:
		i, mask = 0, x.Guess
	}
	return x.object(objectKey{x.at, x.callee, i, c.Step.Name}).Atom(k).Masked(mask)
}

// content returns what cell i of the summary holds in the caller.
func (x *substitution) content(i int) taint.Value {
	if x.known[i] {
		return x.values[i]
	}
	var v taint.Value
	switch c := x.s.Cells[i]; c.Step.Op {
	case heap.OpParam:
		if c.Step.Index == heap.EnvParam {
			v = x.call.env
		} else {
			v = x.arg(c.Step.Index)
		}
	case heap.OpGlobal, heap.OpObject:
		v = x.Load(x.root(i, taint.Pointer))
	case heap.OpField:
		v = x.Project(x.content(c.Parent), c.Step.Index)
	case heap.OpDeref:
		v = x.Load(x.content(c.Parent))
	case heap.OpUnbox:
		v = x.Unbox(x.content(c.Parent), c.Step.Name)
	case heap.OpRest:
		v = x.Reach(x.content(c.Parent))
	}
	x.values[i], x.known[i] = v, true
	return v
}

// bitsOf returns the data that cell i of the summary holds in the caller.
func (x *substitution) bitsOf(i int) taint.Value {
	if x.data[i] == nil {
		x.data[i] = append(taint.Value{}, x.Bits(x.content(i))...)
	}
	return x.data[i]
}

// address returns pointers to the caller's cells that cell i of the summary stands for.
func (x *substitution) address(i int) taint.Value {
	if x.addresses[i] == nil {
		x.addresses[i] = x.locate(i)
	}
	return x.addresses[i]
}

func (x *substitution) locate(i int) taint.Value {
	switch c := x.s.Cells[i]; c.Step.Op {
	case heap.OpGlobal, heap.OpObject:
		return x.root(i, taint.Pointer)
	case heap.OpField:
		return x.FieldAddr(x.address(c.Parent), c.Step.Index)
	case heap.OpDeref:
		return x.Pointers(x.content(c.Parent))
	case heap.OpRest:
		return x.Pointers(x.content(i)).Union(x.address(c.Parent)).Masked(x.Guess)
	}
	return nil // a copy, which the caller does not see
}

func (x *substitution) translate(v taint.Value) taint.Value {
	var out taint.Union
	for _, a := range v {
		var w taint.Value
		switch a.Kind() {
		case taint.Input, taint.Fields:
			w = x.mask(x.content(a.ID()), a.Mask())
		case taint.Pointer:
			w = x.mask(x.address(a.ID()), a.Mask())
		case taint.Func, taint.Box:
			w = x.root(a.ID(), a.Kind()).Masked(a.Mask())
		case taint.Opaque:
			w = taint.Value{a}
		case taint.Bits:
			w = x.bitsOf(a.ID()).Filtered(a.Mask())
		case taint.Secret:
			src := x.s.Sources[a.ID()]
			w = x.met(x.e.Secret(src.Class, src.Path, finding.Step{Kind: finding.ComesFrom, Name: x.callee.name, Pos: x.pos}))
		}
		x.Spend(len(w) / 4)
		out.Add(w)
	}
	return out.Value()
}
