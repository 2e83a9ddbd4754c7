package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// declare runs s if it has the form "var t word" or "var t [n]word".
func (g *goRun) declare(s ast.Stmt) bool {
	d, ok := s.(*ast.DeclStmt)
	if !ok || len(d.Decl.(*ast.GenDecl).Specs) != 1 {
		return false
	}
	v, ok := d.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
	if !ok || len(v.Names) != 1 || len(v.Values) != 0 {
		return false
	}
	if wordWidth(g.pkg.info.TypeOf(v.Type)) != 0 {
		g.locals[g.pkg.info.ObjectOf(v.Names[0])] = g.Uint(0)
		return true
	}
	array, ok := g.pkg.info.TypeOf(v.Type).(*types.Array)
	if !ok || wordWidth(array.Elem()) == 0 || array.Len() > 1024 {
		return false
	}
	g.arrays[g.pkg.info.ObjectOf(v.Names[0])] = slices.Repeat([]*sym.Value{g.Uint(0)}, int(array.Len()))
	return true
}

// call runs s if it has the form "f(&t, words...)", where t is a local word and
// f is in the same file. That function may set t but not read it, and calls no other.
func (g *goRun) call(s ast.Stmt) bool {
	e, ok := s.(*ast.ExprStmt)
	if !ok || g.result != nil {
		return false
	}
	call, ok := e.X.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return false
	}
	decl := g.pkg.bodies[g.pkg.callee(call)]
	address, ok := call.Args[0].(*ast.UnaryExpr)
	if decl == nil || !ok || address.Op != token.AND || g.pkg.callee(call).Signature().Variadic() {
		return false
	}
	id, _ := address.X.(*ast.Ident)
	t, params := g.pkg.info.Uses[id], g.pkg.paramsOf(decl)
	if g.locals[t] == nil {
		return false
	}
	callee := &goRun{g.Machine, g.pkg, nil, map[types.Object]*sym.Value{params[0]: g.locals[t]}, map[types.Object][]*sym.Value{}, params[0]}
	for i, arg := range call.Args[1:] {
		callee.locals[params[1+i]] = g.eval(arg)
	}
	for _, s := range decl.Body.List {
		callee.statement(s)
	}
	g.locals[t] = callee.locals[callee.result]
	return true
}

// isResult reports whether e is the word that a callee sets.
func (g *goRun) isResult(e ast.Expr) bool {
	star, ok := e.(*ast.StarExpr)
	if !ok || g.result == nil {
		return false
	}
	id, _ := star.X.(*ast.Ident)
	return g.pkg.info.Uses[id] == g.result
}
