package machine

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The most work on one combination of ranges, and the most splits and instructions on one path.
const (
	maxSteps  = 8_000_000 // twice what any kernel takes
	maxDepth  = 2000
	maxLength = 400_000
)

// search is what a Machine knows of all paths together.
type search struct {
	steps      int
	layouts    map[*asmparse.Func]*layout
	joins      map[position][]*join
	invariants int    // how many have been made
	probe      *probe // while a pass of a loop is tried
}

// A layout has a function's labels, and the end of the loop that starts at each, or 0.
type layout struct {
	labels   []string
	loopEnds []int
}

func (m *Machine) layout() *layout {
	f := m.function
	if m.layouts[f] == nil {
		l := &layout{make([]string, len(f.Instrs)+1), make([]int, len(f.Instrs)+1)}
		for i, in := range f.Instrs {
			for _, operand := range in.Args {
				if target, ok := operand.(asmparse.Target); ok {
					if l.labels[target.Index] = target.String(); target.Index <= i {
						l.loopEnds[target.Index] = i + 1
					}
				}
			}
		}
		if m.layouts == nil {
			m.layouts, m.joins = map[*asmparse.Func]*layout{}, map[position][]*join{}
		}
		m.layouts[f] = l
	}
	return m.layouts[f]
}

// An outcome describes all the paths from a state, none of which was refused.
type outcome struct {
	read set // the places that they depend on
	// The number of the oldest invariant that one of them ends by meeting again, or none.
	// Until all paths from that invariant are done, they depend on more.
	rests int
}

const none = math.MaxInt

// explore follows every path from s, which it uses up.
func (m *Machine) explore(s *state) outcome {
	later := outcome{rests: none}
	then := func(o outcome) {
		s.readLater(o.read)
		later.rests = min(later.rests, o.rests)
	}
	stop := m.advance(s)
	for _, l := range s.loops {
		if l.invariant != nil && m.Opaque {
			for i, w := range s.written {
				l.invariant.written[i] |= w
			}
		}
	}
	switch stop := stop.(type) {
	case split:
		if s.depth == maxDepth {
			m.Refuse("not understood: a loop that has no invariant")
		}
		if stop.divisor == 0 {
			then(m.explore(m.part(s, stop, false)))
		}
		then(m.explore(m.part(s, stop, true)))
	case metInvariant:
		then(outcome{stop.written, stop.number})
	case *invariant:
		o := m.explore(stop.state.clone())
		if o.rests >= stop.number {
			o.rests = none
		}
		then(o)
	case atJoin:
		then(m.join(s))
	}
	later.read = s.read
	return later
}

// A stop is why advance returned: a split, an *invariant to go on from, or one of these.
type stop interface{ stop() }

type (
	finished     struct{}
	atJoin       struct{}
	metInvariant struct{ *invariant }
	endOfPass    struct{} // of a probe
)

func (finished) stop()     {}
func (atJoin) stop()       {}
func (metInvariant) stop() {}
func (endOfPass) stop()    {}
func (split) stop()        {}
func (*invariant) stop()   {}

// advance runs s for as long as it has one future.
func (m *Machine) advance(s *state) (why stop) {
	m.state = s
	before := s.position
	defer func() {
		if r := recover(); r != nil {
			needed, ok := r.(split)
			if !ok {
				panic(r)
			}
			m.state, s.position, why = s, before, needed
		}
	}()
	for layout := m.layout(); ; before = s.position {
		if m.changed, m.inputs = false, m.inputs[:0]; s.next == returned {
			if m.AtReturn != nil && m.probe == nil {
				m.AtReturn()
			}
			return finished{}
		}
		m.steps++
		if s.length++; m.steps >= maxSteps || s.length >= maxLength || s.next == len(s.function.Instrs) {
			m.Refuse("the function may not return")
		}
		m.In = s.function.Instrs[s.next]
		m.Line = m.In.Pos.Line
		if label := layout.labels[s.next]; label != "" {
			if why := m.arrive(label, layout.loopEnds[s.next]); why != nil {
				return why
			}
		}
		if m.Before != nil {
			m.Before()
		}
		m.changed, m.inputs = false, m.inputs[:0]
		s.next++
		m.Kernel.Arch.Step(m)
		if m.Kernel.Ran != nil && m.probe == nil {
			m.Kernel.Ran(m.In)
		}
		if s.from, s.arrival = before.next, justArrived; s.function != before.function {
			layout, s.from = m.layout(), s.next-1
		}
	}
}

// arrive does what is due at a label.
func (m *Machine) arrive(label string, loopEnd int) stop {
	if m.probe != nil {
		return m.probe.arrive(m, label)
	}
	if m.arrival == justArrived && loopEnd != 0 {
		if why := m.atLoop(label, loopEnd); why != nil {
			return why
		}
	}
	if m.arrival != joinDone {
		m.arrival = loopDone
		if m.AtLabel != nil && len(m.callers) == 0 && !(m.Opaque && loopEnd != 0 && m.from >= m.next) && m.AtLabel(label) {
			return atJoin{}
		}
	}
	m.arrival = joinDone
	return nil
}

// A join has the states that were proved from one label and depended on the same places.
type join struct {
	read   set
	proved map[string]bool
}

// join explores s, unless a state that it agrees with was proved before.
func (m *Machine) join(s *state) outcome {
	for _, j := range m.joins[s.position] {
		if j.proved[string(s.key(j.read))] {
			return outcome{j.read, none}
		}
	}
	next := s.clone()
	next.arrival = joinDone
	o := m.explore(next)
	if o.rests == none {
		i := slices.IndexFunc(m.joins[s.position], func(j *join) bool { return slices.Equal(j.read, o.read) })
		if i < 0 {
			i = len(m.joins[s.position])
			m.joins[s.position] = append(m.joins[s.position], &join{o.read, map[string]bool{}})
		}
		m.joins[s.position][i].proved[string(s.key(o.read))] = true
	}
	return o
}

// key is the same for two states if they have the same terms in those places, with the same ranges.
func (s *state) key(places set) []byte {
	key, counts := make([]byte, 0, 256), uint64(0)
	for i, w := range places {
		for ; w != 0; w &= w - 1 {
			t := s.words[64*i+bits.TrailingZeros64(w)]
			key, counts = binary.AppendUvarint(key, uint64(t.ID)), counts|t.Counts
		}
	}
	for v := range variables(counts) {
		key = binary.AppendVarint(binary.AppendVarint(key, s.ranges[v].lo), s.ranges[v].hi)
	}
	return key
}
