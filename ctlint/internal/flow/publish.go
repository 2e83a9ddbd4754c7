package flow

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// An exposure says whether callers can get at a value.
type exposure bool

const (
	hidden  exposure = false // it is in an unexported field, say
	exposed exposure = true
)

type publication struct {
	atom taint.Atom
	typ  types.Type
	how  exposure
}

// publishMemory publishes what has been written where callers keep it.
func (w *harness) publishMemory() {
	for i := 0; i < len(w.Cells); i++ {
		if c := w.Cells[i]; c.Typ != nil {
			o := c.Root.Origin
			w.publish(w.Written(c), c.Typ, exposure(o != nil && (!o.Obj.IsField() || o.Obj.Exported())))
		} else if v := w.ownGlobal(c); v != nil && v.Exported() {
			w.publish(w.Written(c), v.Type(), exposed)
		}
	}
}

// publish hands v, of type t, to the callers: they may pass its structs back in,
// and call its functions and methods.
func (w *harness) publish(v taint.Value, t types.Type, how exposure) {
	if t != nil && typeset.IsData(t) {
		return
	}
	var fresh taint.Value
	for _, a := range v {
		if key := (publication{a, t, how}); a.Kind() != taint.Input && a.Kind() != taint.Bits && !w.seen[key] {
			w.seen[key] = true
			fresh = append(fresh, a)
		}
	}
	if t == nil { // only another package knows the type
		w.publishCode(w.Reach(fresh), nil, how)
		return
	}
	st := typeset.StructOf(t)
	if st != nil && v.Has(taint.Input) { // a struct that was copied from the caller's
		fresh = v
	}
	switch {
	case len(fresh) == 0:
	case st != nil:
		w.publishFields(fresh, st, how)
	case typeset.Pointee(t) != nil:
		if w.pointees[t] == nil {
			w.pointees[t] = typeset.Pointee(t)
		}
		w.publish(w.Load(fresh), w.pointees[t], how)
	default:
		w.publishCode(fresh, element(t), how)
	}
}

func (w *harness) publishFields(v taint.Value, st *types.Struct, how exposure) {
	// A secret that covers a struct whole may be in any of its fields. One that is
	// only known is shared by none but the field that it was stored in.
	v = slices.DeleteFunc(slices.Clone(v), func(a taint.Atom) bool {
		return a.Kind() == taint.Secret && (a.Mask() == taint.Known || a.Mask() == taint.Credential)
	})
	for i := range st.NumFields() {
		f := st.Field(i)
		if w.e.VarMark(f).Mark == directive.Public {
			continue
		}
		if part := w.Project(v, i); w.owns(f) {
			w.Write(w.fieldCell(f), part)
		} else {
			w.publish(part, f.Type(), how)
		}
	}
}

// publishCode publishes the functions and interface values in v. Its type t may be nil.
func (w *harness) publishCode(v taint.Value, t types.Type, how exposure) {
	for _, a := range v {
		switch a.Kind() {
		case taint.Box:
			dynamic := w.e.Types[w.Cell(a).Name]
			w.publish(w.Unbox(taint.Value{a}, ""), dynamic, how)
			w.callMethods(a, dynamic, how)
		case taint.Func:
			w.callFunction(a, t, how)
			if t != nil && (w.e.inventory.IsOption(t) || w.declares(t)) {
				old, _ := w.handed.At(t).(taint.Value)
				w.Changed = w.Changed || !old.Covers(taint.Value{a})
				w.handed.Set(t, old.Union(taint.Value{a}))
			}
		}
	}
}

// declares reports whether t is, or points to, a named type of the package.
func (w *harness) declares(t types.Type) bool {
	named := typeset.NamedOf(t)
	return named != nil && named.Obj().Pkg() == w.e.Pass.Pkg
}

// An outsideCall names a call that callers make. All values of one function share
// it, so that a function which returns itself is not called without end.
type outsideCall struct {
	name     string
	how      exposure
	promised types.Type // its type, if that has directives
}

// callFunction calls the function a, whose type t may be nil. It returns what the
// caller learns: the results, and what was written to the arguments.
func (w *harness) callFunction(a taint.Atom, t types.Type, how exposure) taint.Value {
	name := w.Cell(a).Name
	sig := signatureOf(t)
	if fn := w.e.lookup(name); fn != nil && fn.body != nil {
		sig = fn.body.Signature
	}
	key := outsideCall{name: name, how: how}
	if t != nil && w.e.promisedByType(t) != nil {
		key.promised = t
	}
	return w.callOutside(key, a, "", cmp.Or(sig, noSignature))
}

var noSignature = types.NewSignatureType(nil, nil, nil, nil, nil, false)

// callMethods calls the exported methods of the interface value a. Those of a struct
// need no such call: they are entry points, and see its shared fields.
func (w *harness) callMethods(a taint.Atom, t types.Type, how exposure) {
	if t == nil || how == hidden || !w.declares(t) {
		return
	}
	if st, ok := typeset.NamedOf(t).Underlying().(*types.Struct); ok && !slices.ContainsFunc(slices.Collect(st.Fields()), w.isApart) {
		return
	}
	for sel := range w.e.Program.Prog.MethodSets.MethodSet(t).Methods() {
		if m := sel.Obj().(*types.Func); m.Exported() {
			w.callOutside(outsideCall{name: methodName(w.Cell(a).Name, m.Id()), how: how}, a, m.Id(), m.Signature())
		}
	}
}

// callOutside calls a function or a method with any arguments, and publishes the results.
func (w *harness) callOutside(key outsideCall, callee taint.Atom, method string, sig *types.Signature) (learnt taint.Value) {
	var args []taint.Value
	if key.how == exposed {
		for i, v := range slices.Collect(sig.Params().Variables()) {
			public := key.promised != nil && w.e.promisedByType(key.promised).marks.Params[i] == directive.Public
			c := w.input(key, v, w.e.Marks.Strict && !public)
			args = append(args, w.Read(c))
			if !w.e.Marks.Strict { // or else the caller's own bytes would count
				w.Below(c, func(k *heap.Cell) { learnt = learnt.Union(k.Content) })
			}
		}
	}
	out := w.alloc(key, nil)
	w.site(siteKey{top: key, callee: callback}, target{Method: method, Shape: shapeOf(sig), Trusted: true}, taint.Value{callee}, args, out)
	for i := range sig.Results().Len() {
		w.publish(w.Load(w.FieldAddr(out, i)), sig.Results().At(i).Type(), key.how)
	}
	return learnt.Union(out)
}

// element returns t without the arrays around it, whose elements share a cell.
func element(t types.Type) types.Type {
	if array, ok := t.Underlying().(*types.Array); ok {
		return element(array.Elem())
	}
	return t
}

// signatureOf returns the signature of the function type t, or nil.
func signatureOf(t types.Type) *types.Signature {
	if t == nil {
		return nil
	}
	sig, _ := typeset.CoreTypes(t)[0].(*types.Signature)
	return sig
}
