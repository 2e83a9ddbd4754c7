package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const modulePath = "github.com/ctcrypto/ctcrypto"

var mathBits = sync.OnceValues(func() (*types.Package, error) {
	return importer.ForCompiler(token.NewFileSet(), "source", nil).Import("math/bits")
})

// A goPackage is a file that type-checks.
type goPackage struct {
	*types.Package
	fset   *token.FileSet
	info   *types.Info
	bodies map[*types.Func]*ast.FuncDecl // of its functions, without methods
}

// limbFunctions returns the functions of a file, which must compile alone, so
// that no other file can change what it means.
func limbFunctions(fset *token.FileSet, file *ast.File) (fns []*sym.Function, err error) {
	p, err := typeCheck(fset, file)
	if err != nil {
		return nil, err
	}
	for _, decl := range functions(file) {
		fn, err := p.function(decl)
		if err != nil {
			return nil, err
		}
		if decl.Body == nil {
			return nil, fmt.Errorf("%s: %s has no body", fn.Pos, fn.Name)
		}
		fn.Run = func(m *sym.Machine) { p.run(m, decl) }
		fns = append(fns, fn)
	}
	return fns, nil
}

// onlyBits is a [types.Importer] for the one import that limb code has.
type onlyBits struct{}

func (onlyBits) Import(name string) (*types.Package, error) {
	if name != "math/bits" {
		return nil, fmt.Errorf("not understood: import of %s", name)
	}
	return mathBits()
}

func typeCheck(fset *token.FileSet, file *ast.File) (*goPackage, error) {
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	pkg, err := (&types.Config{Importer: onlyBits{}}).Check(modulePath, fset, []*ast.File{file}, info)
	if err != nil {
		return nil, err
	}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if _, isVar := obj.(*types.Var); isVar || types.Universe.Lookup(name) != nil {
			return nil, fmt.Errorf("%s: not understood: %s is a variable or hides a predeclared name", fset.Position(obj.Pos()), name)
		}
	}
	for id := range info.Uses {
		if id.Name == "uint" || id.Name == "uintptr" || id.Name == "UintSize" {
			return nil, fmt.Errorf("%s: not understood: %s depends on the target", fset.Position(id.Pos()), id.Name)
		}
	}
	bodies := map[*types.Func]*ast.FuncDecl{}
	for _, decl := range functions(file) {
		if decl.Body != nil && decl.Recv == nil {
			bodies[info.Defs[decl.Name].(*types.Func)] = decl
		}
	}
	return &goPackage{pkg, fset, info, bodies}, nil
}

func functions(files ...*ast.File) (decls []*ast.FuncDecl) {
	for _, file := range files {
		for _, d := range file.Decls {
			if d, ok := d.(*ast.FuncDecl); ok {
				decls = append(decls, d)
			}
		}
	}
	return decls
}

func (p *goPackage) pos(n ast.Node) string {
	pos := p.fset.PositionFor(n.Pos(), false)
	return fmt.Sprintf("%s:%d", pos.Filename, pos.Line)
}

func (p *goPackage) paramsOf(decl *ast.FuncDecl) []*types.Var {
	return slices.Collect(p.info.Defs[decl.Name].(*types.Func).Signature().Params().Variables())
}

// callee returns the function that call names, or nil.
func (p *goPackage) callee(call *ast.CallExpr) *types.Func {
	id, _ := call.Fun.(*ast.Ident)
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
		id = sel.Sel
	}
	fn, _ := p.info.Uses[id].(*types.Func)
	return fn
}

// function describes decl's signature. A single word counts as one limb.
func (p *goPackage) function(decl *ast.FuncDecl) (*sym.Function, error) {
	fn := &sym.Function{Name: decl.Name.Name, Pos: p.pos(decl)}
	if decl.Recv != nil || decl.Type.TypeParams != nil || decl.Type.Results != nil {
		return nil, fmt.Errorf("%s: not understood: the signature of %s", fn.Pos, fn.Name)
	}
	for _, v := range p.paramsOf(decl) {
		param := sym.Param{Name: v.Name(), Len: 1}
		t := v.Type()
		ptr, isPointer := t.(*types.Pointer)
		if isPointer {
			t = ptr.Elem()
		}
		if named, ok := types.Unalias(t).(*types.Named); ok {
			param.Type = named.Obj().Name()
		}
		if array, ok := t.Underlying().(*types.Array); ok && isPointer {
			param.Len, t = int(array.Len()), array.Elem()
		}
		if param.Width = wordWidth(t); param.Width == 0 {
			return nil, fmt.Errorf("%s: not understood: parameter %s of %s", fn.Pos, v.Name(), fn.Name)
		}
		fn.Params = append(fn.Params, param)
	}
	return fn, nil
}
