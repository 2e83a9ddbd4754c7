// Package program gives the library's Go for one architecture in SSA form, and
// says who can call each function.
package program

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

// A Program is the library and its commands, without tests.
type Program struct {
	*ssa.Program
	Arch      string
	Sizes     types.Sizes
	Library   map[string]*Package // by directory
	Functions []*ssa.Function     // those that have a body
	// Entries can be called from outside the module, or through an interface.
	Entries []*ssa.Function
	// Uses are the instructions that call a function or take it as a value.
	Uses map[*ssa.Function][]ssa.Instruction

	root     string
	checked  map[*packages.Package]*types.Package
	abstract map[string]bool // the methods of interfaces, by Id
}

// A Package is one of the library's.
type Package struct {
	*ssa.Package
	Info *types.Info
}

// Load reads the given directories of the module at root, as Linux builds them.
// Of any other package it reads only the declarations.
func Load(root, module, arch string, dirs []string) (*Program, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Program: ssa.NewProgram(token.NewFileSet(), ssa.InstantiateGenerics),
		Arch:    arch, Sizes: types.SizesFor("gc", arch), root: root,
		Library: map[string]*Package{}, checked: map[*packages.Package]*types.Package{},
	}
	var patterns []string
	for _, dir := range dirs {
		patterns = append(patterns, "./"+dir)
	}
	listed, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps,
		Dir:  root, Env: append(os.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOWORK=off"),
	}, patterns...)
	if err != nil {
		return nil, err
	}
	for pkg := range packages.Postorder(listed) {
		if len(pkg.GoFiles) == 0 && len(pkg.IgnoredFiles) > 0 {
			continue
		} else if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		if err := p.check(pkg, module); err != nil {
			return nil, err
		}
	}
	if len(p.Library) == 0 {
		return nil, errors.New("no package of the library was found")
	}
	p.Build()
	p.index()
	return p, nil
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (p *Program) check(pkg *packages.Package, module string) error {
	if pkg.PkgPath == "unsafe" {
		p.checked[pkg] = types.Unsafe
		p.CreatePackage(types.Unsafe, nil, nil, true)
		return nil
	}
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(p.Fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	dir, ours := strings.CutPrefix(pkg.PkgPath+"/", module+"/")
	var info *types.Info
	if ours {
		info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
		}
	}
	config := types.Config{Sizes: p.Sizes, IgnoreFuncBodies: !ours, Importer: importer(func(path string) (*types.Package, error) {
		if imported := p.checked[pkg.Imports[path]]; imported != nil {
			return imported, nil
		}
		return nil, fmt.Errorf("%s is not built", path)
	})}
	checked, err := config.Check(pkg.PkgPath, p.Fset, files, info)
	if err != nil {
		return err
	}
	if p.checked[pkg] = checked; ours {
		p.Library[filepath.ToSlash(filepath.Clean(dir))] = &Package{p.CreatePackage(checked, files, info, true), info}
	} else {
		p.CreatePackage(checked, nil, nil, true)
	}
	return nil
}

// Line says where an instruction is.
func (p *Program) Line(in ssa.Instruction) string {
	at := p.Fset.Position(in.Pos())
	if !at.IsValid() {
		return in.Parent().String()
	}
	return fmt.Sprintf("%s:%d", filepath.ToSlash(strings.TrimPrefix(at.Filename, p.root+string(filepath.Separator))), at.Line)
}
