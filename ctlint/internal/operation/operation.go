// Package operation tells which operations of a program work on secrets.
//
// The analysis sees one package at a time, so it cannot know what secrets an
// importer will pass in. Each package therefore yields a graph, from its secrets
// and its functions' inputs to the operations that they reach, and Reach joins
// the graphs of a whole program.
package operation

import "github.com/ctcrypto/ctcrypto/ctlint/internal/finding"

// A Kind says what an operation does with a secret. Loading, storing, copying
// and passing one are not operations, since they do not look at its value.
type Kind uint8

// The kinds of operation.
const (
	Compute   Kind = iota + 1 // arithmetic, a comparison or a conversion
	Box                       // a value that fits in a word is converted to an interface
	Stringify                 // bytes, of which there may be just one, are converted to a string
	Trusted                   // a call of Callee, which package known vouches for
	Leak                      // what the source check reports, in Callee if that is set
	Accepted                  // a Leak that a //ct:ignore covers
)

// An Op is an operation on one line of source.
type Op struct {
	Kind   Kind
	Leak   finding.Kind `json:",omitempty"`
	Callee string       `json:",omitempty"` // as types.Func.FullName spells it
	File   string
	Line   int
}

// A Graph holds the ways that data takes through one package.
type Graph struct {
	Secrets []Secret
	Nodes   []Node
}

// A Secret is a source, and the nodes at which it enters the graph.
type Secret struct {
	Name  string
	Posn  string `json:",omitempty"`
	Nodes []int
}

// A Node is an input of a function, or an operation.
type Node struct {
	Name string `json:",omitempty"` // nodes of one name, in any graph, are the same input
	Op   *Op    `json:",omitempty"`
	Next []int  `json:",omitempty"`
}

// A Use is an operation and one of the secrets that reach it.
type Use struct {
	Op
	Secret *Secret
	From   string // the package that has the secret
}

// Reach follows the secrets of the packages in roots through the graphs, which
// are keyed by import path. It returns what they reach in each package that they
// enter. The list is empty for a package that only passes them on.
func Reach(graphs map[string][]*Graph, roots []string) map[string][]Use {
	type place struct {
		pkg  string
		node *Node
		in   *Graph
	}
	named := map[string][]place{}
	for pkg, variants := range graphs {
		for _, g := range variants {
			for i := range g.Nodes {
				// A node that leads nowhere only refers to another graph's.
				if n := &g.Nodes[i]; n.Name != "" && len(n.Next) > 0 {
					named[n.Name] = append(named[n.Name], place{pkg, n, g})
				}
			}
		}
	}
	uses, seen := map[string][]Use{}, map[*Node]bool{}
	var visit func(p place, u Use)
	visit = func(p place, u Use) {
		if seen[p.node] {
			return
		}
		seen[p.node] = true
		list := uses[p.pkg]
		if p.node.Op != nil {
			list = append(list, Use{*p.node.Op, u.Secret, u.From})
		}
		uses[p.pkg] = list
		for _, i := range p.node.Next {
			visit(place{p.pkg, &p.in.Nodes[i], p.in}, u)
		}
		for _, same := range named[p.node.Name] {
			visit(same, u)
		}
	}
	for _, pkg := range roots {
		for _, g := range graphs[pkg] {
			for i := range g.Secrets {
				for _, n := range g.Secrets[i].Nodes {
					visit(place{pkg, &g.Nodes[n], g}, Use{Secret: &g.Secrets[i], From: pkg})
				}
			}
		}
	}
	return uses
}
