package directive

import (
	"go/ast"
	"go/types"
	"slices"
)

// function attaches directives to the parameters and results of obj: a function, a
// method, a func type or a field of one.
func (r *reader) function(obj types.Object, groups ...*ast.CommentGroup) {
	if obj == nil {
		return
	}
	sig, ok := obj.Type().Underlying().(*types.Signature)
	if !ok {
		return
	}
	_, isFunc := obj.(*types.Func)
	r.claim(func(c *ast.Comment, d *comment) bool {
		marks := verbMarks[d.verb] != None
		if !(isFunc && (marks || d.verb == varTime || d.verb == appends) || marks && d.names != nil) {
			return false
		}
		f := r.funcs[obj]
		if f == nil {
			f = &Func{Params: make([]Mark, len(Params(sig))), Results: make([]Mark, sig.Results().Len())}
			r.funcs[obj] = f
		}
		switch {
		case d.verb == varTime:
			f.VarTime = d.reason
		case d.verb == appends:
			if f.Appends = 1 + appendedTo(sig, d.names[0]); f.Appends == 0 {
				r.fault(c, "//ct:appends needs a parameter and a first result of type []byte")
			}
		case d.names == nil:
			r.fault(c, "//ct:%s on a function needs the names of parameters or results", d.verb)
		default:
			for _, name := range d.names {
				if !r.markNamed(c, f, sig, name, verbMarks[d.verb]) {
					r.fault(c, "%q names no parameter or result of %s", name, obj.Name())
				}
			}
		}
		return true
	}, groups...)
}

// markNamed marks what name stands for in sig, and reports whether there is any.
func (r *reader) markNamed(c *ast.Comment, f *Func, sig *types.Signature, name string, mark Mark) (found bool) {
	for i, p := range Params(sig) {
		if p.Name() == name {
			f.Params[i], found = r.merge(c, name, f.Params[i], mark), true
		}
	}
	for i := range sig.Results().Len() {
		if v := sig.Results().At(i); v.Name() == name || name == "return" && !IsError(v.Type()) {
			f.Results[i], found = r.merge(c, name, f.Results[i], mark), true
		}
	}
	return found
}

// appendedTo returns the index of the named parameter if it and the first result
// are of type []byte, or else -1.
func appendedTo(sig *types.Signature, name string) int {
	isBytes := func(v *types.Var) bool { return types.Identical(v.Type(), types.NewSlice(types.Typ[types.Byte])) }
	if sig.Results().Len() == 0 || !isBytes(sig.Results().At(0)) {
		return -1
	}
	return slices.IndexFunc(Params(sig), func(p *types.Var) bool { return p.Name() == name && isBytes(p) })
}
