package annotation

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
)

const source = `package p

//ct:secret
type Key [4]byte

//ct:public
type Shown struct{ k Key }

type User struct {
	name string
	pin  int //ct:secret
	old  Key //ct:public
}

type Generic[T any] struct {
	v T //ct:secret
}

type Ring struct {
	next *Ring
	user **User
}

type (
	Alias = Key
	Keys  []*Alias
	Loop  []Loop
	Clean struct{ next *Clean }
	Both  struct{ far *User; near [2]User }
	ByID  map[int]*User
	ByKey map[Key]int
	Queue chan User
	Ints  struct{ g Generic[int] }
)
`

// load returns the table of source, and a function that finds its types.
func load(t *testing.T) (*Table, func(string) types.Type) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	files, info := []*ast.File{file}, &types.Info{Defs: map[*ast.Ident]types.Object{}}
	pkg, err := new(types.Config).Check("p", fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	index, faults := directive.Read(&analysis.Pass{
		Fset: fset, Files: files, Pkg: pkg, TypesInfo: info,
		ExportObjectFact:  func(types.Object, analysis.Fact) {},
		ExportPackageFact: func(analysis.Fact) {},
		AllPackageFacts:   func() []analysis.PackageFact { return nil },
	}, files)
	if faults != nil {
		t.Fatal(faults)
	}
	return New(pkg, index), func(name string) types.Type { return pkg.Scope().Lookup(name).Type() }
}

// spell writes a field as its number, and following a reference as a star.
func spell(paths ...SecretPath) string {
	var all []string
	for _, p := range paths {
		text := ""
		for _, s := range p.Steps {
			if s.Op == heap.OpDeref {
				text += "*"
			} else {
				text += fmt.Sprint(s.Index)
			}
		}
		all = append(all, text+" "+Describe(p.Obj))
	}
	return strings.Join(all, ", ")
}

func TestTypeMark(t *testing.T) {
	table, typ := load(t)
	for name, want := range map[string]directive.Mark{
		"Key": directive.Secret, "Alias": directive.Secret, "Keys": directive.Secret,
		"Shown": directive.Public, "User": directive.None, "Loop": directive.None,
	} {
		if got := table.TypeMark(typ(name)).Mark; got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestSecretPaths(t *testing.T) {
	table, typ := load(t)
	for _, c := range []struct {
		name     string
		pointers int
		want     string
	}{
		{"User", 0, "1 field pin"},
		{"Ints", 0, "00 field v"},
		{"Both", 0, "11 field pin"},
		{"Both", 1, "0*1 field pin, 11 field pin"},
		{"Ring", 1, ""},
		{"Ring", 2, "1**1 field pin"},
	} {
		if got := spell(table.SecretPaths(typ(c.name), c.pointers)...); got != c.want {
			t.Errorf("%s through %d pointers: got %q, want %q", c.name, c.pointers, got, c.want)
		}
	}
}

func TestNearestSecret(t *testing.T) {
	table, typ := load(t)
	for name, want := range map[string]string{
		"Both": "11 field pin", "Ring": "1**1 field pin", "Queue": "*1 field pin",
		"ByID": "*1*1 field pin", "ByKey": "*0 type Key",
		"Shown": "", "Clean": "", "Loop": "",
	} {
		got := ""
		if path := table.NearestSecret(typ(name)); path != nil {
			if got = spell(*path); path.References() != strings.Count(want, "*") {
				t.Errorf("%s: %d references in %q", name, path.References(), got)
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
