package policy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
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
