package flow

import (
	"go/types"
	"slices"
)

// A Value is one of these:
//
//   - nil, of which nothing is known;
//   - a uint64, for an integer extended to 64 bits by its type's sign, or a truth as 0 or 1;
//   - a [Pointer] or a [Slice];
//   - a []Value, for the cells of an array or a struct, or for several results;
//   - a symbol: anything else, made by a [Hook] or given as an argument.
type Value any

// An object is a variable, with a cell for each number, string, pointer or slice in it.
type object struct {
	cells    []Value
	readOnly bool
	forgot   bool // every cell is nil
}

// A Pointer is the address of a cell. Its zero value is Go's nil.
type Pointer struct {
	*object
	offset int
}

// A Slice has Len elements from its Pointer on.
type Slice struct {
	Pointer
	Len, Cap int
}

// SliceOf returns a slice of its arguments, each an element.
func SliceOf(cells ...Value) Slice {
	return Slice{Pointer{object: &object{cells: slices.Clone(cells)}}, len(cells), len(cells)}
}

// Unknown returns a pointer of type t, to a new variable of which nothing is known.
func Unknown(t types.Type) Pointer { return SliceOf(make([]Value, size(element(t)))...).Pointer }

// Freeze makes it a failure to write to the variable that p points into.
func (p Pointer) Freeze() { p.readOnly = true }

// Cells returns a copy of the n cells at p.
func (p Pointer) Cells(n int) []Value { return slices.Clone(p.cells[p.offset:][:n]) }

func (p Pointer) plus(n int) Pointer { return Pointer{p.object, p.offset + n} }

// Field returns the address of a field of the struct at p, whose own type is t.
func (m *Machine) Field(p Pointer, t types.Type, name string) Pointer {
	if s, ok := element(t).Underlying().(*types.Struct); ok {
		for i := range s.NumFields() {
			if s.Field(i).Name() == name {
				return p.plus(fieldOffset(s, i))
			}
		}
	}
	m.Fail("not understood: %s has no field %s", t, name)
	return Pointer{}
}

// Store writes cells at p.
func (m *Machine) Store(p Pointer, cells ...Value) {
	if len(cells) == 0 {
		return
	}
	if p.readOnly {
		m.Fail("aliasing: an input is written")
	}
	p.forgot = false
	copy(p.cells[p.offset:][:len(cells)], cells)
}

// Forget makes unknown every variable that the values lead to.
func (m *Machine) Forget(values ...Value) {
	for _, v := range values {
		switch v := v.(type) {
		case []Value:
			m.Forget(v...)
		case Slice:
			m.Forget(v.Pointer)
		case Pointer:
			if v.object != nil && !v.forgot {
				old := v.cells
				v.cells = make([]Value, len(old))
				m.Store(Pointer{object: v.object}, v.cells...)
				v.forgot = true
				m.Forget(old...)
			}
		}
	}
}

func aggregate(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Array, *types.Struct:
		return true
	}
	return false
}

// size returns the number of cells in a t.
func size(t types.Type) int {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return int(t.Len()) * size(t.Elem())
	case *types.Struct:
		return fieldOffset(t, t.NumFields())
	}
	return 1
}

func fieldOffset(s *types.Struct, field int) (offset int) {
	for i := range field {
		offset += size(s.Field(i).Type())
	}
	return offset
}

// element returns what a pointer, a slice or an array holds.
func element(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

// zero returns the cells of t's zero value.
func zero(t types.Type) (cells []Value) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return slices.Repeat(zero(t.Elem()), int(t.Len()))
	case *types.Struct:
		for f := range t.Fields() {
			cells = append(cells, zero(f.Type())...)
		}
		return cells
	case *types.Pointer:
		return []Value{Pointer{}}
	case *types.Slice:
		return []Value{Slice{}}
	}
	if integral(t) {
		return []Value{uint64(0)}
	}
	return []Value{nil}
}

// pack returns the value of type t that has the given cells, and unpack the reverse.
func pack(t types.Type, cells []Value) Value {
	if aggregate(t) {
		return cells
	}
	return cells[0]
}

func unpack(t types.Type, v Value) []Value {
	if v == nil {
		return make([]Value, size(t))
	} else if aggregate(t) {
		return v.([]Value)
	}
	return []Value{v}
}
