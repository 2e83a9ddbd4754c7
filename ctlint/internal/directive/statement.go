package directive

import (
	"bytes"
	"go/ast"
	"slices"
)

// statements returns, by line, the statement there that a //ct:declassify would
// cover: the first, but a call only if there is no other.
func (r *reader) statements(file *ast.File) map[int]ast.Stmt {
	byLine := map[int]ast.Stmt{}
	for n := range ast.Preorder(file) {
		stmt, _ := n.(ast.Stmt)
		switch n.(type) {
		case *ast.AssignStmt, *ast.DeclStmt, *ast.ReturnStmt, *ast.IfStmt, *ast.SwitchStmt:
		default:
			if r.callOf(stmt) == nil {
				continue
			}
		}
		line := r.place(n.Pos()).line
		if old := byLine[line]; old == nil || r.callOf(old) != nil && r.callOf(stmt) == nil {
			byLine[line] = stmt
		}
	}
	return byLine
}

// callOf returns the call that stmt makes if it keeps none of the results, or nil.
func (r *reader) callOf(stmt ast.Stmt) *ast.CallExpr {
	var e ast.Expr
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		e = s.X
	case *ast.AssignStmt:
		keeps := func(lhs ast.Expr) bool { id, ok := lhs.(*ast.Ident); return !ok || id.Name != "_" }
		if len(s.Rhs) == 1 && !slices.ContainsFunc(s.Lhs, keeps) {
			e = s.Rhs[0]
		}
	}
	call, _ := ast.Unparen(e).(*ast.CallExpr)
	return call
}

func (r *reader) declassify(c *ast.Comment, d *comment, stmt ast.Stmt) {
	if call := r.callOf(stmt); call != nil {
		r.calls[call.Lparen], stmt = c.Pos(), nil
	}
	r.Declassify = append(r.Declassify, Declassification{c.Pos(), stmt, d.reason})
}

// coveredLine returns the comment's own line if it follows code, or else the next
// that is not a directive.
func (r *reader) coveredLine(c *ast.Comment) int {
	at := r.pass.Fset.PositionFor(c.Pos(), false)
	text, err := r.pass.ReadFile(at.Filename)
	if err != nil || at.Offset > len(text) {
		return at.Line
	}
	for line := range bytes.Lines(text[at.Offset-at.Column+1:]) {
		if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("//ct:")) {
			break
		}
		at.Line++
	}
	return at.Line
}
