package flow

import (
	"cmp"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// A substitution translates the atoms of a summary into those of a caller.
type substitution struct {
	*frame
	*call
	callee    *function
	s         *summary
	values    []value // what each cell of the summary holds here
	known     []bool
	data      []value // the bits of values, where known
	addresses []value // likewise, where known
}

func (f *frame) applySummary(c *call, fn *function) []value {
	s := fn.summary
	f.spend(len(s.Cells))
	f.lingers = f.lingers || s.Lingers
	x := &substitution{f, c, fn, s, make([]value, len(s.Cells)), make([]bool, len(s.Cells)), make([]value, len(s.Cells)), make([]value, len(s.Cells))}
	for i, cell := range s.Cells {
		if len(cell.Content) > 0 {
			f.store(x.address(i), x.translate(cell.Content), c.pos)
		}
	}
	for _, d := range s.Demands {
		data := x.bitsOf(d.Cell)
		if d.DeclaredOnly {
			data = data.declaredPart()
		}
		for _, to := range d.atCall {
			f.use(data, edge{c.pos, fn.name, to})
		}
		if d.inside != nil {
			f.use(data, edge{c.pos, fn.name, d.inside})
		}
	}
	for i, pending := range s.Calls {
		t := pending.Target
		key := siteKey{top: c.top, callee: fn, index: i}
		if fn.recursive || f.grain != fine { // its calls would multiply
			key.index, key.like = int(t.pos), t.likeness()
		}
		t.pos = cmp.Or(t.pos, c.pos)
		args := make([]value, len(pending.Args))
		for j, v := range pending.Args {
			args[j] = x.translate(v)
		}
		f.site(key, t, x.translate(pending.Callee), args, x.translate(pending.Out))
	}
	results := make([]value, len(c.results))
	for i := range min(len(results), len(s.Results)) {
		results[i] = x.translate(s.Results[i])
	}
	return results
}

// applyAppend calls a function marked //ct:appends. A cell does not tell the
// parts of a slice apart, so the function works on a copy. The caller's slice
// then gains what shows in the result, and the result gains what the slice held.
func (f *frame) applyAppend(c *call, fn *function) []value {
	i := fn.summary.Appends - 1
	if i >= len(c.args) || len(c.results) == 0 {
		return f.applySummary(c, fn)
	}
	dst, inner := c.args[i], *c
	scratch := f.object(objectKey{at: c.at, callee: fn, index: -1})
	f.write(scratch, f.load(dst))
	inner.args = slices.Clone(c.args)
	inner.args[i] = scratch.atom(kindPointer)
	results := f.applySummary(&inner, fn)

	f.store(dst, f.load(results[0]), c.pos)
	if c.isEmpty(i) {
		dst = dst.behind(declassified) // all that shows of it has been replaced
	}
	results[0] = results[0].union(dst)
	return results
}

// root returns the caller's cell for a global or an object of the callee.
func (x *substitution) root(i int) *cell {
	s := x.s.Cells[i].Step
	if s.Op == opGlobal {
		return x.global(s.Name)
	}
	if x.callee.recursive || x.grain != fine { // its objects would multiply
		i = 0
	}
	return x.object(objectKey{x.at, x.callee, i, s.Name})
}

// content returns what cell i of the summary holds in the caller.
func (x *substitution) content(i int) value {
	if x.known[i] {
		return x.values[i]
	}
	var v value
	switch c := x.s.Cells[i]; c.Step.Op {
	case opParam:
		if c.Step.Index == envParam {
			v = x.call.env
		} else {
			v = x.arg(c.Step.Index)
		}
	case opGlobal, opObject:
		v = x.read(x.root(i))
	case opField:
		v = x.project(x.content(c.Parent), c.Step.Index)
	case opDeref:
		v = x.load(x.content(c.Parent))
	case opUnbox:
		v = x.unbox(x.content(c.Parent), c.Step.Name)
	case opRest:
		v = x.reach(x.content(c.Parent))
	}
	x.values[i], x.known[i] = v, true
	return v
}

// bitsOf returns the data that cell i of the summary holds in the caller.
func (x *substitution) bitsOf(i int) value {
	if x.data[i] == nil {
		x.data[i] = append(value{}, x.bits(x.content(i))...)
	}
	return x.data[i]
}

// address returns pointers to the caller's cells that cell i of the summary stands for.
func (x *substitution) address(i int) value {
	if x.addresses[i] == nil {
		x.addresses[i] = x.locate(i)
	}
	return x.addresses[i]
}

func (x *substitution) locate(i int) value {
	switch c := x.s.Cells[i]; c.Step.Op {
	case opGlobal, opObject:
		return x.root(i).atom(kindPointer)
	case opField:
		return x.fieldAddr(x.address(c.Parent), c.Step.Index)
	case opDeref:
		return x.pointers(x.content(c.Parent))
	case opRest:
		return x.pointers(x.content(i)).union(x.address(c.Parent))
	}
	return nil // a copy, which the caller does not see
}

func (x *substitution) translate(v value) value {
	var out gatherer
	for _, a := range v {
		var w value
		switch a.kind() {
		case kindInput, kindFields:
			w = x.content(a.id()).behind(a.veil())
		case kindPointer:
			w = x.address(a.id()).behind(a.veil())
		case kindFunc, kindBox:
			w = x.root(a.id()).atom(a.kind()).behind(a.veil())
		case kindUnknown:
			w = value{a}
		case kindBits:
			if w = x.bitsOf(a.id()); a.veil() == declaredOnly {
				w = w.declaredPart()
			}
		case kindSecret:
			src := x.s.Sources[a.id()]
			w = x.met(x.e.secret(src.Grade, src.Path, finding.Step{Kind: finding.ComesFrom, Name: x.callee.name, Pos: x.pos}))
		}
		x.spend(len(w) / 4)
		out.add(w)
	}
	return out.value()
}
