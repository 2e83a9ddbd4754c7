package machine

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// When only memory safety is proved, a place counts as read only if its value steers a branch
// or an access, which lets more paths merge. So each place that is written has its sources:
// the places, at the start of the state's run, that its value came from. Data has none, since
// any value would have done.

func (m *Machine) use(p Place) {
	sources := []Place{p}
	if m.words[p].Data {
		return
	} else if m.written.has(p) {
		sources = m.sources[p]
	}
	for _, s := range sources {
		if !slices.Contains(m.inputs, s) {
			m.inputs = append(m.inputs, s)
		}
	}
}

func (m *Machine) derive(p Place, t *term.Term) {
	if t.Data || len(m.inputs) == 0 {
		delete(m.sources, p)
		return
	} else if m.sources == nil {
		m.sources = map[Place][]Place{}
	}
	m.sources[p] = slices.Clone(m.inputs)
}

// steer notes that all that the instruction has read so far matters.
func (m *Machine) steer() {
	for _, p := range m.inputs {
		m.read.add(p)
	}
}

// readLater adds to what s has read the places that the run after it depends on.
func (s *state) readLater(later set) {
	for i, w := range later {
		s.read[i] |= w &^ s.written[i]
	}
	for p, sources := range s.sources {
		for _, source := range sources {
			if later.has(p) {
				s.read.add(source)
			}
		}
	}
}
