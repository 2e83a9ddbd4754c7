package directive

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A Mark is what a directive says of a value.
type Mark uint8

// The marks.
const (
	None Mark = iota
	Secret
	Public
)

func (m Mark) String() string { return [...]string{"unmarked", "secret", "public"}[m] }

// A MarkFact carries the mark of a type, field or variable to other packages.
type MarkFact struct{ Mark Mark }

func (*MarkFact) AFact()           {}
func (f *MarkFact) String() string { return f.Mark.String() }

// A Func holds the directives of a function, an interface method, a func type or a
// field of one.
type Func struct {
	Params  []Mark // the receiver comes first
	Results []Mark
	VarTime string // the reason, if the function may leak
	Appends int    // one more than the index of the parameter that it appends to, or 0
}

func (*Func) AFact()           {}
func (f *Func) String() string { return fmt.Sprint(f.Params, f.Results) }

// HasPublicResult reports whether some result is marked public.
func (f *Func) HasPublicResult() bool { return slices.Contains(f.Results, Public) }

// A Declassification is a //ct:declassify and the statement that it covers.
type Declassification struct {
	Pos    token.Pos
	Stmt   ast.Stmt // nil for a call, which DeclassifiedCall knows
	Reason string
}

// An Index holds the directives of one package, and finds those of its imports.
type Index struct {
	Strict     bool
	Declassify []Declassification
	Ignores    []*Ignore
	Assumes    []Assume

	pass    *analysis.Pass
	marks   map[types.Object]Mark
	funcs   map[types.Object]*Func
	calls   map[token.Pos]token.Pos
	ignored map[place][]*Ignore
	assumed map[string]bool // as in AssumeFact
	local   map[token.Pos]*types.Var
}

// Local returns the local variable with a mark that is declared at pos, or nil.
func (x *Index) Local(pos token.Pos) *types.Var { return x.local[pos] }

// DeclassifiedCall returns the position of the //ct:declassify on the call statement
// with the given opening parenthesis, if it has one.
func (x *Index) DeclassifiedCall(lparen token.Pos) token.Pos { return x.calls[lparen] }

// Empty reports whether the package has no directive.
func (x *Index) Empty() bool {
	return !x.Strict && len(x.Declassify)+len(x.Ignores)+len(x.Assumes)+len(x.marks)+len(x.funcs) == 0
}

// Mark returns the mark on a type name, field or variable of any package.
func (x *Index) Mark(obj types.Object) Mark {
	if v, ok := obj.(*types.Var); ok {
		obj = v.Origin()
	}
	if obj.Pkg() == nil || obj.Pkg() == x.pass.Pkg {
		return x.marks[obj]
	}
	if _, isType := obj.(*types.TypeName); isType && len(x.assumed) > 0 && x.assumed[qualified(obj)] {
		return Secret
	}
	var fact MarkFact
	x.pass.ImportObjectFact(obj, &fact)
	return fact.Mark
}

// Func returns the directives on a function, method, func type or field of any
// package, or nil.
func (x *Index) Func(fn types.Object) *Func {
	switch obj := fn.(type) {
	case *types.Func:
		fn = obj.Origin()
	case *types.Var:
		fn = obj.Origin()
	}
	if fn.Pkg() == nil || fn.Pkg() == x.pass.Pkg {
		return x.funcs[fn]
	}
	if fact := new(Func); x.pass.ImportObjectFact(fn, fact) {
		return fact
	}
	return nil
}

// Funcs yields, in no order, the package's functions and methods that have directives.
func (x *Index) Funcs() iter.Seq2[*types.Func, *Func] {
	return func(yield func(*types.Func, *Func) bool) {
		for obj, marks := range x.funcs {
			if fn, ok := obj.(*types.Func); ok && !yield(fn, marks) {
				return
			}
		}
	}
}

// Params lists the receiver, if there is one, and the parameters.
func Params(sig *types.Signature) []*types.Var {
	var vars []*types.Var
	if sig.Recv() != nil {
		vars = append(vars, sig.Recv())
	}
	for v := range sig.Params().Variables() {
		vars = append(vars, v)
	}
	return vars
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
