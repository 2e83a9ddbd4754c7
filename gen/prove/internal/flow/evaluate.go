package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

func (f frame) evaluate(v ssa.Value) Value {
	switch v := v.(type) {
	case *ssa.Alloc:
		return Pointer{object: &object{cells: zero(element(v.Type()))}}
	case *ssa.BinOp:
		return f.binary(v, f.get(v.X), f.get(v.Y))
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return pack(v.Type(), f.pointer(v.X).Cells(size(v.Type())))
		} else if v.Op != token.ARROW {
			return f.unary(v, f.get(v.X))
		}
	case *ssa.ChangeType:
		return f.get(v.X)
	case *ssa.Convert:
		if !integral(v.Type()) || !integral(v.X.Type()) {
			break
		} else if x, ok := f.get(v.X).(uint64); ok {
			return f.wrap(x, v.Type())
		}
		return nil
	case *ssa.MakeInterface:
		return []Value{f.get(v.X)} // which nothing but Forget takes apart
	case *ssa.Extract:
		if results, ok := f.get(v.Tuple).([]Value); ok {
			return results[v.Index]
		}
		return nil
	case *ssa.Field:
		offset := fieldOffset(v.X.Type().Underlying().(*types.Struct), v.Field)
		return pack(v.Type(), unpack(v.X.Type(), f.get(v.X))[offset:][:size(v.Type())])
	case *ssa.FieldAddr:
		return f.pointer(v.X).plus(fieldOffset(element(v.X.Type()).Underlying().(*types.Struct), v.Field))
	case *ssa.IndexAddr:
		s, i := f.slice(v.X), f.number(v.Index)
		f.ordered(i+1, s.Len)
		return s.plus(i * size(element(v.Type())))
	case *ssa.Slice:
		s := f.slice(v.X)
		at := [...]int{0, s.Len, s.Cap, s.Cap}
		for i, bound := range [...]ssa.Value{v.Low, v.High, v.Max} {
			if bound != nil {
				at[i] = f.number(bound)
			}
		}
		f.ordered(at[:]...)
		return Slice{s.plus(at[0] * size(element(v.Type()))), at[1] - at[0], at[2] - at[0]}
	case *ssa.SliceToArrayPointer:
		s := f.slice(v.X)
		f.ordered(int(element(v.Type()).Underlying().(*types.Array).Len()), s.Len)
		return s.Pointer
	case *ssa.Call:
		if fn, ok := v.Call.Value.(*ssa.Function); ok {
			return f.Call(fn, f.getAll(v.Call.Args)...)
		} else if b, ok := v.Call.Value.(*ssa.Builtin); ok {
			return f.builtin(b.Name(), v.Call.Args)
		}
	}
	f.Fail("not understood: %s", v)
	return nil
}

func (f frame) ordered(bounds ...int) {
	if !slices.IsSorted(bounds) {
		f.Fail("memory: an index is out of range")
	}
}

// slice returns a slice, or all of the array that v points to.
func (f frame) slice(v ssa.Value) Slice {
	if p, ok := v.Type().Underlying().(*types.Pointer); ok {
		n := int(p.Elem().Underlying().(*types.Array).Len())
		return Slice{f.pointer(v), n, n}
	}
	s, ok := f.get(v).(Slice)
	if !ok {
		f.Fail("memory: a slice is unknown")
	}
	return s
}

func (f frame) builtin(name string, args []ssa.Value) Value {
	t := args[0].Type()
	switch name {
	case "len":
		return uint64(f.slice(args[0]).Len)
	case "clear":
		s := f.slice(args[0])
		f.Store(s.Pointer, slices.Repeat(zero(element(t)), s.Len)...)
		return nil
	case "copy":
		to, from := f.slice(args[0]), f.slice(args[1])
		n := min(to.Len, from.Len)
		if n > 0 {
			f.Store(to.Pointer, from.Cells(n*size(element(t)))...)
		}
		return uint64(n)
	case "min", "max":
		var known []uint64
		for _, v := range f.getAll(args) {
			x, ok := v.(uint64)
			if !ok {
				return nil
			}
			known = append(known, x)
		}
		slices.SortFunc(known, func(x, y uint64) int { return order(x, y, t) })
		if name == "min" {
			return known[0]
		}
		return known[len(known)-1]
	}
	f.Fail("not understood: %s", name)
	return nil
}
