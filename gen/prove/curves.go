package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// curveGoals returns a goal for each limb function of the curves, and a failure for
// each file that cannot be read or lacks one.
func curveGoals(root string) (all, failures []goal) {
	for _, dir := range slices.Sorted(maps.Keys(spec.Curves)) {
		c := spec.Curves[dir]
		for _, file := range slices.Sorted(maps.Keys(c.LimbFiles)) {
			name := path.Join(dir, file)
			fns, err := loadLimbFile(root, name, c.LimbFiles[file])
			if err != nil {
				failures = append(failures, failed(name, err))
			}
			for _, fn := range fns {
				all = append(all, goal{name + ":" + fn.Name, func() error { return proveAmong(c.LimbFiles[file], fn) }})
			}
		}
	}
	return all, failures
}

// loadLimbFile returns the functions of one Go file, which must compile alone.
func loadLimbFile(root, name string, claims map[string]spec.LimbClaim) ([]*sym.Function, error) {
	fset := token.NewFileSet()
	files, err := parsePackage(fset, filepath.Join(root, path.Dir(name)))
	if err != nil {
		return nil, err
	}
	var fns []*sym.Function
	if file := files[path.Base(name)]; file != nil {
		fns, err = limbFunctions(fset, file)
	}
	if err != nil {
		return nil, err
	}
	return fns, present(slices.Sorted(maps.Keys(claims)), fns)
}

// parsePackage returns the Go files of dir by name, without its tests. It fails
// if one of them changes what a predeclared type means.
func parsePackage(fset *token.FileSet, dir string) (map[string]*ast.File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string]*ast.File{}
	for _, e := range entries {
		name := filepath.Join(dir, e.Name())
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if hidden := hiddenName(file); hidden != "" {
			return nil, fmt.Errorf("%s: not understood: %s hides a predeclared name", name, hidden)
		}
		files[e.Name()] = file
	}
	return files, nil
}

// hiddenName returns a predeclared name that a file gives to a type of its package.
func hiddenName(file *ast.File) (hidden string) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, s := range group.Specs {
			if t, ok := s.(*ast.TypeSpec); ok && types.Universe.Lookup(t.Name.Name) != nil {
				hidden = t.Name.Name
			}
		}
	}
	return hidden
}

// present fails unless fns has a function of each name.
func present(names []string, fns []*sym.Function) error {
	for _, name := range names {
		if !slices.ContainsFunc(fns, func(fn *sym.Function) bool { return fn.Name == name }) {
			return fmt.Errorf("%s is missing", name)
		}
	}
	return nil
}
