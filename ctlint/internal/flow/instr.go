package flow

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

// forbid requires the data of an operand of instr to be public, and returns that data.
func (f *frame) forbid(instr ssa.Instruction, v taint.Value, kind finding.Kind) taint.Value {
	data := f.Bits(v)
	if len(data) > 0 {
		f.demand(data, f.position(instr), finding.Cause{Kind: kind})
	}
	return data
}

// instr interprets one instruction.
func (f *frame) instr(instr ssa.Instruction) {
	switch in := instr.(type) {
	case *ssa.Jump, *ssa.RunDefers, *ssa.DebugRef:
		// A deferred call takes effect where it stands, and again at the end.
	case *ssa.If:
		f.branch(in)
	case *ssa.Return:
		f.leave(f.getAll(in.Results), f.position(in))
	case *ssa.Panic:
		if data := f.Deep(f.get(in.X)); len(data) > 0 {
			f.demand(data, f.position(in), finding.Cause{Kind: finding.Unfollowed, Name: "panic"})
		}
	case *ssa.Call:
		f.setAll(in, f.call(in)...)
	case *ssa.Go:
		f.call(in)
	case *ssa.Defer:
		f.call(in)
	case *ssa.Store:
		if v := f.get(in.Val); len(v) > 0 {
			f.store(f.get(in.Addr), v, f.position(in))
		}
	case *ssa.Send:
		f.store(f.get(in.Chan), f.get(in.X), in.Pos())
	case *ssa.MapUpdate:
		m := f.get(in.Map)
		f.mapKey(in, in.Key)
		f.store(f.FieldAddr(m, heap.MapKeys), f.get(in.Key), in.Pos())
		f.store(f.FieldAddr(m, heap.MapValues), f.get(in.Value), in.Pos())
	case *ssa.Lookup:
		key := f.mapKey(in, in.Index)
		f.setAll(in, f.Load(f.FieldAddr(f.get(in.X), heap.MapValues)).Union(key), key)
	case *ssa.Next:
		over := f.get(in.Iter)
		if in.IsString {
			f.setAll(in, nil, nil, over)
		} else {
			f.setAll(in, nil, f.Load(f.FieldAddr(over, heap.MapKeys)), f.Load(f.FieldAddr(over, heap.MapValues)))
		}
	case *ssa.Range:
		if typeset.MayBeBasic(in.X.Type(), types.IsString) {
			f.forbid(in, f.get(in.X), finding.Runes)
		}
		f.values[in] = f.get(in.X)
	case *ssa.Select:
		results := []taint.Value{nil, nil}
		for _, s := range in.States {
			if s.Dir == types.SendOnly {
				f.store(f.get(s.Chan), f.get(s.Send), s.Pos)
			} else {
				results = append(results, f.Load(f.get(s.Chan)))
			}
		}
		f.setAll(in, results...)
	case *ssa.TypeAssert:
		v := f.get(in.X)
		if typeset.IsTypeParam(in.AssertedType) {
			v = v.Union(f.Unbox(v, ""))
		} else if !typeset.IsInterface(in.AssertedType) {
			v = f.Unbox(v, f.e.TypeName(in.AssertedType))
		}
		f.setAll(in, v, nil)
	case *ssa.UnOp:
		f.setAll(in, f.unary(in), nil)
	case ssa.Value:
		f.set(in, f.compute(in))
	default:
		panic(fmt.Sprintf("ctlint: no rule for the instruction %T", instr))
	}
}

// compute returns the result of an instruction that has exactly one.
func (f *frame) compute(instr ssa.Value) taint.Value {
	switch in := instr.(type) {
	case *ssa.Alloc:
		c := f.object(objectKey{at: in})
		f.seed(c, typeset.Elem(in.Type()))
		return f.view(f.e.LocalMark(in), c.Atom(taint.Pointer))
	case *ssa.MakeSlice:
		f.forbid(in, f.get(in.Len).Union(f.get(in.Cap)), finding.Size)
		return f.alloc(in, nil)
	case *ssa.MakeMap:
		f.forbid(in, f.get(in.Reserve), finding.Size)
		return f.alloc(in, nil)
	case *ssa.MakeChan:
		f.forbid(in, f.get(in.Size), finding.Size)
		return f.alloc(in, nil)
	case *ssa.MakeClosure:
		return f.closure(in, in.Fn.(*ssa.Function), f.getAll(in.Bindings))
	case *ssa.MakeInterface:
		return f.box(in, in.X.Type(), f.reveal(in.X))
	case *ssa.Phi:
		var v taint.Value
		for _, e := range in.Edges {
			v = v.Union(f.get(e))
		}
		return v
	case *ssa.Extract:
		if parts := f.tuples[in.Tuple]; in.Index < len(parts) {
			return parts[in.Index]
		}
		return nil
	case *ssa.Field:
		return f.view(f.e.VarMark(typeset.StructOf(in.X.Type()).Field(in.Field)), f.Project(f.get(in.X), in.Field))
	case *ssa.FieldAddr:
		return f.view(f.e.VarMark(typeset.FieldOf(in)), f.FieldAddr(f.get(in.X), in.Field))
	case *ssa.IndexAddr:
		return f.get(in.X).Union(f.forbid(in, f.get(in.Index), finding.Element))
	case *ssa.Index:
		v := f.get(in.X)
		if typeset.MayBe[*types.Slice](in.X.Type()) || typeset.MayBe[*types.Pointer](in.X.Type()) { // a type parameter
			v = v.Union(f.Load(v))
		}
		return v.Union(f.forbid(in, f.get(in.Index), finding.Element))
	case *ssa.Slice:
		f.forbid(in, f.get(in.Low).Union(f.get(in.High)).Union(f.get(in.Max)), finding.Bound)
		if limit, ok := in.Max.(*ssa.Const); ok && limit.Int64() == 0 {
			return nil // s[:0:0] shares nothing with s
		}
		return f.get(in.X).Union(f.pastDeclassified(in))
	case *ssa.BinOp:
		return f.binary(in)
	case *ssa.ChangeType:
		if typeset.IsTypeParam(in.X.Type()) && typeset.IsInterface(in.Type()) {
			return f.box(in, in.X.Type(), f.get(in.X))
		}
		f.relabel(in)
		return f.get(in.X)
	case *ssa.ChangeInterface:
		return f.get(in.X)
	case *ssa.SliceToArrayPointer:
		return f.get(in.X)
	case *ssa.Convert:
		return f.convert(in, in.X, in.Type())
	case *ssa.MultiConvert:
		return f.convert(in, in.X, in.Type())
	}
	panic(fmt.Sprintf("ctlint: no rule for the instruction %T", instr))
}

func (f *frame) getAll(operands []ssa.Value) []taint.Value {
	values := make([]taint.Value, len(operands))
	for i, v := range operands {
		values[i] = f.get(v)
	}
	return values
}

func (f *frame) box(at any, t types.Type, v taint.Value) taint.Value {
	c := f.object(objectKey{at: at, name: f.e.TypeName(t)})
	f.Write(c, v)
	return c.Atom(taint.Box)
}

// tested returns the marker on an operand of a branch, and what it wraps.
func (f *frame) tested(v ssa.Value) (token.Pos, ssa.Value) {
	switch conv := v.(type) {
	case *ssa.MakeInterface:
		v = conv.X
	case *ssa.ChangeType:
		v = conv.X
	case *ssa.Convert:
		v = conv.X
	}
	if m, ok := f.e.Program.Marker(v); ok && m.Kind == lower.Tested {
		return m.Pos, v.(*ssa.Call).Call.Args[0]
	}
	return token.NoPos, v
}

// switchPosition returns where to report a comparison that a switch or a range makes.
func (f *frame) switchPosition(op *ssa.BinOp) token.Pos {
	for _, operand := range []ssa.Value{op.X, op.Y} {
		if pos, _ := f.tested(operand); pos.IsValid() {
			return pos
		}
	}
	return f.position(op)
}

func (f *frame) branch(in *ssa.If) {
	data := f.Bits(f.get(in.Cond))
	if len(data) == 0 {
		return
	}
	pos, cond := f.tested(in.Cond)
	op, _ := cond.(*ssa.BinOp)
	if !pos.IsValid() && op != nil {
		pos = f.switchPosition(op)
	} else if !pos.IsValid() {
		pos = f.position(in)
	}
	f.noteTest(pos, cond)
	if compared := f.comparedByHand(in, cond, data); len(compared) > 0 {
		cause := finding.Cause{Kind: finding.Condition, Elementwise: f.loops.Innermost(in.Block()) != nil}
		f.use(compared, sink.Edge{Pos: pos, To: f.e.Leaf(cause, true)})
		if len(compared) == len(data) {
			return
		}
	}
	f.demand(data, pos, finding.Cause{Kind: finding.Condition})
}

// compared returns the data that == or a map looks at in v.
func (f *frame) compared(operand ssa.Value) taint.Value {
	var data taint.Value
	v := f.get(operand)
	if typeset.StructOf(operand.Type()) != nil {
		v = f.reveal(operand)
	}
	for _, t := range typeset.CoreTypes(operand.Type()) {
		switch t := t.(type) {
		case *types.Pointer, *types.Slice, *types.Map, *types.Chan, *types.Signature:
		case *types.Interface:
			data = data.Union(f.BoxedBits(v))
		default:
			if typeset.HoldsInterface(t) {
				data = data.Union(f.Deep(v))
			} else if typeset.HoldsData(t) {
				data = data.Union(f.Bits(v))
			}
		}
	}
	return data
}

func (f *frame) mapKey(instr ssa.Instruction, key ssa.Value) taint.Value {
	return f.forbid(instr, f.compared(key), finding.MapKey)
}

const floating = types.IsFloat | types.IsComplex

func (f *frame) unary(in *ssa.UnOp) taint.Value {
	if in.Op != token.MUL && in.Op != token.ARROW {
		if typeset.MayBeBasic(in.Type(), floating) {
			f.forbid(in, f.get(in.X), finding.Float)
		}
		return f.get(in.X)
	}
	if v := f.e.inventory.FuncVariable(in.X); v != nil {
		if targets := f.e.inventory.Targets[v.Origin()]; len(targets) > 0 && !slices.Contains(targets, nil) {
			var funcs taint.Value
			for _, fn := range targets {
				funcs = funcs.Union(f.get(fn))
			}
			return funcs
		}
	}
	return f.Load(f.get(in.X))
}

func (f *frame) binary(in *ssa.BinOp) taint.Value {
	x, y := f.get(in.X), f.get(in.Y)
	both := x.Union(y)
	if len(both) == 0 {
		return nil
	}
	t := in.X.Type()
	if typeset.MayBeBasic(t, floating) {
		return f.forbid(in, both, finding.Float)
	}
	switch in.Op {
	case token.QUO, token.REM:
		f.forbid(in, both, finding.Division)
	case token.SHL, token.SHR:
		f.forbid(in, y, finding.ShiftCount)
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		if isBlank(in.X) || isBlank(in.Y) {
			return nil
		}
		data := f.compared(in.X).Union(f.compared(in.Y))
		if isSwitch(in.X) || isSwitch(in.Y) {
			data = data.DeclaredPart()
		}
		if len(data) > 0 && (typeset.MayBeBasic(t, types.IsString) || typeset.MayBe[*types.Array](t) || typeset.MayBe[*types.Struct](t) || typeset.MayBe[*types.Interface](t)) {
			f.demand(data, f.switchPosition(in), finding.Cause{Kind: finding.Comparison})
		}
		if !f.e.Marks.Strict && f.isVerdict(in) {
			return data.DeclaredPart()
		}
		return data
	}
	return both
}

// isBlank reports whether v is nil or "". Comparing with those looks at a pointer or a length.
func isBlank(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && !typeset.IsTypeParam(c.Type()) && (c.IsNil() || c.Value != nil && c.Value.ExactString() == `""`)
}
