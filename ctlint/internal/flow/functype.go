package flow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// promisedBy returns what the directives on a func type or a func-typed field promise
// of its values, or nil.
func (e *engine) promisedBy(obj types.Object) *function {
	sig, ok := obj.Type().Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	marks := e.Marks.Func(obj)
	if marks == nil {
		return nil
	}
	f := &function{obj: types.NewFunc(obj.Pos(), obj.Pkg(), obj.Name(), sig), shape: shapeOf(sig), marks: marks, trusted: sink.InterfaceMethod}
	f.name, f.model = f.obj.FullName(), e.promised(marks, sig)
	return f
}

func (e *engine) promisedByType(t types.Type) *function {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return e.promisedBy(named.Origin().Obj())
	}
	return nil
}

// promisedOf returns what is promised of the function value v, by the field that it
// was read from or else by its type, or nil.
func (e *engine) promisedOf(v ssa.Value) (promise *function) {
	switch v := v.(type) {
	case *ssa.Field:
		promise = e.promisedBy(typeset.StructOf(v.X.Type()).Field(v.Field))
	case *ssa.UnOp:
		if addr, ok := v.X.(*ssa.FieldAddr); ok {
			promise = e.promisedBy(typeset.FieldOf(addr))
		}
	}
	if promise == nil {
		return e.promisedByType(v.Type())
	}
	return promise
}

// holdToPromise checks a function that in converts to an annotated type, or stores in
// an annotated field. Callers trust the annotation, so the function is called here
// with the secrets that it allows.
func (f *frame) holdToPromise(in ssa.Instruction) {
	var promise *function
	var fn ssa.Value
	switch in := in.(type) {
	case *ssa.ChangeType:
		promise, fn = f.e.promisedByType(in.Type()), in.X
	case *ssa.Store:
		if addr, ok := in.Addr.(*ssa.FieldAddr); ok {
			promise, fn = f.e.promisedBy(typeset.FieldOf(addr)), in.Val
		}
	}
	if promise == nil {
		return
	}
	args := make([]taint.Value, promise.shape.Params)
	for i, v := range directive.Params(promise.obj.Signature()) {
		if args[i] = taint.Unknown; promise.marks.Params[i] == directive.Secret {
			args[i] = args[i].Union(f.met(f.e.declared(taint.Marked, v)))
		}
	}
	t := target{Shape: promise.shape, Trusted: true, pos: f.position(in)}
	out := f.object(objectKey{at: in, callee: callback}).Atom(taint.Pointer)
	f.dispatch(f.site(siteKey{top: in}, t, f.get(fn), args, out))
	f.dispatchLeftOpen(in)
	for i, mark := range promise.marks.Results {
		if mark == directive.Public {
			f.demand(f.Deep(f.Load(f.FieldAddr(out, i))), t.pos, finding.Cause{Kind: finding.NotPublic, Name: "the result of " + promise.name})
		}
	}
}
