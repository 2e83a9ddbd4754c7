package sink

import (
	"go/token"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// Accept marks the leaks that a //ct:ignore covers, so that they are not passed on
// to importers. Call it once the graph is whole. Given the positions of leaks,
// repeats tells the branches on their outcomes, which are accepted with them.
func (g *Graph) Accept(marks *directive.Index, repeats func(map[token.Pos]bool) map[token.Pos]bool) {
	if len(marks.Ignores) == 0 {
		return
	}
	a := &accepter{g, marks, map[call]bool{}, map[token.Pos]bool{}}
	each := func(visit func(e *Edge, open bool)) {
		for i := range g.Exposed {
			visit(&g.Exposed[i].Edge, false)
		}
		for _, d := range g.Sinks {
			for i := range d.Edges {
				visit(&d.Edges[i], d.open)
			}
		}
	}
	each(func(e *Edge, open bool) {
		if len(marks.IgnoresAt(e.Pos)) > 0 {
			a.edge(e, e.Pos, open, map[*Sink]*Sink{})
		}
	})
	branches := repeats(a.outcomes)
	each(func(e *Edge, _ bool) {
		switch d := e.To; {
		case d.Leak != nil && d.Leak.Cause.Kind == finding.Condition && branches[e.Pos]:
			e.To = &Sink{Leak: d.Leak, accepted: true}
		case d.Name != "" && a.calls[call{e.Pos, e.Callee}]:
			e.To = new(Sink) // the check of the compiled code need not look into that callee
		}
	})
}

type accepter struct {
	*Graph
	marks    *directive.Index
	calls    map[call]bool      // those with a leak that is accepted
	outcomes map[token.Pos]bool // comparisons and variable-time calls that are accepted
}

type call struct {
	pos    token.Pos
	callee string
}

// edge accepts the leaks behind e that stand at pos. Sinks are shared between
// lines, so it makes copies.
func (a *accepter) edge(e *Edge, pos token.Pos, open bool, copies map[*Sink]*Sink) {
	switch d := e.To; {
	case d.Leak != nil:
		if ig := a.marks.Ignored(pos, d.Leak.Cause.Rule()); ig != nil {
			ig.Used = ig.Used || open
			e.To = &Sink{Leak: d.Leak, accepted: true}
			a.calls[call{pos, e.Callee}] = true
			if kind := d.Leak.Cause.Kind; kind == finding.Comparison || kind == finding.VarTime {
				a.outcomes[pos] = true
			}
		}
	case copies[d] != nil:
		e.To = copies[d]
	case d.InWrapper:
		e.To = &Sink{InWrapper: true, Edges: append([]Edge(nil), d.Edges...)}
		copies[d] = e.To
		a.Sinks = append(a.Sinks, e.To)
		for i, next := range d.Edges {
			if !next.Pos.IsValid() {
				a.edge(&e.To.Edges[i], pos, open, copies)
			}
		}
	}
}
