package flow

import (
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// A modelCall is one application of a model.
type modelCall struct {
	*frame
	*call
	callee *function
	m      *model.Model
	deep   map[int]taint.Value // the data behind each operand, where known
}

// A modelObject names an object that an application of a model creates.
type modelObject struct {
	at   any
	kind model.OperandKind
}

// own returns the object behind an operand that is not an argument.
func (x *modelCall) own(kind model.OperandKind, index int, name string) *heap.Cell {
	return x.object(objectKey{at: modelObject{x.at, kind}, index: index, name: name})
}

// operand returns the value of an operand.
func (x *modelCall) operand(n int) taint.Value {
	var v taint.Value
	kind, i, access := model.Split(n)
	switch kind {
	case model.Argument:
		v = x.arg(i)
	case model.Outside:
		v = taint.Unknown
	case model.Local:
		if x.m.IsClosure {
			v = x.Project(x.call.env, i)
		} else {
			v = x.own(kind, i, "").Atom(taint.Pointer)
		}
	case model.Returned:
		v = x.Read(x.Child(x.own(kind, i, ""), heap.Field(0)))
	case model.Closure:
		env := x.own(kind, i, x.m.Closures[i])
		for j := range model.SharedLocals {
			x.Write(x.Child(env, heap.Field(j)), x.operand(model.Operand(model.Local, j)))
		}
		v = env.Atom(taint.Func)
	case model.Field:
		v = x.field(x.m.Fields[i])
	}
	switch access {
	case model.Held:
		v = x.Load(x.FieldAddr(v, heap.HiddenField))
	case model.Wrapped:
		v = x.Project(v, heap.HiddenField)
	case model.Unboxed:
		v = x.Unbox(v, "")
	}
	return v
}

// values returns the union of operands.
func (x *modelCall) values(operands ...int) (v taint.Value) {
	for _, n := range operands {
		v = v.Union(x.operand(n))
	}
	return v
}

// gather returns the data that can be reached from operands.
func (x *modelCall) gather(operands ...int) (data taint.Value) {
	for _, n := range operands {
		v, ok := x.deep[n]
		if !ok {
			v = x.Deep(x.operand(n))
			x.deep[n] = v
		}
		data = data.Union(v)
	}
	return data
}

// field returns the value of a named field of an argument.
func (x *modelCall) field(p model.FieldPath) taint.Value {
	if x.callee.obj == nil {
		return nil
	}
	v, t := x.arg(p.Arg), directive.Params(x.callee.obj.Signature())[p.Arg].Type()
	for _, name := range p.Names {
		for typeset.Elem(t) != nil {
			v, t = x.Load(v), typeset.Elem(t)
		}
		st := typeset.StructOf(t)
		i := slices.IndexFunc(slices.Collect(st.Fields()), func(f *types.Var) bool { return f.Name() == name })
		if i < 0 {
			return nil
		}
		v, t = x.Project(v, i), st.Field(i).Type()
	}
	return v
}

// part returns the value of a part that the model of fn names.
func (f *frame) part(c *call, fn *function, p model.Part) taint.Value {
	var v taint.Value
	var t types.Type
	inMemory := p.Global != nil // v is the address of a t, not a t
	if inMemory {
		v, t = f.variable(p.Global), p.Global.Type()
	} else {
		v, t = c.arg(p.Arg), directive.Params(fn.obj.Signature())[p.Arg].Type()
	}
	isReference := func() bool { return typeset.MayBe[*types.Pointer](t) || typeset.MayBe[*types.Slice](t) }
	for _, i := range p.Fields {
		if isReference() {
			if inMemory {
				v = f.Load(v)
			}
			t, inMemory = typeset.Elem(t), true
		}
		member := heap.FieldAt(t, heap.Field(i))
		if member == nil {
			return v
		}
		if inMemory {
			v = f.FieldAddr(v, i)
		} else {
			v = f.Project(v, i)
		}
		t = member.Type()
		v = f.view(f.e.TypeMark(t), f.view(f.e.VarMark(member), v))
	}
	if inMemory && isReference() {
		return v.Union(f.Load(v))
	}
	return v
}
