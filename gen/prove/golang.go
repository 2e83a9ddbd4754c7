package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A goRun is one run of a Go function. It understands assignments of unsigned
// expressions, the carry and multiply functions of math/bits, and calls that set
// one word. It fails on anything else. Widths and constants come from the type
// checker.
type goRun struct {
	*sym.Machine
	pkg    *goPackage
	params []*types.Var
	locals map[types.Object]*sym.Value
	arrays map[types.Object][]*sym.Value // declared in the function
	result *types.Var                    // in a callee, the pointer to the word that it sets
}

func (p *goPackage) run(m *sym.Machine, decl *ast.FuncDecl) {
	g := &goRun{m, p, p.paramsOf(decl), map[types.Object]*sym.Value{}, map[types.Object][]*sym.Value{}, nil}
	for i, v := range g.params {
		if wordWidth(v.Type()) != 0 {
			g.locals[v] = m.Load(i, 0)
		}
	}
	for _, s := range decl.Body.List {
		m.At(p.pos(s))
		g.statement(s)
	}
}

// wordWidth returns the bits in t, or 0 unless it is a sized unsigned integer.
func wordWidth(t types.Type) int {
	if t == nil {
		return 0
	}
	if b, ok := t.Underlying().(*types.Basic); ok {
		switch b.Kind() {
		case types.Uint8:
			return 8
		case types.Uint16:
			return 16
		case types.Uint32:
			return 32
		case types.Uint64:
			return 64
		}
	}
	return 0
}

func (g *goRun) refuse(e ast.Expr) { g.Fail("not understood: %s", types.ExprString(e)) }

func (g *goRun) statement(s ast.Stmt) {
	if g.declare(s) || g.call(s) {
		return
	}
	a, ok := s.(*ast.AssignStmt)
	if !ok || a.Tok != token.DEFINE && a.Tok != token.ASSIGN {
		g.Fail("not understood: a statement other than a plain assignment")
	}
	var values []*sym.Value
	if len(a.Lhs) != len(a.Rhs) {
		values = g.bitsCall(a.Rhs[0])
	} else {
		for _, e := range a.Rhs {
			values = append(values, g.eval(e))
		}
	}
	for i, e := range a.Lhs {
		if word := g.arrayWord(e); word != nil {
			*word = values[i]
		} else if g.isResult(e) {
			g.locals[g.result] = values[i]
		} else if id, ok := e.(*ast.Ident); !ok {
			param, limb := g.address(e)
			g.Store(param, limb, values[i])
		} else if id.Name != "_" {
			g.locals[g.pkg.info.ObjectOf(id)] = values[i]
		}
	}
}

// arrayWord resolves t[i], where t is a local array, and otherwise returns nil.
func (g *goRun) arrayWord(e ast.Expr) **sym.Value {
	if e, ok := e.(*ast.IndexExpr); ok {
		if id, ok := e.X.(*ast.Ident); ok && g.arrays[g.pkg.info.Uses[id]] != nil {
			return &g.arrays[g.pkg.info.Uses[id]][g.count(e.Index)]
		}
	}
	return nil
}

// address resolves a[i] or *a, where a is a parameter.
func (g *goRun) address(e ast.Expr) (param, limb int) {
	var base ast.Expr
	switch e := e.(type) {
	case *ast.IndexExpr:
		base, limb = e.X, g.count(e.Index)
	case *ast.StarExpr:
		base = e.X
	}
	id, _ := base.(*ast.Ident)
	v, _ := g.pkg.info.Uses[id].(*types.Var)
	if param = slices.Index(g.params, v); param < 0 || wordWidth(g.pkg.info.TypeOf(e)) == 0 {
		g.refuse(e)
	}
	return param, limb
}

// count evaluates an index or a shift count.
func (g *goRun) count(e ast.Expr) int {
	if c := g.pkg.info.Types[e].Value; c != nil {
		if n, ok := constant.Uint64Val(constant.ToInt(c)); ok && n < 1024 {
			return int(n)
		}
	}
	g.refuse(e)
	return 0
}

func (g *goRun) bitsCall(e ast.Expr) []*sym.Value {
	call, ok := e.(*ast.CallExpr)
	if !ok || g.pkg.callee(call) == nil {
		g.refuse(e)
	}
	var in []*sym.Value
	for _, arg := range call.Args {
		in = append(in, g.eval(arg))
	}
	for _, w := range []int{32, 64} {
		var x, y *sym.Value
		switch g.pkg.callee(call).FullName() {
		case fmt.Sprint("math/bits.Add", w):
			x, y = g.AddCarry(in[0], in[1], in[2], w)
		case fmt.Sprint("math/bits.Sub", w):
			x, y = g.SubBorrow(in[0], in[1], in[2], w)
		case fmt.Sprint("math/bits.Mul", w):
			x, y = g.MulWide(in[0], in[1], w)
		default:
			continue
		}
		return []*sym.Value{x, y}
	}
	g.refuse(e)
	return nil
}

// eval returns the value of e, which is always within the range of its type.
func (g *goRun) eval(e ast.Expr) *sym.Value {
	w := wordWidth(g.pkg.info.TypeOf(e))
	if w == 0 {
		g.Fail("not understood: %s is not a sized unsigned integer", types.ExprString(e))
	}
	if c := g.pkg.info.Types[e].Value; c != nil {
		n, ok := constant.Uint64Val(constant.ToInt(c))
		if !ok {
			g.refuse(e)
		}
		return g.Uint(n)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return g.eval(e.X)
	case *ast.Ident:
		if v := g.locals[g.pkg.info.Uses[e]]; v != nil {
			return v
		}
	case *ast.IndexExpr:
		if word := g.arrayWord(e); word != nil {
			return *word
		}
		return g.Load(g.address(e))
	case *ast.CallExpr:
		if g.pkg.info.Types[e.Fun].IsType() {
			return g.Wrap(g.eval(e.Args[0]), w)
		}
	case *ast.UnaryExpr:
		switch e.Op {
		case token.XOR:
			return g.Not(g.eval(e.X), w)
		case token.SUB:
			x := g.eval(e.X)
			if g.Fits(x, 1) {
				return g.Mask(x, w)
			}
			return g.Wrap(g.Sub(g.Uint(0), x), w)
		}
	case *ast.BinaryExpr:
		return g.binary(e, w)
	}
	g.refuse(e)
	return nil
}

func (g *goRun) binary(e *ast.BinaryExpr, w int) *sym.Value {
	exact := func(v *sym.Value) *sym.Value {
		if !g.Fits(v, w) {
			g.Fail("no overflow: %s may wrap around", types.ExprString(e))
		}
		return v
	}
	x := g.eval(e.X)
	switch e.Op {
	case token.SHL:
		return g.Wrap(g.Shl(x, g.count(e.Y)), w)
	case token.SHR:
		q, _ := g.Split(x, g.count(e.Y))
		return q
	}
	y := g.eval(e.Y)
	switch e.Op {
	case token.ADD:
		return exact(g.Add(x, y))
	case token.SUB:
		return exact(g.Sub(x, y))
	case token.MUL:
		if c, ok := y.Constant(); ok && c.Cmp(spec.Ones(w)) == 0 && x.IsBit() {
			return g.Mask(x, w)
		}
		// The Montgomery factor is a product with a constant that is meant
		// to wrap. As with shifts, the congruence accounts for the lost bits.
		if g.pkg.info.Types[e.X].Value != nil || g.pkg.info.Types[e.Y].Value != nil {
			return g.Wrap(g.Mul(x, y), w)
		}
		return exact(g.Mul(x, y))
	case token.AND:
		return g.And(x, y)
	case token.AND_NOT:
		return g.And(x, g.Not(y, w))
	case token.OR:
		return g.Or(x, y)
	case token.XOR:
		return g.Xor(x, y)
	}
	g.refuse(e)
	return nil
}
