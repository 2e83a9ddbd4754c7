package flow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

// marker interprets a call that package lower has inserted.
func (f *frame) marker(in *ssa.Call, m lower.Marker, args []taint.Value) []taint.Value {
	for i, v := range args {
		switch m.Kind {
		case lower.Variable:
			if i == m.Index || len(args) == 1 {
				args[i] = f.enforce(f.e.VarMark(m.Var), v, m.Pos)
			}
		case lower.Declassify:
			args[i] = f.declassify(in, i, v, m.Pos)
		}
	}
	return args
}

func (f *frame) builtin(in ssa.CallInstruction, name string, args []taint.Value) taint.Value {
	operands := in.Common().Args
	// elements returns the elements of a slice or string operand.
	elements := func(i int) taint.Value {
		var v taint.Value
		if typeset.MayBeBasic(operands[i].Type(), types.IsString) {
			v = f.Bits(args[i])
		}
		if typeset.MayBe[*types.Slice](operands[i].Type()) {
			v = v.Union(f.Load(args[i]))
		}
		if t := typeset.Elem(operands[i].Type()); t != nil && typeset.IsData(t) {
			return f.Bits(v)
		}
		return v
	}
	var all taint.Value
	for _, v := range args {
		all = all.Union(v)
	}
	switch name {
	case "len", "cap":
		return f.length(operands[0])
	case "clear", "close", "Sizeof", "Alignof", "Offsetof", "ssa:deferstack":
		return nil
	case "recover":
		return taint.Unknown // a secret that is passed to panic is reported there
	case "ssa:wrapnilchk", "SliceData":
		return args[0]
	case "append":
		grown := args[0].Union(f.alloc(in, nil))
		f.store(grown, elements(1), in.Pos())
		return grown
	case "copy":
		f.store(args[0], elements(1), in.Pos())
		return nil
	case "delete":
		f.mapKey(in, operands[1])
		return nil
	case "min", "max":
		return f.forbid(in, all, finding.MinMax)
	case "real", "imag", "complex":
		return all
	case "Add":
		return f.stray(operands[0]).Union(f.forbid(in, args[1], finding.Address))
	case "Slice":
		f.forbid(in, args[1], finding.Bound)
		return f.stray(operands[0])
	case "String":
		f.forbid(in, args[1], finding.Bound)
		return f.Load(f.stray(operands[0]))
	case "StringData":
		return f.alloc(in, args[0])
	}
	data := f.Deep(all)
	f.demand(data, in.Pos(), finding.Cause{Kind: finding.Unfollowed, Name: name})
	return data
}

// length returns the data that the length of v was visibly computed from. Where
// that is secret, the bound or size has been reported already.
func (f *frame) length(v ssa.Value) taint.Value {
	switch v := v.(type) {
	case *ssa.MakeSlice:
		return f.get(v.Len)
	case *ssa.Slice:
		if v.High == nil {
			return f.get(v.Low).Union(f.length(v.X))
		}
		return f.get(v.Low).Union(f.get(v.High))
	}
	return nil
}
