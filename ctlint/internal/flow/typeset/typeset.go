// Package typeset answers questions about the types that a value may have, type
// parameters included, and names dynamic types.
package typeset

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// CoreTypes returns the underlying types that a value of type t may have. For a
// type parameter that admits any type, that is its constraint.
func CoreTypes(t types.Type) []types.Type {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		if terms := termsOf(t.Underlying()); terms != nil {
			return terms
		}
	}
	return []types.Type{t.Underlying()}
}

// termsOf returns a superset of the types that satisfy a constraint, or nil for all types.
func termsOf(t types.Type) []types.Type {
	switch t := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if terms := termsOf(embedded); terms != nil {
				return terms
			}
		}
		return nil
	case *types.Union:
		var all []types.Type
		for term := range t.Terms() {
			terms := termsOf(term.Type())
			if terms == nil {
				return nil
			}
			all = append(all, terms...)
		}
		return all
	default:
		return []types.Type{t}
	}
}

// MayBe reports whether a value of type t may have an underlying type of kind T.
func MayBe[T types.Type](t types.Type) bool {
	return slices.ContainsFunc(CoreTypes(t), func(u types.Type) bool { _, ok := u.(T); return ok })
}

// MayBeBasic reports whether a value of type t may be of a basic type with any of the properties in info.
func MayBeBasic(t types.Type, info types.BasicInfo) bool {
	return slices.ContainsFunc(CoreTypes(t), func(u types.Type) bool {
		b, ok := u.(*types.Basic)
		return ok && b.Info()&info != 0
	})
}

// IsBasic reports whether the underlying type of t is the given basic type.
func IsBasic(t types.Type, kind types.BasicKind) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Kind() == kind
}

// IsTypeParam reports whether t is a type parameter.
func IsTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// IsInterface reports whether t is an interface, and not a type parameter.
func IsInterface(t types.Type) bool { return types.IsInterface(t) && !IsTypeParam(t) }

// IsData reports whether t has neither fields nor references. Strings are data.
func IsData(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer && t.Kind() != types.Uintptr
	case *types.Array:
		return IsData(t.Elem())
	}
	return false
}

// Elem returns the type that a pointer, slice, array or channel leads to, or nil.
func Elem(t types.Type) types.Type {
	if _, isMap := t.Underlying().(*types.Map); !isMap {
		if t, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			return t.Elem()
		}
	}
	return nil
}

// StructOf returns the struct that t is, or is an array of, or nil.
func StructOf(t types.Type) *types.Struct {
	for _, u := range CoreTypes(t) {
		switch u := u.(type) {
		case *types.Struct:
			return u
		case *types.Array:
			return StructOf(u.Elem())
		}
	}
	return nil
}

// SameCells reports whether values of two types occupy the same cells.
func SameCells(a, b types.Type) bool {
	s, t := StructOf(a), StructOf(b)
	if s == nil || t == nil {
		return true // a cell without fields stands for all fields
	}
	if s.NumFields() != t.NumFields() {
		return false
	}
	sizes := types.SizesFor("gc", "amd64")
	for i := range s.NumFields() {
		x, y := s.Field(i).Type(), t.Field(i).Type()
		if !types.Identical(x, y) && (!IsData(x) || !IsData(y) || sizes.Sizeof(x) != sizes.Sizeof(y)) {
			return false
		}
	}
	return true
}

// Pointee returns the type of the cell that a reference of type t points to, or nil.
func Pointee(t types.Type) types.Type {
	switch u := CoreTypes(t)[0].(type) {
	case *types.Array:
		return Pointee(u.Elem())
	case *types.Slice:
		return types.NewArray(u.Elem(), 1)
	case *types.Map:
		return types.NewStruct([]*types.Var{
			types.NewField(token.NoPos, nil, "keys", u.Key(), false),
			types.NewField(token.NoPos, nil, "values", u.Elem(), false),
		}, nil)
	default:
		return Elem(u)
	}
}

// NamedOf returns the named type that t is or points to, or nil.
func NamedOf(t types.Type) *types.Named {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// FieldOf returns the field whose address is taken.
func FieldOf(addr *ssa.FieldAddr) *types.Var {
	return StructOf(Elem(CoreTypes(addr.X.Type())[0])).Field(addr.Field)
}

// HoldsData reports whether t is more than addresses.
func HoldsData(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Chan:
		return false
	case *types.Array:
		return HoldsData(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(v *types.Var) bool { return HoldsData(v.Type()) })
	}
	return !IsBasic(t, types.UnsafePointer)
}

// HoldsInterface reports whether t is or includes an interface, short of following pointers.
func HoldsInterface(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return HoldsInterface(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(v *types.Var) bool { return HoldsInterface(v.Type()) })
	}
	return types.IsInterface(t)
}
