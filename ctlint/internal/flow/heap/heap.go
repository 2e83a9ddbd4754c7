// Package heap is the abstract memory of one function: a forest of cells, with a tree
// for each allocation, global and parameter. Struct fields have cells of their own, and
// the elements of an array share one. A write only ever adds to a cell.
package heap

import (
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// A Heap is the memory of one run of a function, or of the harness.
type Heap struct {
	Names    *typeset.Names
	MaxDepth int     // bounds the steps from a root to a cell; beyond it, cells are merged
	Cells    []*Cell // by number
	Changed  bool    // set when memory grows; the user clears it
	Budget   int     // the work that is left; see Spend
	searches int
	Outside  Outside // nil in the frame of a function

	// Guess is the mask for references to merged memory: taint.Guessed, or none.
	Guess taint.Mask

	// Filter, if set, sees each write, and returns what is to be written in its place.
	Filter func(*Cell, taint.Value) taint.Value
}

// An Outside describes the memory of callers in other packages, which is known by
// type alone.
type Outside interface {
	// SharedField returns the one cell for the field that s leads to from c, or nil.
	SharedField(c *Cell, s Step) *Cell
	// SharedWithin returns such cells that a value in c includes, or also points to.
	SharedWithin(c *Cell, deep bool) []*Cell
	// Assume returns the data that a caller may have put in c.
	Assume(c *Cell) taint.Value
}

// Cell returns the cell that a refers to.
func (h *Heap) Cell(a taint.Atom) *Cell { return h.Cells[a.ID()] }

// NewRoot starts a tree. All but an object are open from the start.
func (h *Heap) NewRoot(s Step) *Cell {
	c := &Cell{Step: s, id: len(h.Cells), Open: s.Op != OpObject}
	c.Root = c
	h.Cells = append(h.Cells, c)
	return c
}

// Child returns the cell that s leads to from c, making it if need be. Past MaxDepth,
// or deep in a recursive type, that is one cell for all the rest.
func (h *Heap) Child(c *Cell, s Step) *Cell {
	if c.Op == OpRest {
		return c
	}
	for _, k := range c.children {
		if k.Step == s {
			return k
		}
	}
	if h.Outside != nil {
		if shared := h.Outside.SharedField(c, s); shared != nil {
			return shared
		}
	}
	typ := h.childType(c.Typ, s)
	if s.Op != OpRest && (c.depth >= h.MaxDepth || s.Op != OpField && c.unrolls(typ)) {
		return h.Child(c, Step{Op: OpRest})
	}
	h.Spend(20)
	k := &Cell{Step: s, Typ: typ, id: len(h.Cells), depth: c.depth + 1, Parent: c, Root: c.Root}
	h.Cells = append(h.Cells, k)
	c.children = append(c.children, k)
	if s.Op == OpRest {
		c.rest = k
	}
	return k
}

// unrolls reports whether a cell of type t below c would be the third of that
// type on its path. Recursive types are followed no further.
func (c *Cell) unrolls(t types.Type) bool {
	if _, isArray := t.(*types.Array); isArray {
		t = typeset.Elem(t)
	}
	if typeset.NamedOf(t) == nil {
		return false
	}
	n := 0
	for ; c != nil; c = c.Parent {
		if c.Typ != nil && (types.Identical(c.Typ, t) || c.Op == OpDeref && typeset.Elem(c.Typ) != nil && types.Identical(typeset.Elem(c.Typ), t)) {
			n++
		}
	}
	return n >= 2
}

// Written returns what this frame has put in c and its fields.
func (h *Heap) Written(c *Cell) taint.Value {
	if c.hasFields {
		return c.Content.Union(c.Atom(taint.Fields))
	}
	return c.Content
}

// Read returns all that c may hold.
func (h *Heap) Read(c *Cell) taint.Value {
	if c.Op == OpField {
		return h.Project(h.Read(c.Parent), c.Index)
	}
	v := h.Written(c)
	if c.Root.Open {
		v = v.Union(c.Atom(taint.Input))
	}
	for up := c.Parent; up != nil; up = up.Parent {
		if up.rest != nil {
			v = v.Union(up.rest.Content.Masked(h.Guess))
		}
	}
	if c.Op == OpRest && !c.Root.Open { // stands for fields nested too deeply to have cells
		v = v.Union(h.Read(c.Parent).Masked(h.Guess))
	}
	return v
}

// Write adds v to c. Structs are copied field by field, so that no cell refers
// to the fields of another.
func (h *Heap) Write(c *Cell, v taint.Value) {
	h.Spend(len(v) / 8)
	if v.Has(taint.Fields) {
		var flat taint.Value
		for _, a := range v {
			if a.Kind() != taint.Fields {
				flat = append(flat, a)
			} else if from := h.Cell(a); from != c {
				for _, k := range from.children {
					if w := h.Written(k).Masked(a.Mask()); len(w) > 0 && (k.Op == OpField || k.Op == OpRest) {
						h.Write(h.Child(c, k.Step), w)
					}
				}
			}
		}
		v = flat
	}
	if h.Filter != nil {
		v = h.Filter(c, v)
	}
	if c.Content.Covers(v) {
		return
	}
	c.Content = c.Content.Union(v)
	h.Changed = true
	c.Root.Writes++
	for k := c; k.Op == OpField || k.Op == OpRest; k = k.Parent {
		k.Parent.hasFields = true
	}
	if c.Root.Open {
		h.Escape(v)
	}
}

// Escape opens the objects that v refers to: code outside this frame may now write to them.
func (h *Heap) Escape(v taint.Value) {
	if h.Outside != nil {
		return
	}
	for _, a := range v {
		switch a.Kind() {
		case taint.Pointer:
			if root := h.Cell(a).Root; !root.Open {
				root.Open, h.Changed = true, true
				h.escapeContents(root)
			}
		case taint.Fields, taint.Func, taint.Box: // these are immutable, but may hold pointers
			h.Escape(slices.DeleteFunc(slices.Clone(h.Reach(taint.Value{a})), func(b taint.Atom) bool { return b.Kind() != taint.Pointer }))
		}
	}
}

func (h *Heap) escapeContents(c *Cell) {
	h.Escape(c.Content)
	for _, k := range c.children {
		h.escapeContents(k)
	}
}

// each maps the references in v through f, keeping their masks. Data stays: a
// secret covers whatever is reached through the value that holds it.
func (h *Heap) each(v taint.Value, f func(taint.Atom) taint.Value) taint.Value {
	var out taint.Union
	data := v.Taints()
	out.Add(data)
	for _, a := range v[:len(v)-len(data)] {
		w := f(a).Masked(a.Mask())
		h.Spend(len(w))
		out.Add(w)
	}
	return out.Value()
}

// refer returns a reference to c, which is where a step has led.
func (h *Heap) refer(c *Cell, k taint.Kind) taint.Value {
	if c.Op == OpRest {
		return c.Atom(k).Masked(h.Guess)
	}
	return c.Atom(k)
}

// untyped returns a, which was found where a value of another type belongs. It comes
// from a model, whose objects serve for any type.
func (h *Heap) untyped(a taint.Atom) taint.Value {
	if a.Kind() == taint.Opaque {
		return taint.Value{a}
	}
	return taint.Value{a}.Masked(h.Guess)
}

// whole returns the struct, or the pointer to one, v as it bears on one field. A secret
// on all of a struct comes from a guess unless it is declared, since stores go by field.
func (h *Heap) whole(v taint.Value) taint.Value {
	data := v.Taints()
	if len(data) == 0 || h.Guess == 0 {
		return v
	}
	return v[:len(v)-len(data)].Union(data.DeclaredPart())
}

// Project returns field i of the struct v.
func (h *Heap) Project(v taint.Value, i int) taint.Value {
	return h.each(h.whole(v), func(a taint.Atom) taint.Value {
		switch a.Kind() {
		case taint.Input:
			k := h.Child(h.Cell(a), Field(i))
			if k.Parent == nil { // shared by all structs of its type
				return h.Read(k)
			}
			return h.refer(k, taint.Input)
		case taint.Fields:
			var w taint.Value
			for _, k := range h.Cell(a).children {
				if k.Step == Field(i) {
					w = w.Union(h.Written(k))
				} else if k.Op == OpRest {
					w = w.Union(h.Written(k).Masked(h.Guess))
				}
			}
			return w
		}
		return h.untyped(a)
	})
}

// Pointers returns v with the cells that it points to spelled out.
func (h *Heap) Pointers(v taint.Value) taint.Value {
	return h.each(v, func(a taint.Atom) taint.Value {
		switch a.Kind() {
		case taint.Input:
			return h.refer(h.Child(h.Cell(a), Step{Op: OpDeref}), taint.Pointer)
		case taint.Pointer, taint.Opaque:
			return taint.Value{a}
		}
		return nil
	})
}

// Targets returns the cells that p points to.
func (h *Heap) Targets(p taint.Value) []*Cell {
	var cells []*Cell
	for _, a := range h.Pointers(p) {
		if a.Kind() == taint.Pointer {
			cells = append(cells, h.Cell(a))
		}
	}
	return cells
}

// eachTarget maps the cells that p points to through f.
func (h *Heap) eachTarget(p taint.Value, f func(*Cell) taint.Value) taint.Value {
	return h.each(h.Pointers(p), func(a taint.Atom) taint.Value {
		if a.Kind() == taint.Opaque {
			return taint.Unknown
		}
		return f(h.Cell(a))
	})
}

// Load returns what p points to.
func (h *Heap) Load(p taint.Value) taint.Value { return h.eachTarget(p, h.Read) }

// FieldAddr returns the address of field i of the struct that p points to.
func (h *Heap) FieldAddr(p taint.Value, i int) taint.Value {
	return h.eachTarget(h.whole(p), func(c *Cell) taint.Value { return h.refer(h.Child(c, Field(i)), taint.Pointer) })
}

// Unbox returns what the interface v holds if its type is typ, or in any case if typ is empty.
func (h *Heap) Unbox(v taint.Value, typ string) taint.Value {
	return h.each(v, func(a taint.Atom) taint.Value {
		switch a.Kind() {
		case taint.Input:
			k := h.Child(h.Cell(a), Step{Op: OpUnbox, Name: typ})
			if k.Op == OpRest {
				return h.Read(k).Masked(h.Guess)
			}
			return h.Read(k)
		case taint.Box:
			if box := h.Cell(a); typeset.MayBeSameType(box.Name, typ) {
				return h.Read(box)
			}
			return nil
		}
		if typ != "" {
			return h.untyped(a)
		}
		return taint.Value{a}
	})
}

// Bits returns the data in v and its fields, without following pointers.
func (h *Heap) Bits(v taint.Value) taint.Value {
	return h.each(v, func(a taint.Atom) taint.Value {
		switch {
		case a.Mask()&taint.Hiding != 0:
		case a.Kind() == taint.Input:
			if h.Outside != nil {
				return h.Outside.Assume(h.Cell(a))
			}
			return h.Cell(a).Atom(taint.Bits)
		case a.Kind() == taint.Fields:
			var w taint.Value
			for _, k := range h.Cell(a).children {
				if k.Op == OpField || k.Op == OpRest {
					w = w.Union(h.Bits(h.Written(k)))
				}
			}
			return w
		}
		return nil
	})
}

// BoxedBits returns the data that == looks at in the interface value v.
func (h *Heap) BoxedBits(v taint.Value) taint.Value { return h.Bits(v).Union(h.Bits(h.Unbox(v, ""))) }

// Below calls f for c and its descendants.
func (h *Heap) Below(c *Cell, f func(*Cell)) {
	f(c)
	for _, k := range c.children {
		h.Below(k, f)
	}
}

// Deep returns the data that can be reached from v.
func (h *Heap) Deep(v taint.Value) taint.Value { return h.Bits(h.Reach(v)) }
