package policy

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// primitiveNames lists the variables that hold the primitives of backend.All.
func primitiveNames(t *testing.T, files []file) (names []string) {
	for _, f := range files {
		if !f.in("internal/backend") {
			continue
		}
		for node := range ast.Preorder(f.File) {
			if v, ok := node.(*ast.ValueSpec); ok && len(v.Values) == 1 && strings.HasPrefix(types.ExprString(v.Values[0]), "define(") {
				names = append(names, v.Names[0].Name)
			}
		}
	}
	if len(names) != len(backend.All()) {
		t.Fatalf("found %d primitives of %d: %v", len(names), len(backend.All()), names)
	}
	return names
}

// selects reports whether f calls Select on a primitive: directly, through a table, or
// by passing it to a function that calls Select on its parameter.
func (f file) selects(primitive string, files []file) bool {
	name := f.importName(module+"/internal/backend") + "." + primitive
	for node := range ast.Preorder(f.File) {
		if table, ok := node.(*ast.ValueSpec); ok && slices.Contains(selectors(table), name) &&
			slices.ContainsFunc(selectors(f.File), regexp.MustCompile(`^`+table.Names[0].Name+`\[.*\]\.Select$`).MatchString) {
			return true
		}
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		if types.ExprString(call.Fun) == name+".Select" {
			return true
		}
		for i, arg := range call.Args {
			if s, ok := arg.(*ast.SelectorExpr); ok && types.ExprString(s) == name &&
				slices.ContainsFunc(files, func(g file) bool { return g.selectsParameter(types.ExprString(call.Fun), i) }) {
				return true
			}
		}
	}
	return false
}

func (f file) selectsParameter(callee string, i int) bool {
	for _, decl := range f.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && strings.HasSuffix("."+callee, "."+fn.Name.Name) {
			var params []*ast.Ident
			for _, field := range fn.Type.Params.List {
				params = append(params, field.Names...)
			}
			if i < len(params) && slices.Contains(selectors(f.File), params[i].Name+".Select") {
				return true
			}
		}
	}
	return false
}

// Backends can report only what runs if dispatch reads every primitive.
func TestEveryPrimitiveIsSelected(t *testing.T) {
	const imports = `package p; import "` + module + `/internal/backend"; `
	files := library(t)
	names := append(primitiveNames(t, files), "Planted")
	files = append(files, parseFile(t, "p/p.go", imports+"func ignore(p *backend.Primitive) {}; func f() { ignore(backend.Planted) }; var table = []any{backend.Planted}"))
	for _, name := range names {
		if got := slices.ContainsFunc(files, func(f file) bool { return f.selects(name, files) }); got != (name != "Planted") {
			t.Errorf("backend.%s is read by a Select: %v", name, got)
		}
	}
}

// The tests of testvectors and of the speed rows make the like demands of those.
func TestEveryPrimitiveIsTraced(t *testing.T) {
	tests, _ := filepath.Glob("internal/policy/traces/*_test.go")
	var used []string
	for _, name := range tests {
		used = append(used, selectors(parseFile(t, name, "").File)...)
	}
	for _, name := range primitiveNames(t, library(t)) {
		if !slices.Contains(used, "backend."+name) {
			t.Errorf("no trace uses backend.%s", name)
		}
	}
}
