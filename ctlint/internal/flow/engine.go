package flow

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/annotation"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/inventory"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

// Input is a package to check.
type Input struct {
	Pass     *analysis.Pass
	Files    []*ast.File // those to check
	Program  *lower.Program
	Marks    *directive.Index
	Assembly *asm.Package

	// Operations asks for Result.Operations. It adds to the facts, so it must
	// be set alike for a package and its imports.
	Operations bool
}

// engine holds what the frames of one package share.
type engine struct {
	Input
	*typeset.Names
	*annotation.Table
	*sink.Graph
	inventory *inventory.Inventory

	functions map[*ssa.Function]*function
	named     map[string]*function
	imported  map[string]*packed
	stored    map[string][]storedSecret // by the name of a global
	tests     map[test]bool
	solving   []*function
	stale     []*function
	spent     int // by all frames

}

// Check returns the leaks in a package, and exports the summaries of its functions.
func Check(in Input) Result {
	e := &engine{
		Input:     in,
		functions: map[*ssa.Function]*function{},
		named:     map[string]*function{},
		imported:  map[string]*packed{},
		stored:    map[string][]storedSecret{},
		tests:     map[test]bool{},
		Names:     typeset.NewNames(in.Pass.Fset),
		Table:     annotation.New(in.Pass.Pkg, in.Marks),
		Graph:     sink.NewGraph(in.Pass.Fset, in.Marks.Strict),
	}
	e.importGlobals()
	e.inventory = inventory.Take(in.Program, in.Pass.TypesInfo, in.Files, func(fn *ssa.Function) bool { return e.function(fn).body != nil })
	for _, fn := range e.inventory.Bodies {
		e.settle(e.function(fn))
	}
	e.runHarness()
	e.exportFacts()

	e.Report()
	e.dropRepeats()
	for _, d := range e.Marks.Declassify {
		if !e.Declassifiers[d.Pos] {
			e.Findings = append(e.Findings, finding.Finding{Pos: d.Pos, Fault: "//ct:declassify covers no secret"})
		}
	}
	result := Result{Findings: e.Findings, Assumptions: e.assumptions()}
	if e.Operations {
		result.Operations = e.OperationGraph()
	}
	return result
}

// settle summarises fn and all that it calls, to a fixed point.
func (e *engine) settle(fn *function) {
	e.prepare(fn, nil)
	for len(e.stale) > 0 {
		next := e.stale[0]
		e.stale = e.stale[1:]
		next.stale = false
		if next.precision != abandoned {
			e.solve(next)
		}
	}
}

// prepare gives fn a summary for user, who is solved again if that summary
// changes. A recursive call gets what is known so far.
func (e *engine) prepare(fn, user *function) {
	if fn.body == nil {
		return
	}
	if !fn.started {
		fn.started = true
		fn.summary = new(summary)
		e.solve(fn)
	}
	if fn.active {
		for i := len(e.solving) - 1; e.solving[i] != fn; i-- {
			e.solving[i].recursive = true
		}
		fn.recursive = true
	}
	if user != nil && !fn.usedBy[user] {
		fn.usedBy[user] = true
		fn.users = append(fn.users, user)
	}
}

func (e *engine) solve(fn *function) {
	fn.active = true
	e.solving = append(e.solving, fn)
	if fn.recursive && fn.revisions > maxRevisions && fn.precision != abandoned {
		fn.precision++
		fn.revisions = 0
	}
	s := e.summarise(fn)
	e.solving = e.solving[:len(e.solving)-1]
	fn.active = false

	if fn.summary.absorb(s) {
		return
	}
	fn.revisions++
	fn.summary = s
	for _, user := range fn.users {
		if !user.stale {
			user.stale = true
			e.stale = append(e.stale, user)
		}
	}
}
