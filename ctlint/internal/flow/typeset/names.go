package typeset

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"
)

// Names gives dynamic types the names by which summaries know them.
type Names struct {
	fset      *token.FileSet
	Types     map[string]types.Type // by name, those named so far
	typeNames map[types.Type]string
}

// NewNames returns an empty set of names. Positions in fset tell local types apart.
func NewNames(fset *token.FileSet) *Names {
	return &Names{fset, map[string]types.Type{}, map[types.Type]string{}}
}

// TypeName returns the name under which t is known as a dynamic type.
func (n *Names) TypeName(t types.Type) string {
	t = types.Unalias(t)
	if IsTypeParam(t) {
		return ""
	}
	if name, ok := n.typeNames[t]; ok {
		return name
	}
	var name string
	if p, ok := t.(*types.Pointer); ok {
		name = "*" + n.TypeName(p.Elem())
	} else {
		name = types.TypeString(t, nil)
		if named, ok := t.(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Parent() != named.Obj().Pkg().Scope() {
			name += fmt.Sprint("#", n.fset.Position(named.Obj().Pos()).Offset)
		}
	}
	n.typeNames[t] = name
	if n.Types[name] == nil {
		n.Types[name] = t
	}
	return name
}

// MayBeSameType compares the names of dynamic types. Only defined types that are
// not generic have a single spelling.
func MayBeSameType(a, b string) bool {
	exact := func(name string) bool { return strings.Contains(name, ".") && !strings.ContainsAny(name, "[({ ") }
	open := func(name string) bool { return strings.TrimLeft(name, "*") == "" } // a type parameter
	return a == b || open(a) || open(b) || !exact(a) && !exact(b) && (a == "string") == (b == "string")
}
