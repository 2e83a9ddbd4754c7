package flow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

func (f *frame) convert(in ssa.Instruction, x ssa.Value, to types.Type) taint.Value {
	var out taint.Value
	v := f.get(x)
	for _, src := range typeset.CoreTypes(x.Type()) {
		for _, dst := range typeset.CoreTypes(to) {
			out = out.Union(f.convertCore(in, x, v, src, dst))
		}
	}
	return out
}

func (f *frame) convertCore(in ssa.Instruction, x ssa.Value, v taint.Value, src, dst types.Type) taint.Value {
	fromSlice, toSlice := typeset.MayBe[*types.Slice](src), typeset.MayBe[*types.Slice](dst)
	fromString, toString := typeset.MayBeBasic(src, types.IsString), typeset.MayBeBasic(dst, types.IsString)
	switch {
	case fromString && toSlice:
		if !typeset.IsBasic(typeset.Elem(dst), types.Byte) {
			f.forbid(in, v, finding.Runes)
		}
		return f.alloc(in, f.Bits(v))
	case fromSlice && (toString || typeset.MayBe[*types.Array](dst)):
		if v = f.Load(v); toString && !typeset.IsBasic(typeset.Elem(src), types.Byte) {
			f.forbid(in, v, finding.Runes)
		}
	case toString && !fromString:
		f.forbid(in, v, finding.Runes)
	case typeset.MayBeBasic(src, floating) || typeset.MayBeBasic(dst, floating):
		f.forbid(in, v, finding.Float)
	case typeset.IsBasic(src, types.UnsafePointer) && typeset.IsBasic(dst, types.Uintptr):
		// The address is public. The secrets behind it move to a cell, from
		// where they come back if the address is made a pointer again.
		v = f.Pointers(v)
		if data := v.Taints(); len(data) > 0 {
			return v[:len(v)-len(data)].Union(f.alloc(in, data))
		}
	case typeset.IsBasic(src, types.Uintptr) && typeset.IsBasic(dst, types.UnsafePointer):
		f.forbid(in, v, finding.Address)
		if _, moved := x.(*ssa.BinOp); moved {
			return f.stray(x)
		}
	case typeset.IsBasic(src, types.UnsafePointer) && typeset.MayBe[*types.Pointer](dst) && typeset.StructOf(typeset.Elem(dst)) != nil:
		if from, ok := x.(*ssa.Convert); !ok || typeset.Elem(from.X.Type()) == nil || !typeset.SameCells(typeset.Elem(from.X.Type()), typeset.Elem(dst)) {
			f.store(v, f.Bits(f.Load(v)), f.position(in)) // any field may overlay any other
		}
	}
	return v
}

// relabel checks the fields that become public when a struct changes its type.
func (f *frame) relabel(in *ssa.ChangeType) {
	v, from, to := f.get(in.X), in.X.Type(), in.Type()
	if typeset.MayBe[*types.Pointer](to) && typeset.Elem(from) != nil && typeset.Elem(to) != nil && typeset.StructOf(typeset.Elem(to)) != nil {
		v, from, to = f.Load(v), typeset.Elem(from), typeset.Elem(to)
	}
	old, st := typeset.StructOf(from), typeset.StructOf(to)
	if old == nil || st == nil || old.NumFields() != st.NumFields() {
		return
	}
	for i := range st.NumFields() {
		if m := f.e.VarMark(st.Field(i)); m.Mark == directive.Public {
			f.enforce(m, f.view(f.e.VarMark(old.Field(i)), f.Project(v, i)), f.position(in))
		}
	}
}

// stray returns where arithmetic on the pointer p may lead. From an element it
// stays in the array, but from a lone field it must go on to its neighbours.
func (f *frame) stray(p ssa.Value) taint.Value {
	v := f.get(p)
	for {
		switch x := p.(type) {
		case *ssa.Convert:
			p = x.X
		case *ssa.BinOp:
			p = x.X
		case *ssa.FieldAddr:
			if typeset.MayBe[*types.Array](typeset.Elem(x.Type())) {
				return v
			}
			p, v = x.X, v.Union(f.get(x.X))
		default:
			return v
		}
	}
}
