package flow

import "slices"

// A summary is all that a caller can notice of a function. Its atoms are
// numbered by its own tables.
type summary struct {
	Cells   []summaryCell // parents come first
	Results []value
	Demands []summaryDemand
	Calls   []summaryCall
	Sources []source
	Lingers bool // it may leave a goroutine running, or a pointer with unknown code
	Appends int  // as in directive.Func
}

// hasSecret reports whether the function hands out a secret that binds any caller.
func (s *summary) hasSecret() bool { return slices.ContainsFunc(s.Sources, source.bindsAll) }

type summaryCell struct {
	Step    step
	Parent  int // unused in a root
	Content value
}

// A summaryDemand requires the data in a cell to be public.
type summaryDemand struct {
	Cell         int
	DeclaredOnly bool
	Leaks        []leak // only in a fact
	Name         string // of inside; only in a fact, under Input.Operations
	atCall       []*demand
	inside       *demand
}

// A summaryCall is a call whose target depends on the caller.
type summaryCall struct {
	Target target
	Callee value
	Args   []value
	Out    value
}

// A summariser copies the part of a frame that outlives it.
type summariser struct {
	*frame
	s       *summary
	cellIDs map[*cell]int
	sources map[int]int
	kept    map[*cell]bool
	queue   []*cell // roots whose contents are yet to be copied
	size    int
}

// summarise returns the summary of a frame at its fixed point. The uses in atCall
// are reported at each call, not in the function.
func (f *frame) summarise(atCall []use, size int) *summary {
	z := &summariser{frame: f, s: new(summary), cellIDs: map[*cell]int{}, sources: map[int]int{}, kept: map[*cell]bool{}}
	z.s.Lingers = f.shared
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
	for _, c := range f.cells {
		if c.parent == nil && c.Op != opObject {
			z.keep(c)
		}
	}
	z.contents()
	if z.size > size {
		panic(overBudget{})
	}
	z.demands(atCall)
	z.contents()
	return z.s
}

// contents copies what has been written below the roots that are kept.
func (z *summariser) contents() {
	for ; len(z.queue) > 0; z.queue = z.queue[1:] {
		z.below(z.queue[0], func(c *cell) {
			if len(c.content) > 0 {
				content, id := z.value(c.content), z.id(c)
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
			c.callee = slices.DeleteFunc(slices.Clone(s.callee), func(a atom) bool { return a.kind() != kindInput && !a.isTaint() })
			c.args = slices.Clone(s.args)
			if !slices.ContainsFunc(all, c.repeats) {
				all = append(all, c)
			}
		}
	}
	if len(all) <= maxApart {
		return all
	}
	for _, s := range all {
		f.spend(len(merged))
		i := slices.IndexFunc(merged, func(t site) bool {
			return s.target.equal(t.target) && len(s.args) == len(t.args) && (f.grain != fine || slices.Equal(s.callee, t.callee))
		})
		if i < 0 {
			merged = append(merged, s)
			continue
		}
		merged[i].callee = merged[i].callee.union(s.callee)
		merged[i].out = merged[i].out.union(s.out)
		for j, v := range s.args {
			merged[i].args[j] = merged[i].args[j].union(v)
		}
	}
	return merged
}

// repeats reports whether s and t call the same func(). One stands for both, since
// a caller repeats the calls that it inherits until nothing changes.
func (s site) repeats(t site) bool {
	return s.Method == "" && len(s.args)+len(t.args)+len(s.Shape.Errors) == 0 &&
		s.likeness() == t.likeness() && slices.Equal(s.callee, t.callee)
}

// demands sorts the uses of the frame: secrets go to the engine to be reported,
// and inputs become demands of the summary.
func (z *summariser) demands(atCall []use) {
	index := map[atom]int{}
	entry := func(a atom) *summaryDemand {
		i, ok := index[a]
		if !ok {
			i = len(z.s.Demands)
			index[a] = i
			d := &demand{inWrapper: z.fn.isWrapper() || z.fn.model != nil && z.grain != abandoned}
			z.e.demands = append(z.e.demands, d)
			z.s.Demands = append(z.s.Demands, summaryDemand{Cell: z.id(z.cell(a)), DeclaredOnly: a.veil() == declaredOnly, inside: d})
		}
		return &z.s.Demands[i]
	}
	for _, u := range atCall {
		for _, a := range u.data {
			if a.kind() == kindBits {
				d := entry(a)
				d.atCall = append(d.atCall, u.to)
			}
		}
	}
	for _, u := range z.uses {
		// A variable-time function may leak its arguments, and nothing else.
		if z.fn.isVarTime() && !u.to.declassifier.IsValid() {
			u.data = slices.DeleteFunc(slices.Clone(u.data), z.isArgument)
		}
		if u.data.has(kindSecret) {
			z.e.exposed = append(z.e.exposed, u)
		}
		for _, a := range u.data {
			if a.kind() == kindBits {
				d := entry(a).inside
				d.edges = append(d.edges, u.edge)
			}
		}
	}
}

// isArgument reports whether the data a may have come in by a parameter.
func (z *summariser) isArgument(a atom) bool {
	if a.kind() == kindSecret {
		return z.e.sources[a.id()].byType
	}
	return z.cell(a).root.Op != opGlobal
}

// gathered returns v with its structs copied into one object, so that the
// variables they came from need not be kept.
func (z *summariser) gathered(v value) value {
	if !v.has(kindFields) {
		return v
	}
	c := z.newRoot(step{Op: opObject})
	z.write(c, v)
	return z.written(c)
}

func (z *summariser) keep(root *cell) {
	if !z.kept[root] {
		z.kept[root] = true
		z.queue = append(z.queue, root)
	}
}

func (z *summariser) id(c *cell) int {
	id, ok := z.cellIDs[c]
	if !ok {
		entry := summaryCell{Step: c.step}
		if c.parent != nil {
			entry.Parent = z.id(c.parent)
		}
		z.keep(c.root)
		id = len(z.s.Cells)
		z.cellIDs[c] = id
		z.s.Cells = append(z.s.Cells, entry)
		z.size++
	}
	return id
}

func (z *summariser) value(v value) value {
	var out []atom
	for _, a := range v {
		id := 0
		if a.hasCell() {
			id = z.id(z.cell(a))
		} else if a.kind() == kindSecret {
			var ok bool
			if id, ok = z.sources[a.id()]; !ok {
				id = len(z.s.Sources)
				z.sources[a.id()] = id
				z.s.Sources = append(z.s.Sources, z.e.sources[a.id()])
			}
		}
		out = append(out, makeAtom(a.kind(), a.veil(), id))
	}
	z.size += len(out)
	return valueOf(out)
}

// absorb reports whether callers would see no difference between s and its
// revision t. If so, the demands of s, which they hold, take in those of t.
func (s *summary) absorb(t *summary) bool {
	// Which secret of a grade a value holds makes no difference.
	same := func(v, w value) bool {
		return slices.EqualFunc(v, w, func(a, b atom) bool { return a.subsumes(b) || b.subsumes(a) })
	}
	if s.Lingers != t.Lingers || !slices.EqualFunc(s.Results, t.Results, same) ||
		!slices.EqualFunc(s.Cells, t.Cells, func(a, b summaryCell) bool {
			return a.Step == b.Step && a.Parent == b.Parent && same(a.Content, b.Content)
		}) ||
		!slices.EqualFunc(s.Demands, t.Demands, func(a, b summaryDemand) bool { return a.Cell == b.Cell && a.DeclaredOnly == b.DeclaredOnly }) ||
		!slices.EqualFunc(s.Calls, t.Calls, func(a, b summaryCall) bool {
			return a.Target.equal(b.Target) && same(a.Callee, b.Callee) && same(a.Out, b.Out) && slices.EqualFunc(a.Args, b.Args, same)
		}) {
		return false
	}
	for i, d := range s.Demands {
		d.inside.edges = append(d.inside.edges, t.Demands[i].inside.edges...)
	}
	return true
}
