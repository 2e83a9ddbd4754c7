package flow

import (
	"go/token"
	"go/types"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/annotation"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
)

// admit applies the directives of fn to the arguments of a call.
func (f *frame) admit(fn *function, params []*types.Var, args []taint.Value, pos token.Pos) {
	for i, v := range params {
		m := f.e.TypeMark(v.Type())
		if fn.marks != nil && fn.marks.Params[i] != directive.None {
			m = annotation.Declaration{Mark: fn.marks.Params[i], Obj: v}
		}
		if fn.isVarTime() && m.Mark != directive.Public {
			f.demand(f.Deep(args[i]), pos, finding.Cause{Kind: finding.VarTime, Name: fn.name})
		}
		args[i] = f.enforce(m, args[i], pos)
	}
}

// yield applies the directives of fn to its results.
func (f *frame) yield(fn *function, results []taint.Value, pos token.Pos) []taint.Value {
	if fn.marks == nil {
		return results
	}
	for i, mark := range fn.marks.Results {
		if mark == directive.Public && !pos.IsValid() {
			results[i] = f.mask(results[i], taint.Declassified)
		}
		results[i] = f.enforce(annotation.Declaration{Mark: mark, Obj: fn.obj.Signature().Results().At(i)}, results[i], pos)
	}
	return results
}

// enforce returns v as it is once it has passed through a marked declaration at pos.
func (f *frame) enforce(m annotation.Declaration, v taint.Value, pos token.Pos) taint.Value {
	switch m.Mark {
	case directive.Secret:
		return v.Union(f.met(f.e.declared(taint.Marked, m.Obj)))
	case directive.Public:
		f.demand(f.Deep(v), pos, finding.Cause{Kind: finding.NotPublic, Name: annotation.Describe(m.Obj)})
		return f.mask(v, taint.MarkedPublic)
	}
	return v
}

// view returns the address or value v of a marked field or variable. Nothing is
// demanded here: the stores to a public one are what is checked.
func (f *frame) view(m annotation.Declaration, v taint.Value) taint.Value {
	switch {
	case m.Mark != directive.Public:
		return f.enforce(m, v, token.NoPos)
	case m.Obj.Pkg() != f.e.Pass.Pkg && f.e.Marks.Mark(m.Obj) == directive.None:
		return v.Masked(taint.Declassified) // a standard public key, of which nobody has promised anything
	}
	return v.Masked(taint.MarkedPublic)
}

// seed puts secrets in the fields of c that are declared to hold them, for the
// sake of code that handles the value whole.
func (f *frame) seed(c *heap.Cell, t types.Type) {
	pointers := 0
	if c.Root.Open {
		pointers = maxReferences
	}
	for _, path := range f.e.SecretPaths(t, pointers) {
		k := c
		for _, s := range path.Steps {
			k = f.Child(k, s)
		}
		f.Write(k, f.met(f.e.declared(taint.Marked, path.Obj)))
	}
}

// declared returns the secret that the declaration of obj makes.
func (e *engine) declared(g taint.Class, obj types.Object) taint.Value {
	origin := finding.Step{Kind: finding.Origin, Name: annotation.Describe(obj)}
	if obj.Pkg() == e.Pass.Pkg {
		origin.Pos = obj.Pos()
	} else if obj.Pkg() != nil {
		origin.Name += " of " + obj.Pkg().Path()
	}
	if e.isOnlyKnown(obj) {
		g = taint.Known
	}
	secret := e.Secret(g, nil, origin)
	v, isVar := obj.(*types.Var)
	if !isVar || v.IsField() || v.Kind() == types.ParamVar || v.Kind() == types.RecvVar {
		e.Sources[secret[0].ID()].SetByType()
	}
	return secret
}

// isOnlyKnown reports whether the table of package known, and no directive, calls a
// type or a field secret.
func (e *engine) isOnlyKnown(obj types.Object) bool {
	if obj.Pkg() == nil || e.Marks.Mark(obj) != directive.None {
		return false
	}
	if v, ok := obj.(*types.Var); ok {
		secret, _ := known.FieldMark(v.Pkg().Path(), v.Name())
		return secret && v.IsField()
	}
	return known.SecretType(obj.Pkg().Path(), obj.Name())
}
