package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const fieldRoot = "field"

// limbFiles are the proved Go of each field, with their word sizes.
var limbFiles = map[string]int{"limbs_32bit.go": 32, "limbs_64bit.go": 64}

// knownFiles returns all that may be under fieldRoot, tests aside. What is neither
// a limb file nor a field's assembly is only tested: the methods of an Element,
// and inversion and byte strings, which loop.
func knownFiles() map[string]bool {
	known := map[string]bool{}
	add := func(dir string, files ...string) {
		for _, file := range files {
			known[path.Join(fieldRoot, dir, file)] = true
		}
	}
	kernels := []string{"kernels_amd64.s", "kernels_arm64.s", "kernels_asm.go", "kernels_noasm.go"}
	for name, f := range fields {
		add(name, "element.go", "constants_32bit.go", "constants_64bit.go", "limbs_32bit.go", "limbs_64bit.go")
		if f.kernelClaims() != nil {
			add(name, kernels...)
		}
	}
	add("internal/inverse", append(kernels, "inverse.go")...)
	add("internal/octets", "octets.go")
	add("internal/fieldtest", "doc.go")
	return known
}

// fieldGoals returns a goal for each limb function and kernel of each field, and a
// failure for each claim that has no function and each file that is not known.
func fieldGoals(root string) (all, failures []goal) {
	known := knownFiles()
	err := fs.WalkDir(os.DirFS(root), fieldRoot, func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && !known[name] && !strings.HasSuffix(name, "_test.go") {
			failures = append(failures, failed(name, fmt.Errorf("no claim: the specification does not know this file")))
		}
		return err
	})
	if err != nil {
		return nil, []goal{failed(root, fmt.Errorf("not the top of a checkout: %w", err))}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		f, dir := fields[name], path.Join(fieldRoot, name)
		add := func(source, separator string, claims map[string]claim, fns []*sym.Function, err error) {
			if err != nil {
				failures = append(failures, failed(source, err))
			}
			for _, fn := range fns {
				all = append(all, goal{source + separator + fn.Name, func() error { return proveAmong(claims, fn) }})
			}
		}
		for _, file := range slices.Sorted(maps.Keys(limbFiles)) {
			source, claims := path.Join(dir, file), f.limbClaims(limbFiles[file])
			fns, err := loadLimbFile(root, source, claims)
			add(source, ":", claims, fns, err)
		}
		fns, err := f.loadKernels(filepath.Join(root, dir))
		add(dir, ".", f.kernelClaims(), fns, err)
	}
	return all, failures
}

// loadKernels returns the assembly of the field's package in dir. It fails if a
// Go function outside the limb files could stand in for one that is proved.
func (f field) loadKernels(dir string) (fns []*sym.Function, err error) {
	fset := token.NewFileSet()
	files, err := parsePackage(fset, dir)
	if err != nil {
		return nil, err
	}
	proved := f.limbClaims(64)
	maps.Copy(proved, f.kernelClaims())
	declared := map[string][]sym.Param{}
	for name, file := range files {
		for _, decl := range functions(file) {
			function := decl.Name.Name
			if limbFiles[name] != 0 || decl.Recv != nil {
				continue
			} else if decl.Body != nil {
				if _, ok := proved[function]; ok || types.Universe.Lookup(function) != nil {
					return nil, fmt.Errorf("%s: not understood: a second %s", name, function)
				}
				continue
			}
			// Checked alone, a declaration can use only predeclared types.
			p, err := typeCheck(fset, &ast.File{Name: file.Name, Decls: []ast.Decl{decl}})
			if err != nil {
				return nil, err
			}
			fn, err := p.function(decl)
			if err == nil {
				err = declare(declared, name, function, fn.Params)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	for _, a := range architectures {
		if f.kernelClaims() == nil {
			break
		}
		kernels, err := readAssembly(filepath.Join(dir, "kernels_"+a.name+".s"))
		if err != nil {
			return nil, err
		}
		for _, fn := range kernels {
			fn.Name = a.qualify(fn.Name)
			if fn.Params = declared[fn.Name]; fn.Params == nil {
				return nil, fmt.Errorf("%s: %s has no Go declaration of its own", fn.Pos, fn.Name)
			}
			delete(declared, fn.Name)
			fns = append(fns, fn)
		}
	}
	for name := range declared {
		return nil, fmt.Errorf("%s is declared but has no assembly", name)
	}
	return fns, present(onEachArchitecture(slices.Sorted(maps.Keys(f.kernelClaims()))...), fns)
}
