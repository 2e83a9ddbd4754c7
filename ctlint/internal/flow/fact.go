package flow

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
)

// maxFact bounds the bytes of the summaries that come with a function's own.
// Calling one that was left out is reported like any unknown call.
const maxFact = 64 << 10

// maxFacts bounds the bytes that a package with no directive exports. To its
// importers, the functions that come after are opaque.
const maxFacts = 4 << 20

// A Fact carries the summary of an exported function to other packages. After
// it come the summaries of the closures and methods that it can hand out, since
// a caller may not be able to name them.
type Fact struct{ Functions []*packed }

func (*Fact) AFact()           {}
func (f *Fact) String() string { return "summary" }

// A packed is a summary that is decoded only if it is called.
type packed struct {
	Name    string
	Summary []byte
	Secret  bool     // it hands out a secret, so that it is never left out
	Refers  []string // functions, and methods of dynamic types
	Files   fileTable
}

func (e *engine) importFact(f *function) {
	var fact Fact
	if !e.Pass.ImportObjectFact(f.obj, &fact) {
		return
	}
	for _, p := range fact.Functions[1:] {
		e.imported[p.Name] = p
	}
	e.unpack(f, fact.Functions[0])
}

// unpack gives f the summary in p, and reports whether there was one.
func (e *engine) unpack(f *function, p *packed) bool {
	if p == nil {
		return false
	}
	s := new(summary)
	if err := gob.NewDecoder(bytes.NewReader(p.Summary)).Decode(s); err != nil {
		panic(fmt.Sprintf("ctlint: reading the summary of %s: %v", p.Name, err))
	}
	for _, src := range s.Sources {
		p.Files.restore(src.Path)
	}
	for i := range s.Sinks {
		d := &s.Sinks[i]
		for j := range d.Leaks {
			p.Files.restore(d.Leaks[j].Path)
			d.atCall = append(d.atCall, &sink.Sink{Leak: &d.Leaks[j]})
		}
		if d.Name != "" {
			d.inside = &sink.Sink{Name: d.Name}
		}
	}
	f.summary, f.packed = s, p
	return true
}

func (e *engine) exportFacts() {
	var exported []*function
	for _, fn := range e.inventory.Entries {
		if f := e.function(fn); f.obj != nil && f.obj.Exported() && fn.Origin() == nil {
			exported = append(exported, f)
		}
	}
	// A method of an unexported generic type can be called from outside, though
	// only its instances have been checked.
	checked := len(e.Exposed)
	for _, fn := range e.inventory.Templates {
		f := e.function(fn)
		e.settle(f)
		exported = append(exported, f)
	}
	e.Exposed = e.Exposed[:checked]

	x := &exporter{engine: e, refers: map[*function][]string{}, byName: map[string]*function{}, packages: finding.NamesOf(e.Pass.Pkg)}
	for _, f := range exported {
		x.discover(f)
	}
	x.exportGlobals()
	e.Accept(e.Marks, e.repeats)
	e.FindNearestLeaks()
	size := 0
	for _, f := range exported {
		if f.summary == nil || size > maxFacts && e.Marks.Empty() && !f.summary.hasSecret() {
			continue
		}
		fact := x.fact(f)
		for _, p := range fact.Functions {
			size += len(p.Summary)
		}
		e.Pass.ExportObjectFact(f.obj, fact)
	}
}

type exporter struct {
	*engine
	refers   map[*function][]string
	byName   map[string]*function
	packages finding.Names
}

// discover summarises the functions that the summary of f refers to.
func (x *exporter) discover(f *function) {
	if _, ok := x.refers[f]; ok || f.body == nil {
		return
	}
	x.refers[f] = nil
	if x.settle(f); f.summary == nil {
		return
	}
	add := func(name string, g *function) {
		if g != nil && !slices.Contains(x.refers[f], name) {
			x.refers[f] = append(x.refers[f], name)
			x.byName[name] = g
			x.discover(g)
		}
	}
	for _, c := range f.summary.Cells {
		name := c.Step.Name
		if c.Step.Op != heap.OpObject || name == "" {
			continue
		}
		add(name, x.lookup(name))
		if t := x.Types[name]; t != nil {
			for sel := range x.Program.Prog.MethodSets.MethodSet(t).Methods() {
				id := sel.Obj().(*types.Func).Id()
				add(methodName(name, id), x.method(name, id))
			}
			continue
		}
		for _, method := range x.importedMethods(name) {
			add(method, x.lookup(method))
		}
	}
}

// importedMethods names the methods of a dynamic type that only facts tell of.
func (x *exporter) importedMethods(typ string) []string {
	var names []string
	prefix := methodName(typ, "")
	for name := range x.imported {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (x *exporter) fact(f *function) *Fact {
	fact := &Fact{[]*packed{x.pack(f)}}
	seen, size := map[string]bool{}, 0
	for i := 0; i < len(fact.Functions); i++ {
		for _, name := range fact.Functions[i].Refers {
			if seen[name] {
				continue
			}
			seen[name] = true
			p := x.imported[name]
			if g := x.byName[name]; g != nil && g.summary != nil {
				p = x.pack(g)
			}
			if p != nil && (p.Secret || size+len(p.Summary) <= maxFact) {
				size += len(p.Summary)
				fact.Functions = append(fact.Functions, &packed{name, p.Summary, p.Secret, p.Refers, p.Files})
			}
		}
	}
	return fact
}

func (x *exporter) pack(f *function) *packed {
	if f.packed != nil {
		return f.packed
	}
	s := *f.summary
	s.Sources = mapSlice(s.Sources, func(src sink.Source) sink.Source { src.Path = mapSlice(src.Path, x.detach); return src })
	s.Calls = mapSlice(s.Calls, x.acceptCall)
	s.Sinks = mapSlice(s.Sinks, func(d summarySink) summarySink {
		for _, to := range d.atCall {
			d.Leaks = append(d.Leaks, *to.Leak)
		}
		for level, first := range d.inside.Nearest {
			if first != nil {
				l := sink.LeakBehind(f.name, d.inside, sink.Level(level))
				l.Path = mapSlice(l.Path, x.detach)
				if n := len(d.Leaks); n > 0 && d.Leaks[n-1].Cause == l.Cause && slices.Equal(d.Leaks[n-1].Path, l.Path) {
					d.Leaks = d.Leaks[:n-1] // the same leak, now known at a higher level
				}
				d.Leaks = append(d.Leaks, l)
			}
		}
		if x.Operations && len(d.inside.Edges) > 0 {
			d.Name = fmt.Sprint(x.Pass.Pkg.Path(), " ", f.name, " ", d.Cell, " ", d.Filter)
			d.inside.Name = d.Name
		}
		return d
	})
	s.Sinks = slices.DeleteFunc(s.Sinks, func(d summarySink) bool { return d.Leaks == nil && d.Name == "" })

	var files fileTable
	for i := range s.Sources {
		s.Sources[i].Path = files.abridge(s.Sources[i].Path)
	}
	for i := range s.Sinks {
		s.Sinks[i].Leaks = mapSlice(s.Sinks[i].Leaks, func(l sink.Leak) sink.Leak { l.Path = files.abridge(l.Path); return l })
	}

	var buf bytes.Buffer
	if err := gob.NewEncoder(&buf).Encode(&s); err != nil {
		panic(fmt.Sprintf("ctlint: writing the summary of %s: %v", f.name, err))
	}
	f.packed = &packed{f.name, buf.Bytes(), s.hasSecret(), x.refers[f], files}
	return f.packed
}

func mapSlice[T any](s []T, f func(T) T) []T {
	out := make([]T, len(s))
	for i, v := range s {
		out[i] = f(v)
	}
	return out
}

// detach makes a step readable in another package.
func (x *exporter) detach(s finding.Step) finding.Step {
	if s.Pos.IsValid() {
		at := x.Pass.Fset.Position(s.Pos)
		s.Pos, s.Where = token.NoPos, finding.Place{File: at.Filename, Line: at.Line, Column: at.Column}
		s = x.packages.Shorten(s)
	}
	return s
}
