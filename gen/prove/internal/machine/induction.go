package machine

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A body is the instructions of a loop.
type body struct {
	function  *asmparse.Func
	head, end int
}

func (b body) has(i int) bool { return b.head <= i && i < b.end }

// A loop is what a path knows of one that it is in.
type loop struct {
	body
	counted   bool // it ends after a fixed number of passes, which are simply run
	passes    int  // over a length, that were run with no invariant
	unrolled  int  // all passes that were run with no invariant
	invariant *invariant
	now       []*term.Term // the invariant's variables, in those of the path
}

// An invariant is the state at a loop's head after any number of passes. Each pass takes
// a stride from the variable left, and adds one to the variable passes. Since left never
// falls below its range, that ends, and passes stays within its own range.
type invariant struct {
	number       int
	state        *state
	kept         []Place // the others hold junk
	left, passes term.Variable
	stride       int64
	written      set // if places have sources: those that a pass writes, since the next may read them
}

// maxTries is how many passes beyond Peel may fail to give an invariant.
const maxTries = 4

// maxUnrolled is twice the passes of a scan of 256 entries.
const maxUnrolled = 512

// atLoop ends a path that has come back to its invariant, or else tries to find one.
func (m *Machine) atLoop(label string, end int) stop {
	here := body{m.function, m.next, end}
	// Each pass of a counted loop may go over the same length, of which an inner loop's passes are then the measure.
	if i := slices.IndexFunc(m.loops, func(l loop) bool { return l.body == here }); i >= 0 && m.loops[i].counted {
		for _, inner := range m.loops[i+1:] {
			if inner.invariant != nil {
				m.passes &^= 1 << inner.invariant.passes
			}
		}
	}
	m.loops = slices.DeleteFunc(m.loops, func(l loop) bool {
		otherCall := l.invariant != nil && !slices.Equal(l.invariant.state.callers, m.callers)
		return l.function == m.function && (otherCall || !l.has(m.next) || l.body == here && !l.has(m.from))
	})
	i := slices.IndexFunc(m.loops, func(l loop) bool { return l.body == here })
	if i < 0 {
		i, m.loops = len(m.loops), append(m.loops, loop{body: here})
	}
	l := &m.loops[i]
	if l.invariant != nil {
		if m.normalize(label); m.atNextPass(l) && len(m.differences(l.invariant, l.nextPass(m))) == 0 {
			return metInvariant{l.invariant}
		}
	}
	if l.counted || !slices.ContainsFunc(slices.Collect(variables(m.used&^m.passes)), func(v term.Variable) bool { return m.ranges[v].long() }) {
		return m.unroll(l)
	}
	v, failure := m.findInvariant(label, i)
	if failure != nil && l.passes >= m.Peel+maxTries {
		failure.Reason = "no invariant for the loop " + label + ": " + failure.Reason
		panic(failure)
	} else if failure != nil {
		l.passes++
	} else if v != nil {
		return v
	}
	return m.unroll(l)
}

// unroll lets a pass run with no invariant.
func (m *Machine) unroll(l *loop) stop {
	if l.unrolled++; l.unrolled > maxUnrolled {
		m.Refuse("the function may not return")
	}
	return nil
}

func (m *Machine) normalize(label string) {
	if m.AtLoop != nil {
		m.AtLoop(label)
	}
}

// findInvariant returns nothing if the loop is not over a length.
func (m *Machine) findInvariant(label string, index int) (v *invariant, failure *Refusal) {
	first, l, line, in := m.state, &m.loops[index], m.Line, m.In
	defer func() {
		m.state, m.probe, m.Line, m.In, m.changed = first, nil, line, in, false
		if r := recover(); r != nil {
			if failure, _ = r.(*Refusal); failure == nil {
				panic(r)
			}
		}
	}()
	trial := &probe{body: l.body}
	second := m.onePass(first, trial)
	if l.counted = trial.counted; second == nil || l.counted {
		return nil, nil
	}
	v = &invariant{written: make(set, len(first.read))}
	for x := range variables(first.used &^ first.passes) {
		if stride := second.ranges[x].lo - first.ranges[x].lo; stride > 0 {
			v.left, v.stride = x, stride
		}
	}
	if v.stride == 0 {
		return nil, nil
	} else if l.passes < m.Peel || l.passes >= m.Peel+maxTries+1 {
		m.Refuse("its passes differ")
	}
	if m.Opaque && l.passes == 0 { // no claim has set Peel, and a first pass may ask for more than it takes
		third := m.onePass(second, &probe{body: l.body, free: true})
		if third != nil && third.ranges[v.left].lo-second.ranges[v.left].lo != v.stride {
			m.Refuse("its passes differ")
		}
	}
	m.state, m.probe, m.changed = first, nil, false
	m.normalize(label)
	trial = &probe{body: l.body, normalize: true}
	if second = m.onePass(first, trial); second == nil || second.ranges[v.left].lo-first.ranges[v.left].lo != v.stride {
		m.Refuse("its passes differ")
	}

	// Drop each guess that one pass does not keep, until the others stand.
	guesses := m.guess(first, second, v)
	for {
		m.assume(first, index, v, guesses)
		after := m.onePass(v.state, &probe{body: l.body, normalize: true, free: true})
		if after == nil {
			m.Refuse("a pass does not come back")
		}
		m.state = after
		wrong := m.differences(v, after.loops[index].nextPass(m))
		if len(wrong) == 0 {
			break
		}
		for _, p := range wrong {
			guesses[p] = guesses[p][1:]
		}
	}
	m.state = first
	if len(m.differences(v, map[term.Variable]*term.Term{v.passes: m.Number(0)})) > 0 {
		m.Refuse("a guess is wrong for the first pass")
	}
	m.invariants++
	v.number = m.invariants
	return v, nil
}

// guess returns, for each place, what it might hold after any number of passes, best first.
func (m *Machine) guess(first, second *state, v *invariant) [][]*term.Term {
	v.state = first.clone()
	r := first.ranges[v.left]
	v.passes = m.newVariable(v.state, span{0, (r.hi - r.lo) / v.stride})
	v.state.passes |= 1 << v.passes
	restated := m.Substitution(map[term.Variable]*term.Term{v.left: m.Apply(term.Add, m.Variable(v.left), m.Linear(0, term.Multiple{Of: v.passes, Times: v.stride}))})
	g := progression{m, m.Variable(v.passes), map[[2]*term.Term]*term.Term{}}
	guesses := make([][]*term.Term, len(first.words))
	for p, a := range first.words {
		b := second.words[p]
		if t := g.of(a, b); t != nil {
			guesses[p] = append(guesses[p], restated(t))
		}
		if a != b && a.Op == term.Const && b.Op == term.Const && a.Width == 64 { // two lanes
			guesses[p] = append(guesses[p], m.Concat(g.of(m.Slice(a, 0, 32), m.Slice(b, 0, 32)), g.of(m.Slice(a, 32, 32), m.Slice(b, 32, 32))))
			if step := b.K - a.K; step>>32 == step&(1<<32-1) {
				slices.Reverse(guesses[p])
			}
		}
	}
	for i, l := range v.state.loops {
		v.state.loops[i].now = slices.Clone(l.now)
		for j, t := range l.now {
			if t != nil {
				v.state.loops[i].now[j] = restated(t)
			}
		}
	}
	return guesses
}

// assume makes the best guesses the state of v.
func (m *Machine) assume(first *state, index int, v *invariant, guesses [][]*term.Term) {
	s, l := v.state, &v.state.loops[index]
	s.arrival, v.kept = joinDone, nil
	for p, g := range guesses {
		if len(g) > 0 {
			s.words[p], v.kept = g[0], append(v.kept, Place(p))
		} else {
			s.words[p] = m.Junk(first.words[p].Width)
		}
	}
	l.invariant, l.passes, l.now = v, first.loops[index].passes+1, make([]*term.Term, term.MaxCounts)
	for x := range variables(s.used) {
		l.now[x] = m.Variable(x)
	}
}

// nextPass returns the values that the invariant's variables have one pass after the path met it.
func (l *loop) nextPass(m *Machine) map[term.Variable]*term.Term {
	v, values := l.invariant, map[term.Variable]*term.Term{}
	for x := range variables(v.state.used) {
		values[x] = l.now[x]
	}
	values[v.left], values[v.passes] = m.Plus(values[v.left], -v.stride), m.Plus(values[v.passes], 1)
	return values
}

// atNextPass decides whether enough is left for the invariant to hold after this pass.
func (m *Machine) atNextPass(l *loop) bool {
	v := l.invariant
	return !m.less(l.now[v.left], m.Number(v.state.ranges[v.left].lo+v.stride))
}

// differences lists the places in which the present state is not v's, with those values of its variables.
func (m *Machine) differences(v *invariant, values map[term.Variable]*term.Term) (wrong []Place) {
	instance := m.Substitution(values)
	for _, p := range v.kept {
		if want, got := instance(v.state.words[p]), m.words[p]; want != got && (m.Equal == nil || !m.Equal(want, got)) {
			wrong = append(wrong, p)
		}
	}
	return wrong
}
