package policy

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// A file is a parsed Go file, with its path.
type file struct {
	*ast.File
	name string
}

// parseFile parses text, or the file itself if that is empty.
func parseFile(t *testing.T, name, text string) file {
	if text == "" {
		read, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		text = string(read)
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file{parsed, name}
}

// library parses the library's files for every build, but not their tests.
func library(t *testing.T) (files []file) {
	eachSourceFile(t, func(name string) {
		if _, layer := place(path.Dir(name)); layer <= keyFiles {
			files = append(files, parseFile(t, name, ""))
		}
	})
	return files
}

func (f file) in(folder string) bool { return path.Dir(f.name) == folder }

// importName returns the name by which f knows a package, or "".
func (f file) importName(imported string) string {
	for _, spec := range f.Imports {
		if spec.Path.Value == strconv.Quote(imported) {
			if spec.Name != nil {
				return spec.Name.Name
			}
			return path.Base(imported)
		}
	}
	return ""
}

// selectors lists each x.y under root, as text.
func selectors(root ast.Node) (all []string) {
	for node := range ast.Preorder(root) {
		if s, ok := node.(*ast.SelectorExpr); ok {
			all = append(all, types.ExprString(s))
		}
	}
	return all
}

// featureTests finds what looks at the processor other than through Select.
func featureTests(f file) (faults []string) {
	if f.in("internal/backend") || f.in("internal/cpu") {
		return nil
	}
	if f.importName("golang.org/x/sys/cpu") != "" {
		faults = append(faults, "it imports x/sys/cpu")
	}
	cpu := f.importName(module + "/internal/cpu")
	for _, s := range selectors(f.File) {
		switch {
		case s == cpu+".MCDT" && ast.IsGenerated(f.File), s == cpu+".DITIsSet" && f.in("internal/ct"):
		case strings.HasPrefix(s, cpu+"."), strings.HasSuffix(s, ".Best"), strings.HasSuffix(s, ".Needs"), strings.HasSuffix(s, ".Entries"):
			faults = append(faults, s+" tests a feature; use a primitive's Select")
		}
	}
	return faults
}

// ports are enough builds to tell the suffixes apart.
var ports = [][]string{
	{"amd64"}, {"arm64"}, {"amd64", "purego"}, {"arm64", "purego"},
	{"386"}, {"arm"}, {"mips"}, {"mipsle"}, {"riscv64"}, {"s390x"}, {"wasm"},
}

// suffixes gives the sets of ports for which a file with each suffix may be built, as
// a digit for each port. Under purego, an architecture's file may be plain Go for it.
var suffixes = map[string][]string{
	"":      {"11111111111"},
	"amd64": {"10000000000", "10100000000"},
	"arm64": {"01000000000", "01010000000", "00010000000"},
	"386":   {"00001000000"},
	"arm":   {"00000100000"},
	"x86":   {"10001000000"},
	"neon":  {"01000100000"},
	"asm":   {"11000000000", "11001000000", "11000100000", "11001100000", "00001100000"},
	"noasm": {"00111111111", "00110111111", "00111011111", "00110011111", "01111111111", "10111111111", "10101111111", "11110111111"},
	"32bit": {"00001111000", "01011111000"}, // arm64 may keep to 32-bit products
	"64bit": {"11110000111", "10100000111"},
}

// releases gives the constraint of a file whose suffix is a version of Go.
var releases = map[string]string{"go126": "//go:build !go1.27", "go127": "//go:build go1.27"}

// misnamed holds a file's last suffix to the builds that have the file.
func misnamed(f file) (faults []string) {
	base := strings.TrimSuffix(path.Base(f.name), ".go")
	suffix := ""
	if i := strings.LastIndex(base, "_"); i >= 0 && suffixes[base[i+1:]] != nil {
		suffix = base[i+1:]
	}
	if oldWord.MatchString(base) || strings.HasSuffix(base, "_other") {
		faults = append(faults, "the name has another word for reference or noasm")
	}
	line, built := "", ""
	for _, group := range f.Comments {
		for _, c := range group.List {
			if c.Pos() < f.Package && constraint.IsGoBuild(c.Text) {
				line = c.Text
			}
		}
	}
	if want := releases[base[strings.LastIndex(base, "_")+1:]]; want != "" || strings.Contains(line, "go1.") {
		if line != want {
			faults = append(faults, fmt.Sprintf("the name does not say what %q does", line))
		}
		return faults
	}
	for _, tags := range ports {
		has := !slices.Contains([]string{"amd64", "arm64", "386", "arm"}, suffix) || suffix == tags[0]
		if expr, err := constraint.Parse(line); err == nil {
			has = has && expr.Eval(func(tag string) bool { return slices.Contains(tags, tag) })
		}
		built += map[bool]string{false: "0", true: "1"}[has]
	}
	if !slices.Contains(suffixes[suffix], built) {
		faults = append(faults, fmt.Sprintf("the name does not say what %q does", line))
	}
	return faults
}

var (
	oldWord   = regexp.MustCompile(`(?i)generic|portable`)
	oldPhrase = regexp.MustCompile(`(?i)\b(portable (code|go|function|version|path|twin|implementation|file)|generic (version|path|implementation))\b`)
)

// otherWords finds the reference under another name. "Portable" is only the tier of
// plain Go, which package backend names.
func otherWords(f file) (faults []string) {
	for node := range ast.Preorder(f.File) {
		id, ok := node.(*ast.Ident)
		if ok && (oldWord.MatchString(id.Name) && !f.in("internal/backend") || strings.HasSuffix(id.Name, "Other")) {
			faults = append(faults, id.Name+" should say reference, or name its kernel")
		}
	}
	for _, group := range f.Comments {
		if phrase := oldPhrase.FindString(strings.Join(strings.Fields(group.Text()), " ")); phrase != "" {
			faults = append(faults, fmt.Sprintf("%q should say reference, or name its kernel", phrase))
		}
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

// stubs finds the functions that can only panic, in a build without assembly.
func stubs(f file) (faults []string) {
	if !strings.HasSuffix(f.name, "_noasm.go") {
		return nil
	}
	for _, decl := range f.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			for _, statement := range fn.Body.List {
				if s, ok := statement.(*ast.ExprStmt); ok && strings.HasPrefix(types.ExprString(s.X), "panic(") {
					faults = append(faults, fn.Name.Name+" is a stub that panics")
				}
			}
		}
	}
	return faults
}

// excuses finds the directives that accept a leak or take one on trust.
func excuses(f file) (faults []string) {
	for _, group := range f.Comments {
		for _, c := range group.List {
			if excuse.MatchString(c.Text) {
				faults = append(faults, c.Text+" has no place in the library")
			}
		}
	}
	return faults
}

var excuse = regexp.MustCompile(`//ct:(ignore|assume)\b`)

func TestAssemblyHasNoExcuses(t *testing.T) {
	folders := map[string]bool{}
	for _, f := range library(t) {
		folders[path.Dir(f.name)] = true
	}
	read := 0
	for folder := range folders {
		names, _ := fs.Glob(os.DirFS("."), folder+"/*.s") // the pattern is well formed
		for _, name := range names {
			if text, err := os.ReadFile(name); err != nil || excuse.Match(text) {
				t.Errorf("%s has %q (error: %v)", name, excuse.Find(text), err)
			}
			read++
		}
	}
	if read == 0 {
		t.Error("found no assembly")
	}
}

// TestShape holds each library file to the rules, and each rule to planted faults.
func TestShape(t *testing.T) {
	const cpu, noasm = `package p; import c "` + module + `/internal/cpu"; `, "//go:build !amd64 || purego\n\npackage p; "
	files := library(t)
	for _, rule := range []struct {
		name    string
		check   func(file) []string
		planted map[string]string
	}{
		{"features", featureTests, map[string]string{
			"p/enabled.go":     cpu + "var fast = c.Enabled()",
			"p/handwritten.go": cpu + "var exempt = c.MCDT()",
			"p/dit.go":         cpu + "var set = c.DITIsSet()",
			"p/sys.go":         `package p; import "golang.org/x/sys/cpu"`,
			"p/best.go":        "package p; var k = backend.AES.Best(0)",
		}},
		{"names", misnamed, map[string]string{
			"p/x_other.go":   noasm,
			"p/x_generic.go": "package p",
			"p/x.go":         noasm,
			"p/x_asm.go":     "//go:build amd64 && !purego\n\npackage p",
			"p/x_noasm.go":   "//go:build !amd64 && !arm64\n\npackage p",
			"p/x_32bit.go":   "//go:build 386 || arm\n\npackage p",
			"p/x_64bit.go":   "package p",
			"p/x_go127.go":   "package p",
			"p/old.go":       "//go:build !go1.27\n\npackage p",
			"p/x_riscv64.go": "//go:build riscv64\n\npackage p",
		}},
		{"words", otherWords, map[string]string{
			"p/a.go": "package p; func blocksGeneric() {}",
			"p/b.go": "package p; type portableGCM int",
			"p/c.go": "package p; func mulOther() {}",
			"p/d.go": "// As the portable\n// code does.\npackage p",
		}},
		{"excuses", excuses, map[string]string{
			"p/a.go": "package p; var x int //ct:ignore branch it is rare",
			"p/b.go": "package p\n\n//ct:assume math/big.NewInt constant it is short",
		}},
		{"stubs", stubs, map[string]string{"p/x_noasm.go": noasm + `func kernel() { panic("no kernel") }`}},
	} {
		t.Run(rule.name, func(t *testing.T) {
			for _, f := range files {
				for _, fault := range rule.check(f) {
					t.Errorf("%s: %s", f.name, fault)
				}
			}
			for name, text := range rule.planted {
				if rule.check(parseFile(t, name, text)) == nil {
					t.Errorf("the fault planted in %s passes", name)
				}
			}
		})
	}
}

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
