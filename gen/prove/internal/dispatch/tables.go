// Package dispatch finds the functions that the library can call on a processor
// that lacks an extension.
//
// There, a primitive's Select returns any kernel whose entry in internal/backend does
// not need the extension. The package follows those sets of kernels from every entry
// point, through arguments, results and fields, and takes each branch that they allow.
package dispatch

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"math/bits"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
)

// An entry is a kernel of a primitive, and the bits of cpu.Features that it needs.
type entry struct{ kernel, needs uint64 }

// A Library is a program with the tables of its package backend.
type Library struct {
	*program.Program
	backend    *program.Package
	primitives map[ssa.Value]int // from each variable to its place in entries
	entries    [][]entry
	steps      map[*ssa.BasicBlock][]ssa.Instruction
	escaped    map[field]bool
}

// Read finds the primitives, from the variables that package backend sets by define.
func Read(p *program.Program) (*Library, error) {
	l := &Library{Program: p, backend: p.Library["internal/backend"], primitives: map[ssa.Value]int{}}
	if l.backend == nil || p.Library["internal/cpu"] == nil {
		return nil, errors.New("internal/backend or internal/cpu is missing")
	}
	for _, init := range l.backend.Info.InitOrder {
		if call, ok := init.Rhs.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "define" {
			entries, err := l.evaluate(call.Args[1])
			if err != nil {
				return nil, err
			}
			l.primitives[l.backend.Var(init.Lhs[0].Name())] = len(l.entries)
			l.entries = append(l.entries, append(entries, entry{})) // and the reference
		}
	}
	return l, l.prepare()
}

// evaluate returns the value of an Entry or a list of them.
func (l *Library) evaluate(e ast.Expr) ([]entry, error) {
	info := l.backend.Info
	var parts []ast.Expr
	switch e := e.(type) {
	case *ast.Ident:
		for _, init := range info.InitOrder {
			if init.Lhs[0] == info.Uses[e] {
				parts = []ast.Expr{init.Rhs}
			}
		}
	case *ast.CallExpr:
		if name := types.ExprString(e.Fun); name == "append" {
			parts = e.Args
		} else if fn := l.backend.Func(name); fn != nil && len(e.Args) == 0 {
			if only, ok := fn.Syntax().(*ast.FuncDecl).Body.List[0].(*ast.ReturnStmt); ok {
				parts = only.Results
			}
		}
	case *ast.CompositeLit:
		if _, list := info.TypeOf(e).Underlying().(*types.Slice); list {
			parts = e.Elts
		} else if len(e.Elts) >= 2 {
			if kernel, needs := info.Types[e.Elts[0]].Value, info.Types[e.Elts[1]].Value; kernel != nil && needs != nil {
				return []entry{{number(kernel), number(needs)}}, nil
			}
		}
	}
	if parts == nil {
		return nil, fmt.Errorf("%v: not understood as entries: %s", l.Fset.Position(e.Pos()), types.ExprString(e))
	}
	var all []entry
	for _, part := range parts {
		entries, err := l.evaluate(part)
		if err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	return all, nil
}

func number(v constant.Value) uint64 {
	n, _ := constant.Uint64Val(constant.ToInt(v))
	return n
}

// bit returns an extension's own bit, which is above those of all that it builds on.
// No entry can ask for one that package cpu does not know.
func (l *Library) bit(extension string) uint64 {
	if c := l.Library["internal/cpu"].Const(extension); c != nil {
		return 1 << (bits.Len64(number(c.Value.Value)) - 1)
	}
	return 0
}

// foreign has the features that no processor of an architecture reports.
var foreign = map[string][]string{
	"amd64": {"I386", "NEON"}, "386": {"AMD64", "NEON"},
	"arm64": {"ARM", "SSE2"}, "arm": {"ARM64", "SSE2"},
}

// selectable returns what the given primitives may select where some bits are absent.
func (l *Library) selectable(primitives set, absent uint64) (kernels set) {
	for i, entries := range l.entries {
		for _, e := range entries {
			if primitives&only(uint64(i)) != 0 && e.needs&absent == 0 {
				kernels |= only(e.kernel)
			}
		}
	}
	return kernels
}
