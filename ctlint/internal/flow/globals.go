package flow

import (
	"go/types"
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// maxStoredSteps bounds the fields and pointers between a global and a secret that importers learn of.
const maxStoredSteps = 6

// A GlobalsFact lists the marked secrets and the credentials that a package and its imports
// store in their own globals. An importer can read them without calling what stored them.
type GlobalsFact struct{ Secrets []storedSecret }

func (*GlobalsFact) AFact()         {}
func (*GlobalsFact) String() string { return "globals" }

type storedSecret struct {
	Global string
	Steps  []heap.Step // from the global to the secret
	Class  taint.Class
	Path   []finding.Step
}

func (e *engine) importGlobals() {
	for _, pkg := range e.Pass.Pkg.Imports() {
		var fact GlobalsFact
		e.Pass.ImportPackageFact(pkg, &fact)
		byName := map[string][]storedSecret{}
		for _, s := range fact.Secrets {
			byName[s.Global] = append(byName[s.Global], s)
		}
		maps.Copy(e.stored, byName)
	}
}

func (x *exporter) exportGlobals() {
	var fact GlobalsFact
	for _, name := range slices.Sorted(maps.Keys(x.stored)) {
		for _, s := range x.stored[name] {
			s.Path = mapSlice(s.Path, x.detach)
			fact.Secrets = append(fact.Secrets, s)
		}
	}
	if len(fact.Secrets) > 0 {
		x.Pass.ExportPackageFact(&fact)
	}
}

// seedGlobal puts in the global c what its own package stores there. Only the harness
// keeps that, but it runs only if some function has come upon a secret.
func (f *frame) seedGlobal(c *heap.Cell) {
	for _, s := range f.e.stored[c.Name] {
		if secret := f.e.Secret(s.Class, s.Path, finding.Step{}); f.harness != nil {
			k := c
			for _, step := range s.Steps {
				k = f.Child(k, step)
			}
			f.Write(k, secret)
		}
	}
}

// isStored reports whether cell i of a summary is in a global that another package stores a secret in.
func (e *engine) isStored(s *summary, i int) bool {
	for len(e.stored) > 0 {
		switch c := s.Cells[i]; c.Step.Op {
		case heap.OpGlobal:
			return e.stored[c.Step.Name] != nil
		case heap.OpParam, heap.OpObject:
			return false
		default:
			i = c.Parent
		}
	}
	return false
}

// recordGlobals notes the secrets in the package's own globals.
func (w *harness) recordGlobals() {
	for _, name := range slices.Sorted(maps.Keys(w.globals)) {
		if v := w.ownGlobal(w.globals[name]); v != nil {
			w.record(name, nil, w.Read(w.globals[name]), v.Type())
		}
	}
}

// record notes the secrets in v, a value of type t that steps lead to from a global. A marked
// secret may cover a value whole, but a credential counts only where it is the data itself.
func (w *harness) record(global string, steps []heap.Step, v taint.Value, t types.Type) {
	find := func(v taint.Value, class taint.Class) int {
		return slices.IndexFunc(v, func(a taint.Atom) bool { return a.Kind() == taint.Secret && a.Mask() == class })
	}
	if all := w.Deep(v); len(steps) > maxStoredSteps || find(all, taint.Marked) < 0 && find(all, taint.Credential) < 0 {
		return
	}
	isData := typeset.IsData(t)
	if isData {
		v = w.Bits(v)
	}
	i := find(v, taint.Marked)
	if i < 0 && isData {
		i = find(v, taint.Credential)
	}
	steps = slices.Clip(steps)
	if i >= 0 {
		w.e.stored[global] = append(w.e.stored[global], storedSecret{global, steps, v[i].Mask(), w.e.Sources[v[i].ID()].Path})
	} else if st := typeset.StructOf(t); st != nil {
		for i := range st.NumFields() {
			w.record(global, append(steps, heap.Field(i)), w.Project(v, i), st.Field(i).Type())
		}
	} else if inner := typeset.Pointee(t); inner != nil {
		w.record(global, append(steps, heap.Step{Op: heap.OpDeref}), w.Load(v), inner)
	}
}
