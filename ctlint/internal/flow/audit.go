package flow

import (
	"cmp"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
)

// A Result is what the analysis of a package finds, and what that rests on.
type Result struct {
	Findings    []finding.Finding
	Assumptions []sink.Assumption // in source order
	Operations  *operation.Graph
}

// assumptions lists the package's directives that excuse something, and the models that met a secret.
func (e *engine) assumptions() []sink.Assumption {
	all := e.Assumed
	for _, d := range e.Marks.Declassify {
		all = append(all, sink.Assumption{Kind: sink.Declassified, Pos: d.Pos, Reason: d.Reason})
	}
	for _, ig := range e.Marks.Ignores {
		all = append(all, sink.Assumption{Kind: sink.Ignored, Pos: ig.Pos, Name: string(ig.Rule), Reason: ig.Reason})
	}
	for _, a := range e.Marks.Assumes {
		kind := sink.AssumedConstant
		if a.Secret {
			kind = sink.AssumedSecret
		}
		all = append(all, sink.Assumption{Kind: kind, Pos: a.Pos, Name: a.Name, Reason: a.Reason})
	}
	for fn, marks := range e.Marks.Funcs() {
		if marks.VarTime != "" {
			all = append(all, sink.Assumption{Kind: sink.VarTime, Pos: fn.Pos(), Name: fn.FullName(), Reason: marks.VarTime})
		}
		if body := e.Program.Prog.FuncValue(fn); body != nil && body.Blocks == nil && marks.HasPublicResult() {
			all = append(all, sink.Assumption{Kind: sink.PublicResult, Pos: fn.Pos(), Name: fn.FullName()})
		}
	}
	slices.SortFunc(all, func(a, b sink.Assumption) int {
		p, q := e.Pass.Fset.Position(a.Pos), e.Pass.Fset.Position(b.Pos)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(all)
}
