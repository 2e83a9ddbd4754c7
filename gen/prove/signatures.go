package main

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

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
)

// signatures is a [types.Importer] of the checkout's packages as they are built for an
// architecture. It reads no bodies and no other module, so a type that needs them is invalid.
type signatures struct {
	root, arch string
	packages   map[string]*types.Package
}

func (d signatures) Import(name string) (*types.Package, error) {
	dir, ok := strings.CutPrefix(name, modulePath+"/")
	if !ok {
		return nil, fmt.Errorf("%s is not in the checkout", name)
	} else if d.packages[name] != nil {
		return d.packages[name], nil
	}
	context := build.Default
	context.GOOS, context.GOARCH = "linux", d.arch
	listed, err := context.ImportDir(filepath.Join(d.root, dir), 0)
	if err != nil {
		return nil, err
	}
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(fset, filepath.Join(listed.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: d, IgnoreFuncBodies: true, Error: func(error) {}}
	d.packages[name], _ = config.Check(name, fset, files, nil)
	return d.packages[name], nil
}

// params lays out a function's parameters and results as assembly sees them.
func (d signatures) params(dir, name string) (params []machine.Param, err error) {
	pkg, err := d.Import(modulePath + "/" + dir)
	if err != nil {
		return nil, err
	}
	fn, ok := pkg.Scope().Lookup(name).(*types.Func)
	if !ok {
		return nil, fmt.Errorf("%s has no Go declaration", name)
	}
	sizes := types.SizesFor("gc", d.arch)
	var offset int64
	word := sizes.Sizeof(types.Typ[types.Uintptr])
	for i, list := range []*types.Tuple{fn.Signature().Params(), fn.Signature().Results()} {
		vars := slices.Collect(list.Variables())
		offsets, start := sizes.Offsetsof(vars), (offset+word-1)&^(word-1)
		for j, v := range vars {
			kind, elem := []machine.Kind{machine.Word, machine.Result}[i], v.Type()
			if t, ok := elem.(*types.Pointer); ok && i == 0 {
				kind, elem = machine.Pointer, t.Elem()
			} else if t, ok := elem.(*types.Slice); ok && i == 0 {
				kind, elem = machine.Slice, t.Elem()
			}
			size := sizes.Sizeof(elem)
			if !onlyNumbers(elem) || size > 8 && kind != machine.Pointer && kind != machine.Slice {
				return nil, fmt.Errorf("not understood: the type of %s in %s", v.Name(), name)
			} else if size > 0 {
				basic, _ := elem.Underlying().(*types.Basic)
				params = append(params, machine.Param{
					Name: v.Name(), Kind: kind, Offset: int(start + offsets[j]), Size: int(size), Align: int(sizes.Alignof(elem)),
					Signed: basic != nil && basic.Info()&types.IsUnsigned == 0,
				})
			}
			offset = start + offsets[j] + sizes.Sizeof(v.Type())
		}
	}
	return params, nil
}

// onlyNumbers reports whether t holds no pointer, which a write could break.
func onlyNumbers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsInteger|types.IsBoolean) != 0
	case *types.Array:
		return t.Len() >= 0 && onlyNumbers(t.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !onlyNumbers(f.Type()) })
	}
	return false
}
