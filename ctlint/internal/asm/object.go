package asm

import (
	"fmt"
	"go/types"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The objects that every function has.
const (
	wild    set = 1 << iota // memory that cannot be identified
	locals                  // the frames
	args                    // the arguments and results of the Go call
	private                 // symbols that are no Go variable in sight; they stay public
	callers                 // the code to return to; the offset is the depth of the call

	firstObject = iota
)

// An object is memory outside the stack. Its contents are tracked for the whole
// function at once, so a store never hides what was there before.
type object struct {
	cells  []cell
	stride int64 // if not zero, the cells repeat at this distance
	many   bool  // it is known to hold more than one element
	place  place
	table  set // for a private symbol with addresses as its DATA, where they point
}

type objectKey struct {
	place string
	elem  types.Type
	many  bool
}

func (p place) key() string { return fmt.Sprintf("%p %d %v", p.Global, p.Arg, p.Fields) }

// object returns the memory at p, which holds one elem or many.
func (a *tracer) object(p place, elem types.Type, many bool) set {
	return a.intern(objectKey{p.key(), elem, many}, func(o *object) {
		o.place, o.many = p, many
		if elem != nil {
			o.cells, o.stride = layout(nil, a.sizes, elem, 0, p), a.sizes.Sizeof(elem)
		}
		switch {
		case len(o.cells) == 0:
			o.cells, o.stride = []cell{{start: -far, end: 2 * far, role: untyped, place: p}}, 0
		case len(o.cells) == 1 && o.cells[0].role == data:
			o.cells[0].start, o.cells[0].end, o.stride = -far, 2*far, 0
		}
	})
}

func (a *tracer) intern(key objectKey, fill func(*object)) set {
	if s, ok := a.objectAt[key]; ok {
		return s
	}
	if len(a.objects) == 64 {
		return wild
	}
	o, s := new(object), set(1)<<len(a.objects)
	a.objects, a.objectAt[key] = append(a.objects, o), s
	fill(o)
	return s
}

// global returns the object that sym names in the file f.
func (a *tracer) global(f *file, sym asmparse.Symbol) set {
	name := a.pkg.link(f, sym)
	if v := a.pkg.variable(name); v != nil {
		return a.object(place{Part: model.Part{Global: v}}, v.Type(), false)
	}
	targets := a.pkg.tables[name]
	if len(targets) == 0 {
		return private
	}
	return a.intern(objectKey{place: fmt.Sprintf("%p %s", name.file, name.name)}, func(o *object) {
		for _, t := range targets {
			o.table |= a.global(t.file, t.sym)
		}
	})
}

// touched yields the cells that an access of size bytes at the offset may touch.
// An exact offset beyond a single element means that it is the first of several.
func (o *object) touched(offset span, size int64) func(func(*cell, bool) bool) {
	start, end := offset.lo, offset.hi+size
	if o.stride != 0 {
		if offset.exact() {
			start = (start%o.stride + o.stride) % o.stride
			end = start + size
		}
		if (o.many || offset.exact() || start >= o.stride || end <= 0) && (start < 0 || end > o.stride) {
			start, end = 0, o.stride
		}
	}
	return func(yield func(c *cell, whole bool) bool) {
		for i := range o.cells {
			c := &o.cells[i]
			if c.start < end && start < c.end && !yield(c, offset.exact() && c.start == start && c.end == end) {
				return
			}
		}
	}
}

// content returns what c holds when the function starts, and any pointers stored in it since.
func (a *tracer) content(c *cell) value {
	switch c.role {
	case length:
		return value{span: span{0, far}}
	case data:
		return number(a.sourceOf(c))
	}
	if c.targets == 0 {
		c.targets = a.object(c.place.pointee(), c.elem, c.many)
	}
	v := pointer(c.targets, 0)
	if c.role == untyped {
		v.taint = a.sourceOf(c)
	}
	if c.role == untyped || c.targets&wild != 0 || a.repointed[c] != 0 {
		v.objects, v.span = v.objects|a.repointed[c], anywhere
	}
	return v
}

func (a *tracer) sourceOf(c *cell) set {
	if c.source == 0 {
		c.source = a.source(c.place)
	}
	return c.source
}
