package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

// circuitFile has the gates of the S-box, as methods of eight planes named s.
const circuitFile = "aesct/internal/fixslice/sbox.go"

// circuit runs one of those methods on s.
func (p *program) circuit(method string, s *planes) {
	file, err := parser.ParseFile(token.NewFileSet(), circuitFile, output.Read(circuitFile), 0)
	output.Check(err)
	wires := map[string]value{}
	for i := range s {
		wires[fmt.Sprintf("s[%d]", i)] = s[i]
	}
	p.call(file, method, wires)
	for i := range s {
		s[i] = wires[fmt.Sprintf("s[%d]", i)]
	}
}

func (p *program) call(file *ast.File, method string, wires map[string]value) {
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok || f.Name.Name != method {
			continue
		}
		for _, statement := range f.Body.List {
			assignment, ok := statement.(*ast.AssignStmt)
			if !ok {
				p.call(file, statement.(*ast.ExprStmt).X.(*ast.CallExpr).Fun.(*ast.SelectorExpr).Sel.Name, wires)
				continue
			}
			for i, name := range assignment.Lhs {
				wires[types.ExprString(name)] = p.gate(assignment.Rhs[i], wires)
			}
		}
	}
}

func (p *program) gate(e ast.Expr, wires map[string]value) value {
	switch gate, _ := e.(*ast.BinaryExpr); {
	case gate != nil && gate.Op == token.XOR:
		return p.xor(p.gate(gate.X, wires), p.gate(gate.Y, wires))
	case gate != nil && gate.Op == token.AND:
		return p.and(p.gate(gate.X, wires), p.gate(gate.Y, wires))
	}
	v, ok := wires[types.ExprString(e)]
	if !ok {
		panic(circuitFile + " has something that is no gate: " + types.ExprString(e))
	}
	return v
}
