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

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
)

// packageReader is a [types.Importer] of the checkout's packages as they are built for
// an architecture. It reads no bodies and no other module, so a type that needs them is invalid.
type packageReader struct {
	root string
	arch *architecture
}

func (d packageReader) Import(name string) (*types.Package, error) {
	dir, ok := strings.CutPrefix(name, modulePath+"/")
	if !ok {
		return nil, fmt.Errorf("%s is not in the checkout", name)
	}
	context := build.Default
	context.GOARCH = d.arch.name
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
	pkg, _ := config.Check(name, fset, files, nil)
	return pkg, nil
}

// frameOf lays out a function's parameters and results as assembly sees them.
func frameOf(fn *types.Func, arch *architecture) (params []rings.Param, err error) {
	sizes := types.SizesFor("gc", arch.name)
	var offset int64
	for i, list := range []*types.Tuple{fn.Signature().Params(), fn.Signature().Results()} {
		vars := slices.Collect(list.Variables())
		offsets, start := sizes.Offsetsof(vars), (offset+7)&^7
		for j, v := range vars {
			kind, elem := []rings.Kind{rings.Word, rings.Result}[i], v.Type()
			if t, ok := elem.(*types.Pointer); ok && i == 0 {
				kind, elem = rings.Pointer, t.Elem()
			} else if t, ok := elem.(*types.Slice); ok && i == 0 {
				kind, elem = rings.Slice, t.Elem()
			}
			word := elem.Underlying()
			if array, ok := word.(*types.Array); ok && (kind == rings.Pointer || kind == rings.Slice) {
				word = array.Elem()
			}
			if basic, ok := word.(*types.Basic); !ok || basic.Info()&types.IsInteger == 0 || sizes.Sizeof(elem) <= 0 {
				return nil, fmt.Errorf("not understood: the type of %s in %s", v.Name(), fn.Name())
			}
			params = append(params, rings.Param{Name: v.Name(), Kind: kind, Offset: start + offsets[j], Size: int(sizes.Sizeof(elem))})
			offset = start + offsets[j] + sizes.Sizeof(v.Type())
		}
	}
	return params, nil
}
