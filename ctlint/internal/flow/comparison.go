package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// comparedByHand returns the part of a branch's data that it compares with something
// else, which gives away even a credential.
func (f *frame) comparedByHand(branch *ssa.If, cond ssa.Value, data taint.Value) taint.Value {
	op, ok := cond.(*ssa.BinOp)
	if !ok || op.Op != token.EQL && op.Op != token.NEQ || isConst(op.X) || isConst(op.Y) {
		if f.comparesInLoop(branch, cond) {
			return data
		}
		return nil
	}
	if x, y := f.plain(op.X), f.plain(op.Y); isLength(x) || isLength(y) || isField(x) && isField(y) && isByte(x.Type()) {
		return nil
	}
	// What is on both sides is a message that is being checked against itself.
	x, y := f.Bits(f.get(op.X)), f.Bits(f.get(op.Y))
	return slices.DeleteFunc(slices.Clone(data), func(a taint.Atom) bool { return f.hasOrigin(x, a) && f.hasOrigin(y, a) })
}

// hasOrigin reports whether v has data from the same source or variable as a.
func (f *frame) hasOrigin(v taint.Value, a taint.Atom) bool {
	variable := func(a taint.Atom) *heap.Cell {
		c := f.Cell(a)
		for c.Op == heap.OpDeref || c.Op == heap.OpRest {
			c = c.Parent
		}
		return c
	}
	return slices.ContainsFunc(v, func(b taint.Atom) bool {
		return a == b || a.Kind() == taint.Bits && b.Kind() == taint.Bits && variable(a) == variable(b)
	})
}

// isVerdict reports whether a comparison tests, after a loop, what that loop has gathered
// with & or |. That is how a constant-time comparison ends, and its outcome is public.
func (f *frame) isVerdict(test *ssa.BinOp) bool {
	phi, ok := f.plain(test).(*ssa.Phi)
	return ok && slices.ContainsFunc(phi.Edges, func(v ssa.Value) bool {
		step, ok := v.(*ssa.BinOp)
		if !ok || step.Op != token.AND && step.Op != token.OR {
			return false
		}
		loop := f.loops.Innermost(step.Block())
		return loop != nil && !loop[test.Block()]
	})
}

// comparesInLoop reports whether a branch tests, within a loop, something for which that
// loop combines two elements.
func (f *frame) comparesInLoop(branch *ssa.If, cond ssa.Value) bool {
	seen := map[ssa.Value]bool{}
	var visit func(v ssa.Value) bool
	visit = func(v ssa.Value) bool {
		in, ok := v.(ssa.Instruction)
		if !ok || seen[v] || len(seen) > maxCondition {
			return false
		}
		seen[v] = true
		if f.combines(v) && len(f.Bits(f.get(v))) > 0 && f.loops.Innermost(in.Block())[branch.Block()] {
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

// combines reports whether v could tell whether two elements are equal.
func (f *frame) combines(v ssa.Value) bool {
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
	return x != nil && isElement(f.plain(x)) && isElement(f.plain(y))
}

// plain returns the variable that v is made from by conversions and arithmetic with constants.
func (f *frame) plain(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Convert:
		return f.plain(v.X)
	case *ssa.ChangeType:
		return f.plain(v.X)
	case *ssa.BinOp:
		if isConst(v.Y) {
			return f.plain(v.X)
		}
	case *ssa.Call:
		if _, isMarker := f.e.Program.Marker(v); isMarker && len(v.Call.Args) > 0 {
			return f.plain(v.Call.Args[0])
		}
	}
	return v
}

// isElement reports whether v may be a piece of a sequence, as opposed to a counter or a bound.
func isElement(v ssa.Value) bool {
	_, isPhi := v.(*ssa.Phi)
	return !isPhi && !isConst(v) && !isLength(v) && !isField(v)
}

func isByte(t types.Type) bool { return types.Identical(t, types.Typ[types.Uint8]) }

func isLength(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && call.Call.Value.Name() == "len"
}

func isField(v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok {
		v = load.X
	}
	switch v.(type) {
	case *ssa.Field, *ssa.FieldAddr:
		return true
	}
	return false
}

// isCode reports whether t is an enumeration or a 16-bit number. No credential is one:
// it has been parsed from a message that holds a credential elsewhere.
func isCode(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Uint16 || basic.Info()&types.IsInteger != 0 && basic != types.Unalias(t))
}

// isComposite reports whether t is surely more than one number.
func isComposite(t types.Type) bool {
	return !typeset.IsTypeParam(t) && !typeset.MayBeBasic(t, types.IsInteger)
}

func isConst(v ssa.Value) bool {
	_, ok := v.(*ssa.Const)
	return ok
}
