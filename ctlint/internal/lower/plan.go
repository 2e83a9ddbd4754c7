package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
)

// A plan says which expressions to wrap in which markers.
type plan struct {
	info    *types.Info
	marks   *directive.Index
	covered map[ast.Stmt]token.Pos // by the //ct:declassify at that position

	wraps  map[ast.Expr][]Marker // innermost first
	expand map[ast.Stmt]expansion
	dirty  map[ast.Node]bool // nodes to copy, because something below them changes
	count  int               // an upper bound on the number of markers
}

// An expansion spells out the operands of "x op= y" or of a bare return, so
// that there is an expression to wrap.
type expansion struct {
	marker  Marker
	results *ast.FieldList
}

func newPlan(pass *analysis.Pass, marks *directive.Index) *plan {
	p := &plan{
		info: pass.TypesInfo, marks: marks, covered: map[ast.Stmt]token.Pos{},
		wraps: map[ast.Expr][]Marker{}, expand: map[ast.Stmt]expansion{}, dirty: map[ast.Node]bool{},
	}
	for _, d := range marks.Declassify {
		if d.Stmt != nil {
			p.covered[d.Stmt] = d.Pos
		}
	}
	return p
}

func (p *plan) file(file *ast.File) {
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		stmt, _ := n.(ast.Stmt)
		if pos, ok := p.covered[stmt]; ok {
			p.declassify(stmt, stack, Marker{Kind: Declassify, Pos: pos})
		}
		p.branches(n)
		p.variables(n)
		e, _ := n.(ast.Expr)
		if _, expands := p.expand[stmt]; expands || p.wraps[e] != nil {
			p.dirty[n] = true
			for i := len(stack) - 1; i >= 0 && !p.dirty[stack[i]]; i-- {
				p.dirty[stack[i]] = true
			}
		}
		return true
	})
}

func (p *plan) wrap(e ast.Expr, m Marker) {
	tv := p.info.Types[e]
	if tv.Type == nil || tv.Value != nil && m.Kind != Variable || tv.IsNil() {
		return
	}
	for _, old := range p.wraps[e] {
		if old.Kind == m.Kind && old.Var == m.Var {
			return
		}
	}
	p.wraps[e] = append(p.wraps[e], m)
	p.count++
}

// condition wraps each operand that a condition branches on.
func (p *plan) condition(e ast.Expr, m Marker) {
	switch x := ast.Unparen(e).(type) {
	case nil:
		return
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			p.condition(x.X, m)
			return
		}
	case *ast.BinaryExpr:
		if x.Op == token.LAND || x.Op == token.LOR {
			p.condition(x.X, m)
			p.condition(x.Y, m)
			return
		}
	}
	m.Pos = cmp.Or(m.Pos, e.Pos())
	p.wrap(e, m)
}

// cases wraps all that a switch tests.
func (p *plan) cases(s *ast.SwitchStmt, m Marker) {
	if s.Tag != nil {
		p.wrap(s.Tag, m)
	}
	for _, clause := range s.Body.List {
		for _, e := range clause.(*ast.CaseClause).List {
			p.condition(e, m)
			p.wrap(e, m)
		}
	}
}

func (p *plan) branches(n ast.Node) {
	switch n := n.(type) {
	case *ast.IfStmt:
		p.condition(n.Cond, Marker{})
	case *ast.ForStmt:
		p.condition(n.Cond, Marker{})
	case *ast.SwitchStmt:
		p.cases(n, Marker{Pos: n.Pos()})
	case *ast.RangeStmt:
		if _, ok := p.info.TypeOf(n.X).Underlying().(*types.Basic); ok {
			p.wrap(n.X, Marker{Pos: n.X.Pos()})
		}
	case *ast.BinaryExpr:
		if n.Op == token.LAND || n.Op == token.LOR {
			p.condition(n.X, Marker{})
		}
	}
}

func (p *plan) declassify(stmt ast.Stmt, stack []ast.Node, m Marker) {
	switch s := stmt.(type) {
	case *ast.IfStmt:
		p.condition(s.Cond, m)
	case *ast.SwitchStmt:
		p.cases(s, m)
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			p.values(s.Rhs, m)
		} else {
			p.expand[s] = expansion{marker: m}
			p.count++
		}
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				p.values(spec.Values, m)
			}
		}
	case *ast.ReturnStmt:
		p.values(s.Results, m)
		if results := enclosingResults(stack); len(s.Results) == 0 && results != nil {
			p.expand[s] = expansion{m, results}
			p.count += results.NumFields()
		}
	}
}

// values wraps the right-hand sides of an assignment or a return.
func (p *plan) values(list []ast.Expr, m Marker) {
	for _, e := range list {
		_, tuple := p.info.TypeOf(e).(*types.Tuple)
		// The forms that yield "value, ok" cannot be arguments, so the marker
		// goes on the container.
		switch x := ast.Unparen(e).(type) {
		case *ast.IndexExpr:
			if tuple {
				e = x.X
			}
		case *ast.TypeAssertExpr:
			e = x.X
		case *ast.UnaryExpr:
			if x.Op == token.ARROW {
				e = x.X
			}
		}
		p.wrap(e, m)
	}
}

func enclosingResults(stack []ast.Node) *ast.FieldList {
	for i := len(stack) - 1; i >= 0; i-- {
		switch fn := stack[i].(type) {
		case *ast.FuncLit:
			return fn.Type.Results
		case *ast.FuncDecl:
			return fn.Type.Results
		}
	}
	return nil
}

// variables wraps what is assigned to a local variable that has a mark. SSA
// may keep such a variable in registers, where nothing else would name it.
func (p *plan) variables(n ast.Node) {
	assign := func(lhs ast.Expr, i int, rhs []ast.Expr) {
		if id, ok := lhs.(*ast.Ident); ok {
			if v, ok := p.info.ObjectOf(id).(*types.Var); ok && p.marks.Local(v.Pos()) == v {
				at := min(i, len(rhs)-1) // one call may give all the values
				p.values(rhs[at:at+1], Marker{Kind: Variable, Pos: id.Pos(), Var: v, Index: i - at})
			}
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs {
			assign(lhs, i, n.Rhs)
		}
	case *ast.ValueSpec:
		for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
			assign(n.Names[i], i, n.Values)
		}
	}
}
