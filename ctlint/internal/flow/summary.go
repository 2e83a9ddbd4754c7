package flow

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A summary is all that a caller can notice of a function. Its atoms are
// numbered by its own tables.
type summary struct {
	Cells   []summaryCell // parents come first
	Results []taint.Value
	Sinks   []summarySink
	Calls   []summaryCall
	Sources []sink.Source
	Retains bool // it may leave a goroutine running, or a pointer with unknown code

	// LosesSecret says that it, or a callee, is too complex and has a marked secret.
	LosesSecret bool

	Appends int // as in directive.Func
}

// hasSecret reports whether the function hands out a secret that binds any caller.
func (s *summary) hasSecret() bool {
	return s.LosesSecret || slices.ContainsFunc(s.Sources, sink.Source.BindsAll)
}

type summaryCell struct {
	Step    heap.Step
	Parent  int // unused in a root
	Content taint.Value
}

// A summarySink requires the data in a cell to be public.
type summarySink struct {
	Cell   int
	Filter taint.Filter
	Leaks  []sink.Leak // only in a fact
	Name   string      // of inside; only in a fact, under Input.Operations
	atCall []*sink.Sink
	inside *sink.Sink
}

// A summaryCall is a call whose target depends on the caller.
type summaryCall struct {
	Target target
	Callee taint.Value
	Args   []taint.Value
	Out    taint.Value
}

// A summariser copies the part of a frame that outlives it.
type summariser struct {
	*frame
	s       *summary
	cellIDs map[*heap.Cell]int
	sources map[int]int
	kept    map[*heap.Cell]bool
	queue   []*heap.Cell // roots whose contents are yet to be copied
	size    int
}

// summarise returns the summary of a frame at its fixed point. The uses in atCall
// are reported at each call, not in the function.
func (f *frame) summarise(atCall []sink.Use, size int) *summary {
	z := &summariser{frame: f, s: new(summary), cellIDs: map[*heap.Cell]int{}, sources: map[int]int{}, kept: map[*heap.Cell]bool{}}
	z.s.Retains, z.s.LosesSecret = f.shared, f.losesSecret
	if f.fn.marks != nil {
		z.s.Appends = f.fn.marks.Appends
	}
	for _, v := range f.results {
		z.s.Results = append(z.s.Results, z.value(z.gathered(v)))
	}
	for _, s := range f.pendingSites() {
		c := summaryCall{Target: s.target, Callee: z.value(s.callee), Out: z.value(s.out)}
		c.Target.Trusted = c.Target.Trusted || f.fn.isVarTime()
		for _, v := range s.args {
			c.Args = append(c.Args, z.value(z.gathered(v)))
		}
		z.s.Calls = append(z.s.Calls, c)
	}
	for _, c := range f.Cells {
		if c.Parent == nil && c.Op != heap.OpObject {
			z.keep(c)
		}
	}
	z.contents()
	if z.size > size {
		panic(heap.OverBudget{})
	}
	z.sinks(atCall)
	z.contents()
	return z.s
}

// contents copies what has been written below the roots that are kept.
func (z *summariser) contents() {
	for ; len(z.queue) > 0; z.queue = z.queue[1:] {
		z.Below(z.queue[0], func(c *heap.Cell) {
			if len(c.Content) > 0 {
				content, id := z.value(c.Content), z.id(c)
				z.s.Cells[id].Content = content
			}
		})
	}
}

// maxApart is the number of pending calls beyond which those that share a
// position and a callee are merged, since they multiply along chains of calls.
const maxApart = 8

// pendingSites returns the calls that are left to the callers.
func (f *frame) pendingSites() []site {
	var all, merged []site
	for _, s := range f.sites {
		if s.pending {
			c := *s
			c.callee = slices.DeleteFunc(slices.Clone(s.callee), func(a taint.Atom) bool { return a.Kind() != taint.Input && !a.IsTaint() })
			c.args = slices.Clone(s.args)
			if !slices.ContainsFunc(all, c.repeats) {
				all = append(slices.DeleteFunc(all, func(t site) bool { return t.repeats(c) }), c)
			}
		}
	}
	if len(all) <= maxApart {
		return all
	}
	for _, s := range all {
		f.Spend(len(merged))
		i := slices.IndexFunc(merged, func(t site) bool {
			return s.target.equal(t.target) && len(s.args) == len(t.args) && (f.precision != fine || slices.Equal(s.callee, t.callee))
		})
		if i < 0 {
			merged = append(merged, s)
			continue
		}
		merged[i].callee = merged[i].callee.Union(s.callee)
		merged[i].out = merged[i].out.Union(s.out)
		for j, v := range s.args {
			merged[i].args[j] = merged[i].args[j].Union(v)
		}
	}
	return merged
}

// repeats reports whether s calls the same func() as t, and can report nothing more. Then t
// stands for both, since a caller repeats the calls that it inherits until nothing changes.
func (s site) repeats(t site) bool {
	return s.Method == "" && len(s.args)+len(t.args)+len(s.Shape.Errors) == 0 &&
		(s.likeness() == t.likeness() || s.Trusted && t.Method == "" && !t.Trusted) && slices.Equal(s.callee, t.callee)
}

// sinks sorts the uses of the frame: secrets go to the engine to be reported,
// and inputs become sinks of the summary.
func (z *summariser) sinks(atCall []sink.Use) {
	index := map[taint.Atom]int{}
	entry := func(a taint.Atom) *summarySink {
		i, ok := index[a]
		if !ok {
			i = len(z.s.Sinks)
			index[a] = i
			d := &sink.Sink{InWrapper: z.fn.isWrapper() || z.fn.model != nil && z.precision != abandoned}
			z.e.Sinks = append(z.e.Sinks, d)
			z.s.Sinks = append(z.s.Sinks, summarySink{Cell: z.id(z.Cell(a)), Filter: a.Mask(), inside: d})
		}
		return &z.s.Sinks[i]
	}
	for _, u := range atCall {
		for _, a := range u.Data {
			if a.Kind() == taint.Bits {
				d := entry(a)
				d.atCall = append(d.atCall, u.To)
			}
		}
	}
	for _, u := range z.uses {
		// A variable-time function may leak its arguments, and nothing else.
		if z.fn.isVarTime() && !u.To.Declassifier.IsValid() {
			u.Data = slices.DeleteFunc(slices.Clone(u.Data), z.isArgument)
		}
		if u.Data.Has(taint.Secret) {
			z.e.Exposed = append(z.e.Exposed, u)
		}
		for _, a := range u.Data {
			if a.Kind() == taint.Bits {
				d := entry(a).inside
				d.Edges = append(d.Edges, u.Edge)
			}
		}
	}
}

// isArgument reports whether the data a may have come in by a parameter.
func (z *summariser) isArgument(a taint.Atom) bool {
	if a.Kind() == taint.Secret {
		return z.e.Sources[a.ID()].IsByType()
	}
	return z.Cell(a).Root.Op != heap.OpGlobal
}

// gathered returns v with its structs copied into one object, so that the
// variables they came from need not be kept.
func (z *summariser) gathered(v taint.Value) taint.Value {
	if !v.Has(taint.Fields) {
		return v
	}
	c := z.NewRoot(heap.Step{Op: heap.OpObject})
	z.Write(c, v)
	return z.Written(c)
}

func (z *summariser) keep(root *heap.Cell) {
	if !z.kept[root] {
		z.kept[root] = true
		z.queue = append(z.queue, root)
	}
}

func (z *summariser) id(c *heap.Cell) int {
	id, ok := z.cellIDs[c]
	if !ok {
		entry := summaryCell{Step: c.Step}
		if c.Parent != nil {
			entry.Parent = z.id(c.Parent)
		}
		z.keep(c.Root)
		id = len(z.s.Cells)
		z.cellIDs[c] = id
		z.s.Cells = append(z.s.Cells, entry)
		z.size++
	}
	return id
}

func (z *summariser) value(v taint.Value) taint.Value {
	var out []taint.Atom
	for _, a := range v {
		id := 0
		if a.HasCell() {
			id = z.id(z.Cell(a))
		} else if a.Kind() == taint.Secret {
			var ok bool
			if id, ok = z.sources[a.ID()]; !ok {
				id = len(z.s.Sources)
				z.sources[a.ID()] = id
				z.s.Sources = append(z.s.Sources, z.e.Sources[a.ID()])
			}
		}
		out = append(out, taint.MakeAtom(a.Kind(), a.Mask(), id))
	}
	z.size += len(out)
	return taint.ValueOf(out)
}

// absorb reports whether callers would see no difference between s and its
// revision t. If so, the sinks of s, which they hold, take in those of t.
func (s *summary) absorb(t *summary) bool {
	// Which secret of a class a value holds makes no difference.
	same := func(v, w taint.Value) bool {
		return slices.EqualFunc(v, w, func(a, b taint.Atom) bool { return a.Subsumes(b) || b.Subsumes(a) })
	}
	if s.Retains != t.Retains || s.LosesSecret != t.LosesSecret || !slices.EqualFunc(s.Results, t.Results, same) ||
		!slices.EqualFunc(s.Cells, t.Cells, func(a, b summaryCell) bool {
			return a.Step == b.Step && a.Parent == b.Parent && same(a.Content, b.Content)
		}) ||
		!slices.EqualFunc(s.Sinks, t.Sinks, func(a, b summarySink) bool { return a.Cell == b.Cell && a.Filter == b.Filter }) ||
		!slices.EqualFunc(s.Calls, t.Calls, func(a, b summaryCall) bool {
			return a.Target.equal(b.Target) && same(a.Callee, b.Callee) && same(a.Out, b.Out) && slices.EqualFunc(a.Args, b.Args, same)
		}) {
		return false
	}
	for i, d := range s.Sinks {
		d.inside.Edges = append(d.inside.Edges, t.Sinks[i].inside.Edges...)
	}
	return true
}
