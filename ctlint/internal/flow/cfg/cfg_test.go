package cfg

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// Each call of println is a place, which its argument names.
const source = `package p

func f(x func() bool) {
	println("a")
	println("b")
	if x() {
		println("c")
		return
	}
	for x() {
		println("d")
		for x() {
			println("e")
		}
	}
	if false {
		println("f")
	}
	println("g")
}`

func TestControlFlow(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, _, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("p", "p"), []*ast.File{file}, 0)
	if err != nil {
		t.Fatal(err)
	}
	fn, at := pkg.Func("f"), map[string]ssa.Instruction{}
	var order []string
	for _, r := range Regions(fn) {
		names := ""
		for _, b := range r.Blocks {
			for _, in := range b.Instrs {
				if call, ok := in.(*ssa.Call); ok && len(call.Call.Args) == 1 {
					name := strings.Trim(call.Call.Args[0].(*ssa.Const).Value.String(), `"`)
					at[name], names = in, names+name
				}
			}
		}
		if r.Loops {
			names += "*"
		}
		if names != "" {
			order = append(order, names)
		}
	}
	if want := []string{"ab", "c", "de*", "f", "g"}; !slices.Equal(order, want) {
		t.Fatalf("the regions are %q, want %q", order, want)
	}

	a, b, c, d, e, f, g := at["a"], at["b"], at["c"], at["d"], at["e"], at["f"], at["g"]
	live, loops := Live(fn), new(Loops)
	for claim, holds := range map[string]bool{
		"a dominates b and g":              Dominates(a, b) && Dominates(a, g),
		"b dominates neither a nor itself": !Dominates(b, a) && !Dominates(b, b),
		"d need not run before g":          !Dominates(d, g),
		"only a loop leads back":           Reaches(e, d) && Reaches(d, d) && !Reaches(b, a) && !Reaches(a, a),
		"a return ends the way":            !Reaches(c, g),
		"d can be avoided, not b":          Reaches(a, g, d) && !Reaches(a, g, b) && !Reaches(a, e, d),
		"f is compiled out, not g":         !live[f.Block().Index] && live[g.Block().Index],
		"the loops nest":                   loops.Innermost(d.Block())[e.Block()] && !loops.Innermost(e.Block())[d.Block()],
		"g is in no loop":                  loops.Innermost(g.Block()) == nil,
	} {
		if !holds {
			t.Errorf("want: %s", claim)
		}
	}
}
