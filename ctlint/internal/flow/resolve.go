package flow

import (
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
)

// An invoker calls a method on a receiver, with the arguments of a site.
type invoker func(method *function, receiver taint.Value)

// resolve handles a call through a, which comes from outside. It reports whether
// all of its targets are accounted for.
func (w *harness) resolve(s *site, a taint.Atom, invoke invoker) bool {
	c := w.Cell(a)
	if c.Root.Op == heap.OpGlobal {
		if v := w.ownGlobal(c.Root); v != nil && !v.Exported() || known.Inert(c.Root.Name) {
			return true // the frame has seen every store, or none matters
		}
		return w.implementations(s, a, invoke)
	}
	if v := c.Root.Origin.Obj; v.IsField() && !v.Exported() {
		return true // likewise
	}
	if s.typ == nil && c.Typ != nil && c.Op != heap.OpRest { // the call stands in another package
		s.describe(element(c.Typ))
	}
	if s.method == nil || s.method.Exported() {
		w.supply(s, c.Root.Origin.Strict && a.Mask() == 0)
	}
	if s.Method != "" || s.typ == nil {
		return w.implementations(s, a, invoke)
	}
	if s.Trusted {
		return false // its values are held to the directives on it
	}
	handed, _ := w.handed.At(s.typ).(taint.Value)
	w.Changed = w.Changed || !s.callee.Covers(handed)
	s.callee = s.callee.Union(handed)
	return w.e.inventory.IsOption(s.typ)
}

// describe notes that the callee is a value of type t, if that fits the call.
func (t *target) describe(typ types.Type) {
	if sig := signatureOf(typ); sig != nil && t.Method == "" && sig.Results().Len() == len(t.Shape.Errors) {
		t.typ = typ
	} else if iface, ok := typ.Underlying().(*types.Interface); ok {
		for m := range iface.Methods() {
			if m.Id() == t.Method && m.Signature().Results().Len() == len(t.Shape.Errors) {
				t.typ, t.method = m.Type(), m
			}
		}
	}
}

// implementations calls the methods in sight that the interface value a may have,
// and reports whether they stand for all.
func (f *frame) implementations(s *site, a taint.Atom, invoke invoker) bool {
	if s.method == nil || s.method.Pkg() != f.e.Pass.Pkg && (s.Trusted && s.top != s.method || f.harness == nil) {
		return false
	}
	all, complete := f.e.inventory.Implementations(s.method)
	if len(all) > maxImplementations && s.top != s.method {
		if f.harness == nil {
			return false
		}
		f.harness.merge(s)
		return complete
	}
	for _, t := range all {
		name := f.e.TypeName(t)
		if fn := f.e.method(name, s.Method); fn != nil {
			invoke(fn, f.Unbox(taint.Value{a}, name))
		} else {
			complete = false
		}
	}
	return complete
}

// maxImplementations bounds those that each call of a method is followed into apart.
const maxImplementations = 32

// merge makes the call s through a site that stands for all calls of its method.
func (w *harness) merge(s *site) {
	t := s.target
	t.Trusted = true // s is what gets reported
	receiver := w.Read(w.input(s.method, s.method.Signature().Recv(), false))
	all := w.site(siteKey{top: s.method, callee: callback, like: t.likeness()}, t, receiver.Union(s.callee.Taints()), s.args, w.alloc(s.method, nil))
	for i := range s.Shape.Errors {
		w.store(w.FieldAddr(s.out, i), w.Load(w.FieldAddr(all.out, i)), s.pos)
	}
}

// supply gives a call of a caller's function its results, which are inputs like any other.
func (w *harness) supply(s *site, strict bool) {
	var marks *directive.Func
	if s.method != nil {
		marks = w.e.Marks.Func(s.method)
	}
	sig := signatureOf(s.typ)
	if sig == nil || s.Trusted && marks == nil {
		return
	}
	for i, isError := range s.Shape.Errors {
		if !isError && (marks == nil || marks.Results[i] != directive.Public) {
			w.store(w.FieldAddr(s.out, i), w.Read(w.input(s, sig.Results().At(i), strict)), s.pos)
		}
	}
}

// handOver returns the arguments of s as an unknown callee sees them. It cannot look
// into a closure: it can only call it.
func (w *harness) handOver(s *site) []taint.Value {
	args := slices.Clone(s.args)
	for i, v := range s.args {
		if !v.Has(taint.Func) {
			continue
		}
		args[i] = nil
		for _, a := range v {
			seen := taint.Value{a}
			if a.Kind() == taint.Func {
				if fn := w.e.lookup(w.Cell(a).Name); fn != nil && fn.body != nil {
					seen = w.Deep(w.callFunction(a, nil, exposed))
				}
			}
			args[i] = args[i].Union(seen)
		}
	}
	return args
}
