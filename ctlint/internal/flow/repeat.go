package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// "if a == b" on secret strings is one fault. The comparison has leaked the
// outcome already, so the branch on it gets no finding of its own.

// A test is a branch, and a comparison or call whose outcome it goes by.
type test struct{ branch, operation token.Pos }

// noteTest records what the branch at pos goes by.
func (f *frame) noteTest(pos token.Pos, cond ssa.Value) {
	_, cond = f.tested(cond)
	operation := token.NoPos
	switch v := cond.(type) {
	case *ssa.Const:
		return
	case *ssa.Phi:
		if v.Comment == "&&" || v.Comment == "||" {
			for _, operand := range v.Edges {
				f.noteTest(pos, operand)
			}
			return
		}
	case *ssa.UnOp:
		if v.Op == token.NOT {
			f.noteTest(pos, v.X)
			return
		}
	case *ssa.BinOp:
		if typeset.MayBeBasic(v.X.Type(), types.IsInteger|types.IsBoolean) && (isConst(v.X) || isConst(v.Y)) {
			f.noteTest(pos, v.X) // as in bytes.Compare(a, b) == 0
			f.noteTest(pos, v.Y)
			return
		}
		operation = f.switchPosition(v)
	case *ssa.Call, *ssa.Extract:
		operation = f.position(v.(ssa.Instruction))
	}
	f.e.tests[test{pos, operation}] = true
}

// repeats tells the branches that go only by operations at the given positions.
func (e *engine) repeats(leaks map[token.Pos]bool) map[token.Pos]bool {
	repeats := map[token.Pos]bool{}
	for t := range e.tests {
		so, seen := repeats[t.branch]
		repeats[t.branch] = leaks[t.operation] && (so || !seen)
	}
	return repeats
}

// dropRepeats removes the findings of branches that go only by operations with a finding.
func (e *engine) dropRepeats() {
	leaks := map[token.Pos]bool{}
	for _, f := range e.Findings {
		if f.Cause.Kind == finding.Comparison || f.Cause.Kind == finding.VarTime {
			leaks[f.Pos] = true
		}
	}
	repeats := e.repeats(leaks)
	e.Findings = slices.DeleteFunc(e.Findings, func(f finding.Finding) bool {
		return f.Cause.Kind == finding.Condition && repeats[f.Pos]
	})
}
