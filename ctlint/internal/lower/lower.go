// Package lower builds the SSA form that the flow analysis reads.
//
// SSA forgets two things that ctlint needs. An assignment makes no new value,
// so there is nothing for //ct:declassify to hold on to; and a branch has no
// position. So expressions are first wrapped in markers: calls of an identity
// function. That is done on a copy, as other analyzers share the syntax.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
)

// A Program is a package in SSA form, with its generic functions instantiated.
type Program struct {
	*ssa.Package
	markers []Marker
	base    token.Pos // the call of markers[i] is at base+i
}

// A Marker is a call that returns its arguments.
type Marker struct {
	Kind  MarkerKind
	Pos   token.Pos
	Var   *types.Var // for Variable
	Index int        // for Variable: which of the values is assigned to it
}

// A MarkerKind says why an expression was wrapped.
type MarkerKind uint8

// The kinds of marker.
const (
	Tested     MarkerKind = iota // a branch on the value is reported at Pos
	Declassify                   // the directive at Pos covers the values
	Variable                     // the value is assigned at Pos to a local variable that has a mark
)

// Marker returns the marker that v is, if it is one.
func (p *Program) Marker(v ssa.Value) (Marker, bool) {
	if call, ok := v.(*ssa.Call); ok && call.Pos() >= p.base {
		if i := int(call.Pos() - p.base); i < len(p.markers) {
			return p.markers[i], true
		}
	}
	return Marker{}, false
}

// only leaves out the files that are not to be checked, and their initialisers.
func only(checked, files []*ast.File, info types.Info) ([]*ast.File, *types.Info) {
	unchecked := func(pos token.Pos) bool {
		return !slices.ContainsFunc(checked, func(f *ast.File) bool { return f.FileStart <= pos && pos < f.FileEnd })
	}
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(i *types.Initializer) bool { return unchecked(i.Lhs[0].Pos()) })
	return slices.DeleteFunc(slices.Clone(files), func(f *ast.File) bool { return unchecked(f.FileStart) }), &info
}

// Build lowers the given files of the package.
func Build(pass *analysis.Pass, files []*ast.File, marks *directive.Index) *Program {
	pl := newPlan(pass, marks)
	for _, file := range files {
		pl.file(file)
	}
	// Markers get positions of their own, in a file that has no text.
	p := &Program{base: token.Pos(pass.Fset.AddFile("", -1, pl.count+1).Base())}
	rewritten, info := rewrite(pass, pl, p)
	rewritten, info = only(files, rewritten, *info)

	prog := ssa.NewProgram(pass.Fset, ssa.InstantiateGenerics|ssa.BareInits)
	for _, imported := range pass.Pkg.Imports() {
		prog.CreatePackage(imported, nil, nil, true)
	}
	p.Package = prog.CreatePackage(pass.Pkg, rewritten, info, false)
	p.Package.Build()
	return p
}
