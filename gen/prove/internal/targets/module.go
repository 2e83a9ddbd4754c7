// Package targets checks that what is proved is what the go command builds, on
// every port and under every build tag that a package mentions.
package targets

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Architectures are those whose assembly is proved.
var Architectures = []string{"amd64", "arm64", "386", "arm"}

// A Package is a directory's source for all targets, without its tests.
type Package struct {
	Dir    string // from the top of the module
	Files  []*File
	faults []error
}

// A File is Go, or the assembly of one architecture.
type File struct {
	Name     string
	Arch     string         // "" for Go
	Assembly *asmparse.File // nil for Go
	source   []byte
	Imports  []string
	declared map[string]*ast.FuncDecl // its top-level names, with nil for all but functions
	linked   map[string]bool          // the names that it takes from the runtime
}

// foreign are the other kinds of file that the go command compiles or links.
var foreign = strings.Fields(".c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .for .f90 .sx .swig .swigcxx .syso")

// outside reports whether a path is no part of the library. The library may not import it.
func outside(name string) bool {
	parts := strings.Split(name, "/")
	return parts[0] == "gen" || parts[0] == "ctlint" || strings.HasPrefix(name+"/", "internal/testutil/") || slices.ContainsFunc(parts, func(part string) bool {
		return part == "testdata" || part != "." && strings.IndexAny(part, "._") == 0
	})
}

// Read returns the packages of the module at root, but for its generators, test helpers and ctlint.
func Read(root string) (packages []*Package, err error) {
	byDir := map[string]*Package{}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case e.IsDir() && outside(name):
			return fs.SkipDir
		case e.IsDir() || outside(name) || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		f, err := readFile(root, name, e)
		if f == nil && err == nil {
			return nil
		}
		p := byDir[path.Dir(name)]
		if p == nil {
			p = &Package{Dir: path.Dir(name)}
			byDir[p.Dir], packages = p, append(packages, p)
		}
		if err != nil {
			p.faults = append(p.faults, fmt.Errorf("%s: %w", name, err))
		} else {
			p.Files = append(p.Files, f)
		}
		return nil
	})
	return packages, err
}

func readFile(root, name string, e fs.DirEntry) (f *File, err error) {
	ext := path.Ext(name)
	switch {
	case e.Type()&fs.ModeSymlink != 0:
		return nil, errors.New("a symbolic link could hide code")
	case ext == ".S" || slices.Contains(foreign, strings.ToLower(ext)):
		return nil, errors.New("the go command would build this file, and nothing proves it")
	case ext != ".go" && ext != ".s":
		return nil, nil
	}
	f = &File{Name: path.Base(name)}
	if f.source, err = os.ReadFile(filepath.Join(root, name)); err != nil {
		return nil, err
	}
	if ext == ".go" {
		return f, f.parseGo()
	}
	return f, f.parseAssembly(name)
}

var directive = regexp.MustCompile(`(?m)^[^/\n]*#.*`)

func (f *File) parseAssembly(name string) (err error) {
	for _, arch := range Architectures {
		if strings.HasSuffix(name, "_"+arch+".s") {
			f.Arch = arch
		}
	}
	if f.Arch == "" {
		return fmt.Errorf("only assembly that is named for one of %v is proved", Architectures)
	}
	for _, line := range directive.FindAllString(string(f.source), -1) {
		if line != `#include "textflag.h"` {
			return fmt.Errorf("%s could make the code depend on the target", line)
		}
	}
	if f.Assembly, err = asmparse.Parse(name, f.source, asmparse.Config{Arch: f.Arch, Include: asmparse.Headers{}.Include}); err != nil {
		return err
	}
	for _, text := range f.Assembly.Funcs {
		if name, ours := strings.CutPrefix(text.Sym.Name, "·"); !text.Sym.Static && !(ours && token.IsIdentifier(name)) {
			return fmt.Errorf("%s is not a function of this package", text.Sym)
		}
	}
	return nil
}

// Kernels returns the assembly functions that Go can call, by their Go names.
func (f *File) Kernels() map[string]*asmparse.Func {
	kernels := map[string]*asmparse.Func{}
	if f.Assembly != nil {
		for _, text := range f.Assembly.Funcs {
			if !text.Sym.Static {
				kernels[strings.TrimPrefix(text.Sym.Name, "·")] = text
			}
		}
	}
	return kernels
}

var runtimeSymbol = regexp.MustCompile(`^runtime(/pprof)?\.\w+$`)

func (f *File) parseGo() error {
	file, err := parser.ParseFile(token.NewFileSet(), f.Name, f.source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	f.declared, f.linked = map[string]*ast.FuncDecl{}, map[string]bool{}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				f.declared[decl.Name.Name] = decl
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
					f.Imports = append(f.Imports, imported)
				case *ast.TypeSpec:
					f.declared[spec.Name.Name] = nil
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						f.declared[name.Name] = nil
					}
				}
			}
		}
	}
	if slices.Contains(f.Imports, "C") {
		return errors.New("it uses cgo")
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			// A link may only give a body, from the runtime, to a function that has none.
			w := strings.Fields(comment.Text)
			if w[0] == "//go:linkname" && len(w) == 3 && runtimeSymbol.MatchString(w[2]) && bodiless(f.declared[w[1]]) {
				f.linked[w[1]] = true
			} else if strings.HasPrefix(w[0], "//go:linkname") || strings.HasPrefix(w[0], "//go:cgo_") {
				return fmt.Errorf("%s could replace or call proved code unseen", comment.Text)
			}
		}
	}
	return nil
}

func bodiless(decl *ast.FuncDecl) bool { return decl != nil && decl.Body == nil }
