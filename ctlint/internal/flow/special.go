package flow

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// special returns the model for a call of fn that passes a particular global or constant, or nil.
func special(fn *ssa.Function, operands []ssa.Value) *function {
	n := len(operands)
	if n == 0 {
		return nil
	}
	var m *model.Model
	switch last := operands[n-1].(type) {
	case *ssa.Const:
		if name, ok := constantString(last); ok {
			m = known.FuncNaming(fn.String(), name)
		}
	case *ssa.UnOp:
		if global, ok := last.X.(*ssa.Global); ok {
			m = known.FuncWith(fn.String(), global.String())
		}
	case *ssa.Slice:
		if array, ok := last.X.(*ssa.Alloc); ok && array.Comment == "varargs" && n > 1 {
			if format, ok := constantString(operands[n-2]); ok {
				m = known.FuncFormat(fn.String(), format, int(typeset.Elem(array.Type()).(*types.Array).Len()))
			}
		}
	}
	if m == nil && n == 2 && slices.ContainsFunc(operands, isEmptyText) {
		m = known.FuncWithEmpty(fn.String())
	}
	if m == nil && n == 2 && slices.ContainsFunc(operands, isSwitch) {
		m = known.FuncWithSwitch(fn.String())
	}
	if m == nil && fn.Origin() != nil {
		m = known.FuncInstance(fn.String())
	}
	if m == nil {
		return nil
	}
	return &function{name: fn.String(), model: m, trusted: sink.TableEntry}
}

// withNamed adds a credential to the results of a call, if fn returns the text of an
// environment variable and a constant operand names one that holds a credential.
func (f *frame) withNamed(c *call, fn *ssa.Function, operands []ssa.Value, results []taint.Value) []taint.Value {
	if len(results) == 0 || len(fn.Params) != len(operands) || !types.Identical(fn.Signature.Results().At(0).Type(), types.Typ[types.String]) {
		return results
	}
	for i, operand := range operands {
		name, ok := constantString(operand)
		if !ok {
			continue
		}
		for _, user := range *fn.Params[i].Referrers() {
			get, ok := user.(*ssa.Call)
			if !ok || get.Call.StaticCallee() == nil {
				continue
			}
			if getter := get.Call.StaticCallee().String(); known.FuncNaming(getter, name) != nil && isReturned(get, maxWrapping) {
				inner := &call{at: c.at, top: c.top, pos: c.pos, args: c.args[i : i+1], results: []bool{false}}
				results[0] = results[0].Union(f.applyModel(inner, special(get.Call.StaticCallee(), operands[i:i+1]))[0])
			}
		}
	}
	return results
}

// maxWrapping bounds the operations between reading an environment variable and returning it.
const maxWrapping = 4

// isReturned reports whether v, or text that is made from it, is its function's first result.
func isReturned(v ssa.Value, depth int) bool {
	return depth > 0 && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Return:
			return user.Results[0] == v
		case *ssa.Phi, *ssa.Extract, *ssa.Call:
			next := user.(ssa.Value)
			return types.Identical(next.Type(), types.Typ[types.String]) && isReturned(next, depth-1)
		}
		return false
	})
}

func constantString(v ssa.Value) (string, bool) {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}

// isSwitch reports whether v is a constant such as "off".
func isSwitch(v ssa.Value) bool {
	text, ok := constantString(v)
	return ok && known.IsSwitch(text)
}

// isEmptyText reports whether v is nil, "" or []byte("").
func isEmptyText(v ssa.Value) bool {
	if conv, ok := v.(*ssa.Convert); ok {
		v = conv.X
	}
	return isBlank(v)
}

// isPublicHalf reports whether v visibly slices or indexes a standard private
// key within the public key that it ends in.
func isPublicHalf(v ssa.Value) bool {
	var key, from ssa.Value
	switch v := v.(type) {
	case *ssa.Slice:
		key, from = v.X, v.Low
	case *ssa.IndexAddr:
		key, from = v.X, v.Index
	}
	start, ok := from.(*ssa.Const)
	if !ok {
		return false
	}
	if conv, ok := key.(*ssa.ChangeType); ok && typeset.NamedOf(key.Type()) == nil {
		key = conv.X
	}
	named, ok := types.Unalias(key.Type()).(*types.Named)
	return ok && named.Obj().Pkg() != nil && known.PublicFrom(named.Obj().Pkg().Path(), named.Obj().Name(), start.Int64())
}
