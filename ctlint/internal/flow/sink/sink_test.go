package sink

import (
	"go/token"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// The positions of the three leaks in a fixture.
const (
	atUnresolved token.Pos = 10 + iota
	atIndex
	atComparison
)

// fixture returns a graph and its outer sink, which reaches itself and three leaks.
func fixture(strict bool) (*Graph, *Sink) {
	g := NewGraph(token.NewFileSet(), strict)
	outer, inner := new(Sink), new(Sink)
	outer.Edges = []Edge{
		{Pos: atUnresolved, To: g.Leaf(finding.Cause{Kind: finding.Unresolved}, true)},
		{Pos: 2, Callee: "inner", To: inner},
	}
	inner.Edges = []Edge{
		{Pos: 3, Callee: "outer", To: outer},
		{Pos: atIndex, To: g.Leaf(finding.Cause{Kind: finding.Element}, false)},
		{Pos: atComparison, To: g.Leaf(finding.Cause{Kind: finding.Condition}, true)},
	}
	g.Sinks = []*Sink{outer, inner}
	return g, outer
}

func TestEachClassLeaksAtItsLevel(t *testing.T) {
	all := []token.Pos{atUnresolved, atIndex, atComparison}
	for _, c := range []struct {
		class  taint.Class
		strict bool
		want   []token.Pos
	}{
		{taint.Marked, false, all},
		{taint.Assumed, true, all},
		{taint.Assumed, false, nil},
		{taint.Known, false, all[1:]},
		{taint.Credential, false, all[2:]},
	} {
		g, outer := fixture(c.strict)
		use := Use{g.Secret(c.class, nil, finding.Step{Name: "key", Pos: 1}), Edge{Pos: 1, Callee: "outer", To: outer}}
		g.Exposed = []Use{use, use} // a second way to a leak adds no finding
		g.Report()
		var got []token.Pos
		for _, f := range g.Findings {
			got = append(got, f.Pos)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("class %d, strict %t: findings at %v, want %v", c.class, c.strict, got, c.want)
		}
	}
}

func TestImportersLearnTheNearestLeakOfEachLevel(t *testing.T) {
	g, outer := fixture(false)
	g.FindNearestLeaks()
	for level, want := range [levels][]token.Pos{{atUnresolved}, {2, atIndex}, {2, atComparison}} {
		var got []token.Pos
		for _, step := range LeakBehind("outer", outer, Level(level)).Path {
			got = append(got, step.Pos)
		}
		if !slices.Equal(got, want) {
			t.Errorf("level %d: path %v, want %v", level, got, want)
		}
	}
}

func TestPathsAreBounded(t *testing.T) {
	g, _ := fixture(false)
	var path []finding.Step
	for pos := range token.Pos(3 * maxPath) {
		path = g.Sources[g.Secret(taint.Marked, path, finding.Step{Pos: pos + 1})[0].ID()].Path
	}
	if len(path) != maxPath || path[0].Pos != 1 {
		t.Errorf("path %v, want the first %d steps", path, maxPath)
	}
}
