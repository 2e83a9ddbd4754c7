// Package sink is the graph from sources of secrets, through the calls that pass them
// on, to the operations that leak them. A finding is a path in it.
package sink

import (
	"go/token"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
)

// A Graph joins a package's sources of secrets to the places where they leak.
type Graph struct {
	fset   *token.FileSet
	strict bool // the package is

	Sources   []Source
	sourceIDs map[sourceKey]int
	leaves    map[leafKey]*Sink
	trusts    map[Assumption]*Sink
	Sinks     []*Sink

	Exposed       []Use // secrets that meet a sink
	Declassifiers map[token.Pos]bool
	Assumed       []Assumption
	Findings      []finding.Finding
}

func NewGraph(fset *token.FileSet, strict bool) *Graph {
	return &Graph{
		fset: fset, strict: strict, sourceIDs: map[sourceKey]int{}, leaves: map[leafKey]*Sink{},
		trusts: map[Assumption]*Sink{}, Declassifiers: map[token.Pos]bool{},
	}
}

// Report adds a finding for each leak that an exposed secret reaches.
func (g *Graph) Report() {
	for _, u := range g.Exposed {
		for _, a := range u.Data {
			if a.Kind() == taint.Secret && (g.strict || g.Sources[a.ID()].BindsAll()) {
				g.follow(g.Sources[a.ID()], u.Edge, nil, token.NoPos)
			}
		}
	}
}

// A Leak is what happens to data at the end of its way.
type Leak struct {
	Cause finding.Cause
	Level Level
	Path  []finding.Step // within another package
}

// A Level says which secrets a leak gives away. Each includes those before it.
type Level uint8

// The levels.
const (
	Possible   Level = iota // marked ones, on which what cannot be followed counts as a leak
	Certain                 // known keys too
	Comparison              // even credentials
	levels
)

// levelFor returns the lowest level at which a secret of the class leaks.
func levelFor(class taint.Class) Level {
	switch class {
	case taint.Known:
		return Certain
	case taint.Credential:
		return Comparison
	}
	return Possible
}

// A Sink is the requirement that some data be public. Sinks form a graph
// from the inputs of a function, through the calls that pass them on, to leaks.
// So a summary has one sink for each input, however many leaks lie behind it.
type Sink struct {
	Edges []Edge

	Leak         *Leak          // or
	trust        *Assumption    // what is relied on if a secret gets here, or
	Declassifier token.Pos      // the directive that is of use if a secret gets here, or
	Operation    operation.Kind // what is done, and allowed, if a secret gets here

	accepted bool // a //ct:ignore covers the Leak
	open     bool // an importer may hand it a secret

	Name string // by which the graphs of operations of other packages know it

	InWrapper bool          // its edges have no position, so each caller needs its own finding
	reached   [levels]bool  // by a secret that needs that level
	Nearest   [levels]*Edge // on a shortest way to a leak of at least that level
}

// An Edge is an operation or a call at pos.
type Edge struct {
	Pos    token.Pos
	Callee string
	To     *Sink
}

// A Use is data that meets a sink.
type Use struct {
	Data taint.Value
	Edge
}

type leafKey struct {
	cause    finding.Cause
	compares bool
}

// Leaf returns the sink that ends in the given leak.
func (g *Graph) Leaf(cause finding.Cause, compares bool) *Sink {
	key := leafKey{cause, compares}
	if g.leaves[key] == nil {
		if cause.Kind == finding.Unfollowed && known.VariableTime(cause.Name) {
			cause.Kind = finding.VarTime
		}
		leak := &Leak{Cause: cause, Level: Certain}
		switch kind := cause.Kind; {
		case kind == finding.TooComplex, kind == finding.Unresolved, kind == finding.UnknownOp, kind == finding.StrayStore, kind == finding.Unfollowed:
			leak.Level = Possible
		case compares:
			leak.Level = Comparison
		}
		g.leaves[key] = &Sink{Leak: leak}
	}
	return g.leaves[key]
}

// follow reports the leaks that a secret reaches by way of an edge. A leak
// stands at the last position on the path to it.
func (g *Graph) follow(src Source, via Edge, path []finding.Step, at token.Pos) {
	d := via.To
	if via.Pos.IsValid() {
		at = via.Pos
	}
	switch {
	case d.Declassifier.IsValid():
		g.Declassifiers[d.Declassifier] = true
	case d.trust != nil:
		if at.IsValid() {
			g.Assumed = append(g.Assumed, Assumption{Kind: d.trust.Kind, Pos: at, Name: d.trust.Name})
		}
	case d.Leak != nil:
		if at.IsValid() && d.Leak.Level >= levelFor(src.Class) {
			path = slices.Concat(src.Path, path, d.Leak.Path)
			g.Findings = append(g.Findings, finding.Finding{Pos: at, Cause: d.Leak.Cause, Path: path})
		}
	default:
		reached := &d.reached[levelFor(src.Class)]
		if *reached {
			return
		}
		*reached = true
		if via.Pos.IsValid() && len(path) < maxPath {
			path = append(slices.Clip(path), finding.Step{Kind: finding.PassedTo, Name: via.Callee, Pos: via.Pos})
		}
		for _, next := range d.Edges {
			g.follow(src, next, path, at)
		}
		*reached = !d.InWrapper
	}
}

// Excuse counts as useful every declassifier behind d.
func (g *Graph) Excuse(d *Sink, seen map[*Sink]bool) {
	if seen[d] {
		return
	}
	seen[d], d.open = true, true
	if d.Declassifier.IsValid() {
		g.Declassifiers[d.Declassifier] = true
	}
	for _, next := range d.Edges {
		g.Excuse(next.To, seen)
	}
}

// FindNearestLeaks fills in Sink.Nearest, by a search backwards from the leaks.
func (g *Graph) FindNearestLeaks() {
	type link struct {
		from *Sink
		via  *Edge
	}
	into := map[*Sink][]link{}
	var leaves []*Sink
	for _, d := range g.Sinks {
		for i := range d.Edges {
			via := &d.Edges[i]
			if via.To.Leak != nil && !via.To.accepted && into[via.To] == nil {
				leaves = append(leaves, via.To)
			}
			into[via.To] = append(into[via.To], link{d, via})
		}
	}
	for level := range levels {
		queue := slices.DeleteFunc(slices.Clone(leaves), func(d *Sink) bool { return d.Leak.Level < level })
		for i := 0; i < len(queue); i++ {
			for _, l := range into[queue[i]] {
				if l.from.Nearest[level] == nil {
					l.from.Nearest[level] = l.via
					queue = append(queue, l.from)
				}
			}
		}
	}
}

// LeakBehind describes, for a caller of the named function, the nearest leak of a level behind d.
func LeakBehind(name string, d *Sink, level Level) Leak {
	out := Leak{Cause: finding.Cause{Kind: finding.LeakyCallee, Name: name}, Level: level}
	for {
		next := d.Nearest[level]
		if d = next.To; d.Leak != nil {
			out.Path = append(out.Path, finding.Step{Kind: finding.Leaks, Cause: d.Leak.Cause, Pos: next.Pos})
			out.Path = append(out.Path, d.Leak.Path...)
			if n := len(out.Path); n > maxPath {
				out.Path = append(out.Path[:maxPath-1], out.Path[n-1])
			}
			return out
		}
		out.Path = append(out.Path, finding.Step{Kind: finding.PassedTo, Name: next.Callee, Pos: next.Pos})
	}
}
