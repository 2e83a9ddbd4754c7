// Package annotation says what is declared of a type, a field or a variable, and finds
// the secrets inside a type.
package annotation

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
)

// A Table says which types, fields and variables are secret or public, by a
// directive or by the table of the standard library.
type Table struct {
	pkg       *types.Package
	index     *directive.Index
	typeMarks map[types.Type]Declaration
	paths     map[pathsKey][]SecretPath
	nearest   map[types.Type]*SecretPath
}

func New(pkg *types.Package, index *directive.Index) *Table {
	return &Table{pkg, index, map[types.Type]Declaration{}, map[pathsKey][]SecretPath{}, map[types.Type]*SecretPath{}}
}

// A Declaration is a declaration and its mark.
type Declaration struct {
	Mark directive.Mark
	Obj  types.Object
}

// TypeMark returns the mark on t, or on the type that t points to or is a sequence of.
func (a *Table) TypeMark(t types.Type) Declaration {
	if _, ok := t.(*types.Basic); ok {
		return Declaration{}
	}
	m, ok := a.typeMarks[t]
	if ok {
		return m
	}
	a.typeMarks[t] = m // ends the recursion for types such as "type T []T"
	if named, ok := types.Unalias(t).(*types.Named); ok {
		obj := named.Origin().Obj()
		m = Declaration{a.index.Mark(obj), obj}
		if obj.Pkg() != nil && obj.Pkg() != a.pkg && known.SecretType(obj.Pkg().Path(), obj.Name()) {
			m.Mark = directive.Secret
		}
	}
	if inner := typeset.Elem(t); m.Mark == directive.None && inner != nil {
		m = a.TypeMark(inner)
	}
	a.typeMarks[t] = m
	return m
}

// VarMark returns the mark on a field or a variable.
func (a *Table) VarMark(v *types.Var) Declaration {
	if v.IsField() && v.Pkg() != nil && v.Pkg() != a.pkg && v.Exported() {
		switch secret, public := known.FieldMark(v.Pkg().Path(), v.Name()); {
		case secret:
			return Declaration{directive.Secret, v}
		case public:
			return Declaration{directive.Public, v}
		}
	}
	return Declaration{a.index.Mark(v), v}
}

// Describe names a declaration for a reader.
func Describe(obj types.Object) string {
	what := "type"
	if v, ok := obj.(*types.Var); ok {
		switch v.Kind() {
		case types.FieldVar:
			what = "field"
		case types.RecvVar:
			what = "receiver"
		case types.ParamVar:
			what = "parameter"
		case types.ResultVar:
			what = "result"
		default:
			what = "variable"
		}
	}
	if obj.Name() == "" {
		return "the " + what
	}
	return what + " " + obj.Name()
}

// A SecretPath leads from a value to a part of it that is declared secret.
type SecretPath struct {
	Steps []heap.Step
	Obj   types.Object
}

// SecretPaths finds the secret fields within t, through at most the given number of pointers.
func (a *Table) SecretPaths(t types.Type, pointers int) []SecretPath {
	if typeset.IsData(t) {
		return nil
	}
	key := pathsKey{t, pointers}
	paths, ok := a.paths[key]
	if ok {
		return paths
	}
	prefix := func(s heap.Step, tails []SecretPath) {
		for _, tail := range tails {
			paths = append(paths, SecretPath{append([]heap.Step{s}, tail.Steps...), tail.Obj})
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		paths = a.SecretPaths(u.Elem(), pointers)
	case *types.Pointer, *types.Slice:
		if pointers > 0 {
			prefix(heap.Step{Op: heap.OpDeref}, a.SecretPaths(typeset.Elem(u), pointers-1))
		}
	case *types.Struct:
		for i := range u.NumFields() {
			m := a.VarMark(u.Field(i))
			if m.Mark == directive.None {
				m = a.TypeMark(u.Field(i).Type())
			}
			switch m.Mark {
			case directive.Secret:
				prefix(heap.Field(i), []SecretPath{{Obj: m.Obj}})
			case directive.None:
				prefix(heap.Field(i), a.SecretPaths(u.Field(i).Type(), pointers))
			}
		}
	}
	a.paths[key] = paths
	return paths
}

type pathsKey struct {
	typ      types.Type
	pointers int
}

// LocalMark returns the mark on the local variable that alloc makes room for.
func (a *Table) LocalMark(alloc *ssa.Alloc) Declaration {
	if v := a.index.Local(alloc.Pos()); v != nil {
		return Declaration{a.index.Mark(v), v}
	}
	return Declaration{Mark: directive.None}
}
