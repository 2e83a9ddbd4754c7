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

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const curveRoot = "curves"

// curves are the packages that have fused kernels.
var curves = map[string]curve{
	curveRoot + "/internal/curve25519": curve25519(),
	curveRoot + "/internal/p224":       weierstrass("p224"),
	curveRoot + "/internal/p256":       weierstrass("p256"),
	curveRoot + "/internal/p384":       weierstrass("p384"),
	curveRoot + "/internal/p521":       weierstrass("p521"),
}

// curveGoals returns a goal for each vector kernel and limb function under curveRoot, and
// a failure for each claim that has no function and each file that cannot be read.
func curveGoals(root string) (all, failures []goal) {
	files, err := assemblyFiles(root, curveRoot, slices.Collect(maps.Keys(curves)), nil)
	if err != nil {
		return nil, []goal{failed(curveRoot, err)}
	}
	for _, dir := range slices.Sorted(maps.Keys(files)) {
		c := curves[dir]
		var required []string
		for _, s := range c.lanes {
			for _, name := range slices.Sorted(maps.Keys(s.kernels)) {
				required = append(required, amd64.qualify(name))
			}
		}
		found, err := loadKernels(filepath.Join(root, dir), files[dir], required)
		if err != nil {
			failures = append(failures, failed(dir, err))
		}
		for _, name := range slices.Sorted(maps.Keys(found)) {
			fn := found[name]
			if s, ok := c.laneSpec(fn.name); ok && fn.arch == amd64 {
				all = append(all, goal{dir + "." + name, func() error { return c.proveLanes(fn, s) }})
			} else if _, ok := c.kernels[fn.name]; !ok {
				failures = append(failures, failed(dir+"."+name, fn.unclaimed()))
			}
		}
		for _, file := range slices.Sorted(maps.Keys(c.limbFiles)) {
			name := path.Join(dir, file)
			fns, err := loadLimbFile(root, name, c.limbFiles[file])
			if err != nil {
				failures = append(failures, failed(name, err))
			}
			for _, fn := range fns {
				all = append(all, goal{name + ":" + fn.Name, func() error { return proveAmong(c.limbFiles[file], fn) }})
			}
		}
	}
	return all, failures
}

// loadKernels returns by qualified name the kernels in some assembly files of a
// package. It also fails if one of the required names is missing.
func loadKernels(dir string, files, required []string) (map[string]*fusedKernel, error) {
	declared, err := declarations(dir)
	if err != nil {
		return nil, err
	}
	found := map[string]*fusedKernel{}
	for _, file := range files {
		kernels, err := readFused(file)
		if err != nil {
			return nil, err
		}
		for _, k := range kernels {
			name := k.arch.qualify(k.name)
			if k.types = declared[name]; k.types == nil || found[name] != nil {
				return nil, fmt.Errorf("%s: %s has no Go declaration of its own", k.pos, k.name)
			}
			found[name] = k
		}
	}
	for _, name := range required {
		if found[name] == nil {
			return found, fmt.Errorf("%s is missing", name)
		}
	}
	return found, nil
}

// declarations returns the parameter types, as written, of the functions in dir
// that have no body and no result, by qualified name.
func declarations(dir string) (map[string][]string, error) {
	files, err := parsePackage(token.NewFileSet(), dir)
	if err != nil {
		return nil, err
	}
	declared := map[string][]string{}
	for name, file := range files {
		for _, decl := range functions(file) {
			if decl.Body != nil || decl.Recv != nil || decl.Type.Results != nil {
				continue
			}
			var params []string
			for _, p := range decl.Type.Params.List {
				params = append(params, slices.Repeat([]string{types.ExprString(p.Type)}, max(1, len(p.Names)))...)
			}
			if err := declare(declared, filepath.Join(dir, name), decl.Name.Name, params); err != nil {
				return nil, err
			}
		}
	}
	return declared, nil
}

// loadLimbFile returns the functions of one Go file, which must compile alone.
func loadLimbFile(root, name string, claims map[string]claim) ([]*sym.Function, error) {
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
		for _, spec := range group.Specs {
			if t, ok := spec.(*ast.TypeSpec); ok && types.Universe.Lookup(t.Name.Name) != nil {
				hidden = t.Name.Name
			}
		}
	}
	return hidden
}
