package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
)

// observe notes the data that each operation of body works on. It does so with
// demands that forbid nothing, so that they travel through summaries like any other.
func (f *frame) observe(body *ssa.Function) {
	type key struct {
		kind operation.Kind
		line token.Position
		data taint.Atom
	}
	seen := map[key]bool{}
	for _, b := range body.Blocks {
		for _, in := range b.Instrs {
			kind, data := f.operands(in)
			if len(data) == 0 {
				continue
			}
			pos := f.position(in)
			at := f.e.Pass.Fset.Position(pos)
			for i, a := range data {
				if k := (key{kind, token.Position{Filename: at.Filename, Line: at.Line}, a}); !seen[k] {
					seen[k] = true
					f.use(data[i:i+1], sink.Edge{Pos: pos, To: &sink.Sink{Operation: kind}})
				}
			}
		}
	}
}

// operands returns what kind of operation instr is, and the data that it looks at.
func (f *frame) operands(instr ssa.Instruction) (operation.Kind, taint.Value) {
	switch in := instr.(type) {
	case *ssa.BinOp:
		return operation.Compute, f.get(in).Taints()
	case *ssa.UnOp:
		if in.Op != token.MUL && in.Op != token.ARROW {
			return operation.Compute, f.get(in).Taints()
		}
	case *ssa.Convert:
		return f.converted(in, in.X)
	case *ssa.MultiConvert:
		return f.converted(in, in.X)
	case *ssa.MakeInterface:
		return operation.Box, f.boxed(in.X)
	case *ssa.ChangeType:
		if typeset.IsTypeParam(in.X.Type()) && typeset.IsInterface(in.Type()) {
			return operation.Box, f.boxed(in.X)
		}
	case *ssa.Call:
		// The compiler may put instructions of its own in place of such a call.
		if fn := in.Call.StaticCallee(); fn != nil && f.e.function(fn).trusted == sink.TableEntry {
			var data taint.Value
			for _, arg := range in.Call.Args {
				if typeset.MayBeBasic(arg.Type(), types.IsNumeric|types.IsBoolean) {
					data = data.Union(f.Bits(f.get(arg)))
				}
			}
			return operation.Compute, data
		}
	}
	return 0, nil
}

func (f *frame) converted(result, x ssa.Value) (operation.Kind, taint.Value) {
	if typeset.MayBe[*types.Slice](x.Type()) && typeset.MayBeBasic(result.Type(), types.IsString) {
		if s, ok := x.(*ssa.Slice); ok && isLong(s) {
			return 0, nil
		}
		return operation.Stringify, f.get(result).Taints()
	}
	if typeset.MayBeBasic(x.Type(), types.IsNumeric) {
		return operation.Compute, f.get(result).Taints()
	}
	return 0, nil
}

// isLong reports whether s visibly has more than one element.
func isLong(s *ssa.Slice) bool {
	constant := func(v ssa.Value, absent int64) int64 {
		if c, ok := v.(*ssa.Const); ok {
			return c.Int64()
		} else if v != nil {
			return -1
		}
		return absent
	}
	length := int64(-1)
	if p, ok := s.X.Type().Underlying().(*types.Pointer); ok {
		if array, ok := p.Elem().Underlying().(*types.Array); ok {
			length = array.Len()
		}
	}
	low := constant(s.Low, 0)
	return low >= 0 && constant(s.High, length) > low+1
}

// boxed returns the data in x, unless it is too large for the runtime to treat as an integer.
func (f *frame) boxed(x ssa.Value) taint.Value {
	if size, known := f.e.sizeOf(x.Type()); known && size > 8 {
		return nil
	}
	if t := x.Type(); !typeset.IsTypeParam(t) && (!typeset.IsData(t) && typeset.StructOf(t) == nil || typeset.IsBasic(t, types.String)) {
		return nil
	}
	return f.Bits(f.get(x))
}

// sizeOf returns the size of t, which is unknown if it depends on a type parameter.
func (e *engine) sizeOf(t types.Type) (size int64, known bool) {
	var isOpen func(types.Type) bool
	isOpen = func(t types.Type) bool {
		switch u := t.Underlying().(type) {
		case *types.Array:
			return isOpen(u.Elem())
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(u.Fields()), func(v *types.Var) bool { return isOpen(v.Type()) })
		}
		return typeset.IsTypeParam(t)
	}
	if isOpen(t) {
		return 0, false
	}
	return e.Pass.TypesSizes.Sizeof(t), true
}
