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

// curveGoals returns the goals of the curves' limb files.
func curveGoals(root string) (all, failures []goal) {
	for _, dir := range slices.Sorted(maps.Keys(spec.Curves)) {
		files := spec.Curves[dir].LimbFiles
		for _, file := range slices.Sorted(maps.Keys(files)) {
			found, faults := limbGoals(root, path.Join(dir, file), files[file])
			all, failures = append(all, found...), append(failures, faults...)
		}
	}
	return all, failures
}

// limbGoals returns a goal for each function of a Go file, and a failure if it
// cannot be read or lacks one that is claimed.
func limbGoals(root, file string, claims map[string]spec.LimbClaim) (all, failures []goal) {
	fns, err := loadLimbFile(root, file, claims)
	if err != nil {
		failures = append(failures, failed(file, err))
	}
	for _, fn := range fns {
		all = append(all, goal{file + ":" + fn.Name, func() error { return proveAmong(claims, fn) }})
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
