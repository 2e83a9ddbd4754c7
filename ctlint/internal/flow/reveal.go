package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// maxReferences bounds those through which a secret is put in its own cell.
const maxReferences = 2

// reveal returns the value of an operand that is about to be handled whole, by code
// that does not know its type. If the type leads to a marked secret, so does the value.
func (f *frame) reveal(operand ssa.Value) taint.Value {
	v := f.get(operand)
	if !v.Refers() || slices.ContainsFunc(v, func(a taint.Atom) bool { return !a.IsTaint() && a.Mask() != 0 }) {
		return v
	}
	path := f.e.NearestSecret(operand.Type())
	if path == nil {
		return v
	}
	whole := f.object(objectKey{at: operand, name: "whole"})
	f.Write(whole, v)
	steps, content := path.Steps, f.met(f.e.declared(taint.Marked, path.Obj))
	if path.References() > maxReferences {
		// Cells that deep are merged with their neighbours. So the first reference
		// also leads to a stand-in, which holds the secret where no field shows it.
		standIn := f.object(objectKey{at: operand, name: "stand-in"})
		f.Write(f.Child(standIn, heap.Field(heap.HiddenField)), f.alloc(standIn, content))
		steps, content = steps[:slices.Index(steps, heap.Step{Op: heap.OpDeref})], standIn.Atom(taint.Pointer)
	}
	p := whole.Atom(taint.Pointer)
	for _, s := range steps {
		if s.Op == heap.OpField {
			p = f.FieldAddr(p, s.Index)
		} else {
			p = f.Pointers(f.Load(p))
		}
	}
	for _, a := range p {
		if a.Kind() == taint.Pointer && a.Mask() == 0 {
			f.Write(f.Cell(a), content)
		}
	}
	return f.Read(whole)
}

// arguments returns those of a call. A summary of a function that is not generic
// has been made with their types in view; any other callee needs them revealed.
func (f *frame) arguments(call *ssa.CallCommon) []taint.Value {
	switch callee := call.Value.(type) {
	case *ssa.Builtin:
		return f.getAll(call.Args)
	case *ssa.Function:
		if fn := f.e.function(callee); typeArguments(callee) == nil && (fn.body != nil || fn.summary != nil) {
			return f.getAll(call.Args)
		}
	}
	args := make([]taint.Value, len(call.Args))
	for i, operand := range call.Args {
		args[i] = f.reveal(operand)
	}
	return args
}
