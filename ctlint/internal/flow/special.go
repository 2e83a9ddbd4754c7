package flow

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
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
	if m == nil {
		return nil
	}
	return &function{name: fn.String(), model: m, trusted: sink.TableEntry}
}

func constantString(v ssa.Value) (string, bool) {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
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
