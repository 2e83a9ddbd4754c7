package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// compares reports whether a branch is a comparison written out by hand, which gives
// away even a credential. It is if it tests two variables for equality, or if it
// tests, within a loop, something for which that loop combines two variables.
func (f *frame) compares(branch *ssa.If, cond ssa.Value) bool {
	if op, ok := cond.(*ssa.BinOp); ok && (op.Op == token.EQL || op.Op == token.NEQ) && combines(op) {
		return true
	}
	seen := map[ssa.Value]bool{}
	var visit func(v ssa.Value) bool
	visit = func(v ssa.Value) bool {
		in, ok := v.(ssa.Instruction)
		if !ok || seen[v] || len(seen) > maxCondition {
			return false
		}
		seen[v] = true
		if combines(v) && len(f.Bits(f.get(v))) > 0 && f.loops.Innermost(in.Block())[branch.Block()] {
			return true
		}
		switch v := v.(type) {
		case *ssa.BinOp:
			return visit(v.X) || visit(v.Y)
		case *ssa.UnOp:
			return v.Op != token.MUL && visit(v.X)
		case *ssa.Convert:
			return visit(v.X)
		case *ssa.Phi:
			return slices.ContainsFunc(v.Edges, visit)
		case *ssa.Call:
			_, isMarker := f.e.Program.Marker(v)
			return isMarker && slices.ContainsFunc(v.Call.Args, visit)
		}
		return false
	}
	return visit(cond)
}

// maxCondition bounds the values that are searched behind one condition.
const maxCondition = 32

// combines reports whether v could tell whether two variables are equal.
func combines(v ssa.Value) bool {
	var x, y ssa.Value
	switch v := v.(type) {
	case *ssa.BinOp:
		switch v.Op {
		case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ, token.XOR, token.SUB:
			x, y = v.X, v.Y
		}
	case *ssa.Call:
		if args := v.Call.Args; len(args) == 2 && !isComposite(args[0].Type()) && !isComposite(args[1].Type()) {
			x, y = args[0], args[1]
		}
	}
	return x != nil && !isConst(x) && !isConst(y)
}

// isComposite reports whether t is surely more than one number.
func isComposite(t types.Type) bool {
	return !typeset.IsTypeParam(t) && !typeset.MayBeBasic(t, types.IsInteger)
}

func isConst(v ssa.Value) bool {
	_, ok := v.(*ssa.Const)
	return ok
}
