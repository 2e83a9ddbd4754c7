package typeset

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

const source = `package p

type (
	Key   [4]byte
	Pair  struct{ a, b uint32 }
	Twin  struct{ x int32; y [4]byte }
	Wide  struct{ x uint64; y uint32 }
	Links [2]struct{ p *Key }
	Held  struct{ v [1]any }
	Bytes []byte
	Table map[string]Key
	Any   any
	Alias = *Key
	Generic[Text ~string | ~[]byte, Free any] int
)`

func TestTypes(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	if _, err := new(types.Config).Check("a/p", fset, []*ast.File{file}, info); err != nil {
		t.Fatal(err)
	}
	named := map[string]types.Type{}
	for _, obj := range info.Defs {
		if obj, ok := obj.(*types.TypeName); ok {
			named[obj.Name()] = obj.Type()
		}
	}
	for _, c := range []struct {
		name    string
		test    func(types.Type) bool
		yes, no string
	}{
		{"IsData", IsData, "Key", "Pair Bytes Alias Text"},
		{"HoldsData", HoldsData, "Key Pair Held", "Links Alias"},
		{"HoldsInterface", HoldsInterface, "Any Held", "Pair Links"},
		{"IsInterface", IsInterface, "Any", "Free Held"},
		{"IsTypeParam", IsTypeParam, "Free Text", "Any"},
		{"MayBe a slice", MayBe[*types.Slice], "Bytes Text", "Key Free"},
		{"MayBeBasic", func(u types.Type) bool { return MayBeBasic(u, types.IsString) }, "Text", "Bytes Generic"},
		{"has an Elem", func(u types.Type) bool { return Elem(u) != nil }, "Key Bytes Alias", "Table Pair"},
		{"has a StructOf", func(u types.Type) bool { return StructOf(u) != nil }, "Pair Links", "Key Alias"},
		{"has a Pointee", func(u types.Type) bool { return Pointee(u) != nil }, "Bytes Table Alias", "Key Pair"},
		{"NamedOf is Key", func(u types.Type) bool { return NamedOf(u) == named["Key"] }, "Key Alias", "Table"},
		{"SameCells as Pair", func(u types.Type) bool { return SameCells(u, named["Pair"]) }, "Twin Key", "Wide Held"},
	} {
		for want, names := range map[bool]string{true: c.yes, false: c.no} {
			for name := range strings.FieldsSeq(names) {
				if c.test(named[name]) != want {
					t.Errorf("%s: want %v for %s", c.name, want, name)
				}
			}
		}
	}

	names := NewNames(fset)
	if name := names.TypeName(named["Alias"]); name != "*a/p.Key" || !types.Identical(names.Types[name], named["Alias"]) {
		t.Errorf("the alias is named %q", name)
	}
	key := names.TypeName(named["Key"])
	if !MayBeSameType(key, names.TypeName(named["Free"])) || !MayBeSameType("[]byte", "[]uint8") || MayBeSameType(key, "*"+key) {
		t.Error("dynamic types are told apart wrongly")
	}
}
