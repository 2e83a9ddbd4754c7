package asm

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// everything is the source that stands for all that the function can reach.
const everything set = 1

// A tracer works out the model of one Go declaration. It does not know what
// is secret: it follows every input, as a source with a bit of its own.
type tracer struct {
	pkg    *Package
	sizes  types.Sizes
	params []*types.Var
	model  model.Model

	numbers  map[string]int // the model's number for each part
	bits     map[int]set    // the source for each such number
	sources  [][]int        // and back; the last bit is shared by all that come late
	objects  []*object
	objectAt map[objectKey]set

	written   map[*cell]set // the sources stored in each cell
	repointed map[*cell]set // the objects whose addresses are stored in each cell
	stale     bool          // repointed has grown, so earlier loads saw too little
	leaks     map[leak]set
	lost      bool // an instruction may have done anything

	align int64 // the largest alignment computed from a stack address
	phase int64 // the caller's stack pointer modulo maxAlign, in this run
	site  site  // the current instruction
	steps int
}

type site struct {
	fn    *function
	instr int32
}

type leak struct {
	pos   token.Pos
	cause finding.Cause
}

func (p *Package) analyse(decl *types.Func, fn *function) *model.Model {
	a := &tracer{
		pkg: p, sizes: p.pass.TypesSizes, params: directive.Params(decl.Signature()),
		numbers: map[string]int{}, bits: map[int]set{}, sources: make([][]int, 1),
		objects: make([]*object, firstObject), objectAt: map[objectKey]set{},
		written: map[*cell]set{}, repointed: map[*cell]set{}, leaks: map[leak]set{},
		align: p.arch.StackAlign,
	}
	fn.prepare(p.arch)
	results := slices.Collect(decl.Signature().Results().Variables())
	in, out := arguments(a.sizes, a.params, results, fn.frame.Args)
	entry := new(state)
	for i := range entry.regs {
		entry.regs[i] = unset
	}
	for i := range in {
		entry.stack.store(in[i].start, in[i].end, a.content(&in[i]))
	}

	returned := make([]value, len(out))
	for a.stale = true; a.stale; {
		a.stale = false
		for a.phase = 0; a.phase < a.align; a.phase += p.arch.StackAlign {
			if exit := a.run(fn, entry.clone(), 0, 0); exit != nil {
				for i, c := range out {
					returned[i] = returned[i].mix(exit.stack.load(c.start, c.end))
				}
			}
		}
	}
	a.site = site{fn, -1}
	if a.steps >= maxSteps {
		a.giveUp(finding.TooComplex, decl.Name())
	}

	values, aliases := make([]set, len(results)), make([]set, len(results))
	for i := range out {
		c := &out[i]
		a.keepPublic(c, returned[i])
		values[c.place.Arg] |= returned[i].taint
		if c.role == address || c.role == untyped {
			aliases[c.place.Arg] |= a.behind(returned[i].objects)
		}
	}
	a.summarise(values, aliases)
	if a.lost {
		a.model.Flows = append(a.model.Flows, anyFlow(decl, len(a.model.Parts))...)
	}
	return &a.model
}

// number returns the model's number for p.
func (a *tracer) number(p place) int {
	if p.Global == nil && len(p.Fields) == 0 {
		return p.Arg
	}
	key := p.key()
	if _, ok := a.numbers[key]; !ok {
		a.numbers[key] = len(a.params) + len(a.model.Parts)
		a.model.Parts = append(a.model.Parts, p.Part)
	}
	return a.numbers[key]
}

// source returns the bit that stands for the contents of p.
func (a *tracer) source(p place) set {
	n := a.number(p)
	if a.bits[n] == 0 {
		if len(a.sources) < 64 {
			a.sources = append(a.sources, nil)
		}
		last := len(a.sources) - 1
		a.sources[last], a.bits[n] = append(a.sources[last], n), 1<<last
	}
	return a.bits[n]
}

func (a *tracer) leak(kind finding.Kind, taint set) { a.leakTo(kind, "", taint) }

// leakTo records that the current instruction leaks the sources in taint.
func (a *tracer) leakTo(kind finding.Kind, name string, taint set) {
	if taint == 0 {
		return
	}
	fn := a.site.fn
	pos, op := fn.Pos, "TEXT"
	if a.site.instr >= 0 {
		in := fn.Instrs[a.site.instr]
		pos, op = in.Pos, in.Op
	}
	a.leaks[leak{fn.file.pos(pos), finding.Cause{Kind: kind, Name: name, Instr: op}}] |= taint
}

// giveUp records that the current instruction may leak anything, and move it anywhere.
func (a *tracer) giveUp(kind finding.Kind, name string) {
	a.leakTo(kind, name, everything)
	a.lost = true
}

// summarise fills in the model, given the sources of each result and those that
// each may point to.
func (a *tracer) summarise(values, aliases []set) {
	cells := slices.SortedFunc(maps.Keys(a.written), func(c, d *cell) int {
		return cmp.Compare(c.place.key(), d.place.key())
	})
	stored := map[int]set{}    // by the model's number
	indirect := map[int]bool{} // the store may be several pointers away from the place
	for _, c := range cells {
		n := a.number(c.place)
		stored[n] |= a.written[c]
		indirect[n] = indirect[n] || c.place.closed || c.role == untyped
	}
	for _, o := range a.objects[firstObject:] {
		if o.place.Global != nil && a.lost {
			a.number(o.place) // an instruction that is not known may use its address
		}
	}
	a.sources[0] = model.All(len(a.params) + len(a.model.Parts))

	// inputs lists the sources in s, and whatever the function stores in them.
	inputs := func(s set) []int {
		var list []int
		for done := set(0); s != done; {
			fresh := s &^ done
			done = s
			for bit := range fresh.all {
				for _, n := range a.sources[bit] {
					list = append(list, n)
					s |= stored[n]
				}
			}
		}
		slices.Sort(list)
		return slices.Compact(list)
	}
	flow := func(kind model.PlaceKind, index int, from set, alias bool) {
		if from != 0 {
			to := model.Place{Kind: kind, Index: index}
			a.model.Flows = append(a.model.Flows, model.Flow{To: to, From: inputs(from), Alias: alias})
		}
	}
	for _, n := range slices.Sorted(maps.Keys(stored)) {
		kind := model.Pointee
		if indirect[n] {
			kind = model.Reachable
		}
		flow(kind, n, stored[n], false)
	}
	for i := range values {
		flow(model.Result, i, values[i], false)
		flow(model.Result, i, aliases[i], true)
	}
	for _, l := range slices.SortedFunc(maps.Keys(a.leaks), func(l, m leak) int {
		return cmp.Or(cmp.Compare(l.pos, m.pos), cmp.Compare(l.cause.Kind, m.cause.Kind),
			cmp.Compare(l.cause.Instr, m.cause.Instr), cmp.Compare(l.cause.Name, m.cause.Name))
	}) {
		for _, n := range inputs(a.leaks[l]) {
			a.model.Leaks = append(a.model.Leaks, model.Leak{Arg: n, Cause: l.cause, Pos: l.pos})
		}
	}
}

// anyFlow returns the flows of a function that may move any input to any output.
func anyFlow(decl *types.Func, parts int) (flows []model.Flow) {
	params := directive.Params(decl.Signature())
	inputs := model.All(len(params) + parts)
	for i := range inputs {
		if i >= len(params) || hasPointers(params[i].Type()) {
			flows = append(flows, model.Flow{To: model.Place{Kind: model.Reachable, Index: i}, From: inputs})
		}
	}
	for i := range decl.Signature().Results().Len() {
		flows = append(flows, model.Flow{To: model.Place{Kind: model.Result, Index: i}, From: inputs})
	}
	return flows
}
