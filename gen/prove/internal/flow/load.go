package flow

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"
)

// A Target is a way to build for Linux.
type Target struct{ Arch, Tag string }

func (t Target) String() string { return strings.TrimSuffix(t.Arch+","+t.Tag, ",") }

func (t Target) context() *build.Context {
	c := build.Default
	c.GOOS, c.GOARCH, c.BuildTags, c.CgoEnabled = "linux", t.Arch, []string{t.Tag}, false
	// The host's experiments hold, but for registers in calls, which not every port has.
	c.ToolTags = slices.DeleteFunc(slices.Clone(c.ToolTags), func(tag string) bool { return strings.Contains(tag, "regabi") })
	return &c
}

// A Source says where a module's code is, and how much of it to read.
type Source struct {
	Root, Module string
	Target       Target
	Opaque       func(file string) bool // if not nil, picks files whose bodies are left out
	Overlay      map[string][]byte      // text that stands in for files
}

// A Program is some packages of a module, as the go command would choose their
// files. Functions outside the module have no bodies.
type Program struct {
	Source
	ssa      *ssa.Program
	packages map[string]*types.Package
}

var fset = token.NewFileSet()

// Load reads the packages in the given directories of the module, and what they import.
func Load(s Source, dirs ...string) (*Program, error) {
	p := &Program{s, ssa.NewProgram(fset, ssa.BuildSerially), map[string]*types.Package{}}
	for _, dir := range dirs {
		if _, err := p.Import(s.Module + "/" + dir); err != nil {
			return nil, err
		}
	}
	p.ssa.Build()
	return p, nil
}

// Import implements [types.Importer].
func (p *Program) Import(path string) (pkg *types.Package, err error) {
	if pkg = p.packages[path]; pkg != nil {
		return pkg, nil
	}
	var files []*ast.File
	var info *types.Info
	if dir, ours := strings.CutPrefix(path, p.Module+"/"); ours {
		info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
		}
		if files, err = p.parse(filepath.Join(p.Root, dir)); err == nil {
			pkg, err = (&types.Config{Importer: p, Sizes: p.sizes()}).Check(path, fset, files, info)
		}
	} else {
		outsideLock.Lock()
		pkg, err = outside(p.Target.Arch).Import(path)
		outsideLock.Unlock()
	}
	if err != nil {
		return nil, err
	}
	p.packages[path] = pkg
	p.ssa.CreatePackage(pkg, files, info, true)
	return pkg, nil
}

func (s Source) sizes() types.Sizes { return types.SizesFor("gc", s.Target.Arch) }

func (s Source) parse(dir string) (files []*ast.File, err error) {
	found, err := s.Target.context().ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	for _, name := range found.GoFiles {
		name = filepath.Join(dir, name)
		var text any // nil reads the file
		if s.Overlay[name] != nil {
			text = s.Overlay[name]
		}
		file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if s.Opaque != nil && s.Opaque(name) {
			dropBodies(file)
		}
		files = append(files, file)
	}
	return files, nil
}

// dropBodies also drops the imports, which only the bodies may use.
func dropBodies(file *ast.File) {
	var kept []ast.Decl
	for _, d := range file.Decls {
		if fn, ok := d.(*ast.FuncDecl); ok {
			fn.Body = nil
		} else if d.(*ast.GenDecl).Tok == token.IMPORT {
			continue
		}
		kept = append(kept, d)
	}
	file.Decls, file.Imports = kept, nil
}

// outside imports the declarations of other modules for an architecture.
type outside string

var (
	outsideLock     sync.Mutex
	outsidePackages = map[[2]string]*types.Package{}
)

func (arch outside) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	key, s := [2]string{string(arch), path}, Source{Target: Target{Arch: string(arch)}}
	if pkg := outsidePackages[key]; pkg != nil {
		return pkg, nil
	}
	found, err := build.Import(path, "", build.FindOnly)
	if err != nil {
		return nil, err
	}
	files, err := s.parse(found.Dir)
	if err != nil {
		return nil, err
	}
	pkg, err := (&types.Config{Importer: arch, Sizes: s.sizes(), IgnoreFuncBodies: true}).Check(path, fset, files, nil)
	if err == nil {
		outsidePackages[key] = pkg
	}
	return pkg, err
}

// Package returns the package in a directory of the module, or nil if it was not loaded.
func (p *Program) Package(dir string) *ssa.Package {
	return p.ssa.ImportedPackage(p.Module + "/" + dir)
}

// Functions returns the functions and methods that a package declares, by names
// such as "f" and "T.m".
func (p *Program) Functions(dir string) map[string]*ssa.Function {
	found := map[string]*ssa.Function{}
	if p.Package(dir) == nil {
		return nil
	}
	for name, member := range p.Package(dir).Members {
		if fn, ok := member.(*ssa.Function); ok {
			found[name] = fn
		} else if named, ok := member.Type().(*types.Named); ok && member.Token() == token.TYPE {
			for method := range named.Methods() {
				found[name+"."+method.Name()] = p.ssa.FuncValue(method)
			}
		}
	}
	return found
}

// File returns the name of the file that declares fn.
func File(fn *ssa.Function) string { return fset.PositionFor(fn.Pos(), false).Filename }

func position(pos token.Pos) string {
	p := fset.PositionFor(pos, false)
	return fmt.Sprintf("%s:%d", p.Filename, p.Line)
}
