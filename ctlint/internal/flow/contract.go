package flow

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/inventory"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A contract is a method of the package that implements an annotated
// interface method. Callers trust the annotation, so the method is held to it.
type contract struct {
	method   *function
	declared *types.Func
	params   []*heap.Cell
}

// contracts pairs the package's types with the annotated interfaces that it uses.
func (e *engine) contracts() []*contract {
	var all []*contract
	seen := map[[2]*types.Func]bool{}
	for _, iface := range e.interfaces() {
		for declared := range iface.Methods() {
			if marks := e.Marks.Func(declared); marks == nil || marks.VarTime != "" {
				continue
			}
			for _, named := range e.inventory.Named {
				t := types.NewPointer(named)
				if !inventory.Implements(t, iface) {
					continue
				}
				found := inventory.Method(t, declared).Origin()
				fn, pair := e.Program.Prog.FuncValue(found), [2]*types.Func{found, declared.Origin()}
				if fn != nil && !seen[pair] && e.inventory.Covers(fn.Pos()) && e.function(fn).body != nil {
					seen[pair] = true
					all = append(all, &contract{method: e.function(fn), declared: declared.Origin()})
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b *contract) int {
		return cmp.Or(cmp.Compare(a.method.name, b.method.name), cmp.Compare(a.declared.FullName(), b.declared.FullName()))
	})
	return all
}

// interfaces returns those that the package declares, names or converts to.
func (e *engine) interfaces() []*types.Interface {
	var all []*types.Interface
	seen := map[*types.Interface]bool{}
	add := func(t types.Type) {
		if iface, ok := t.Underlying().(*types.Interface); ok && !seen[iface] {
			seen[iface] = true
			all = append(all, iface)
		}
	}
	for t := range e.inventory.Interfaces {
		add(t)
	}
	for _, obj := range e.Pass.TypesInfo.Uses {
		if _, ok := obj.(*types.TypeName); ok {
			add(obj.Type())
		}
	}
	for _, name := range e.Pass.Pkg.Scope().Names() {
		if obj, ok := e.Pass.Pkg.Scope().Lookup(name).(*types.TypeName); ok {
			add(obj.Type())
		}
	}
	return all
}

// publicByContract reports whether parameter i of fn is public to other packages: fn
// cannot be named there, and implements a method that marks the parameter so.
func (w *harness) publicByContract(fn *function, i int) bool {
	return slices.ContainsFunc(w.contracts, func(o *contract) bool {
		return o.method == fn && !inventory.IsPublicAPI(fn.obj) && w.e.Marks.Func(o.declared).Params[i] == directive.Public
	})
}

// checkContract calls a method with the secrets that its interface allows.
func (w *harness) checkContract(o *contract) {
	marks, fn := w.e.Marks.Func(o.declared), o.method
	c := &call{at: o, top: o, env: taint.Unknown, pos: fn.body.Pos(), results: fn.shape.Errors}
	for i, v := range directive.Params(o.declared.Signature()) {
		arg := w.Read(o.params[i])
		switch marks.Params[i] {
		case directive.Secret:
			arg = arg.Union(w.e.declared(taint.Marked, v))
		case directive.Public: // each call through the interface is held to that
			arg = arg.Masked(taint.Declassified)
		}
		c.args = append(c.args, arg)
	}
	for i, v := range w.apply(c, fn) {
		if marks.Results[i] == directive.Public {
			w.demand(w.Deep(v), c.pos, finding.Cause{Kind: finding.NotPublic, Name: "the result of " + o.declared.FullName()})
		}
	}
}
