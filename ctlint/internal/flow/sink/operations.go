package sink

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
)

// A grapher copies the sinks into a graph that other processes can read.
type grapher struct {
	*Graph
	graph  operation.Graph
	inputs map[*Sink]int
	ops    map[operation.Op]int
}

// OperationGraph returns the ways from the package's secrets, and from the inputs
// that it exports, to operations.
func (e *Graph) OperationGraph() *operation.Graph {
	g := &grapher{Graph: e, inputs: map[*Sink]int{}, ops: map[operation.Op]int{}}
	secrets := map[finding.Step]int{}
	for _, u := range e.Exposed {
		for _, a := range u.Data {
			if a.Kind() != taint.Secret {
				continue
			}
			// Only a comparison can leak a MAC, and the source check sees every one.
			src := e.Sources[a.ID()]
			if src.Class == taint.Credential || !e.strict && !src.BindsAll() {
				continue
			}
			origin := src.Path[0]
			i, ok := secrets[origin]
			if !ok {
				i, secrets[origin] = len(secrets), len(secrets)
				s := operation.Secret{Name: origin.Name}
				if origin.Pos.IsValid() {
					s.Posn = e.fset.Position(origin.Pos).String()
				}
				g.graph.Secrets = append(g.graph.Secrets, s)
			}
			g.graph.Secrets[i].Nodes = g.follow(g.graph.Secrets[i].Nodes, u.Edge)
		}
	}
	for _, d := range e.Sinks {
		if d.Name != "" {
			g.input(d)
		}
	}
	return &g.graph
}

// follow adds to nodes the one that via leads to, if there is one.
func (g *grapher) follow(nodes []int, via Edge) []int {
	var op operation.Op
	switch d := via.To; {
	case d.Declassifier.IsValid():
		return nodes
	case d.Operation != 0:
		op.Kind = d.Operation
	case d.trust != nil:
		op.Kind, op.Callee = operation.Trusted, d.trust.Name
	case d.Leak != nil:
		cause := d.Leak.Cause
		if cause.Kind == finding.LeakyCallee || cause.Kind == finding.NotPublic || cause.Instr != "" {
			return nodes // no Go code at this position leaks
		}
		op.Kind, op.Leak, op.Callee = operation.Leak, cause.Kind, cause.Name
		if d.accepted {
			op.Kind = operation.Accepted
		}
	default:
		return appendNew(nodes, g.input(d))
	}
	if !via.Pos.IsValid() {
		return nodes
	}
	at := g.fset.Position(via.Pos)
	op.File, op.Line = at.Filename, at.Line
	i, ok := g.ops[op]
	if !ok {
		i = len(g.graph.Nodes)
		g.ops[op] = i
		g.graph.Nodes = append(g.graph.Nodes, operation.Node{Op: &op})
	}
	return appendNew(nodes, i)
}

func (g *grapher) input(d *Sink) int {
	i, ok := g.inputs[d]
	if !ok {
		i = len(g.graph.Nodes)
		g.inputs[d] = i
		g.graph.Nodes = append(g.graph.Nodes, operation.Node{Name: d.Name})
		var next []int
		for _, via := range d.Edges {
			next = g.follow(next, via)
		}
		g.graph.Nodes[i].Next = next
	}
	return i
}

func appendNew(nodes []int, n int) []int {
	if slices.Contains(nodes, n) {
		return nodes
	}
	return append(nodes, n)
}
