package timing

import (
	"bytes"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A recorder notes which primitives are asked for a kernel.
type recorder struct{ seen sync.Map }

func (r *recorder) Select(p *backend.Primitive) backend.Kernel {
	r.seen.Store(p, true)
	return p.Best(cpu.Enabled())
}

// Each operation runs on each class, and together they reach every primitive.
func TestOperations(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	var r recorder
	var trial backend.Trial = &r
	names := map[string]bool{}
	for _, op := range append(Operations(), Planted, Blank) {
		s := op.setUp()
		if names[op.Name] || len(s.classes) < 2 || len(s.classes) > maxClasses {
			t.Errorf("%s: a second of that name, or it has %d classes", op.Name, len(s.classes))
		}
		names[op.Name] = true
		size := len(s.classes[0].next())
		for _, c := range s.classes {
			want := bytes.Clone(c.next())
			input := bytes.Clone(want)
			end := backend.BeginTrial(&trial)
			s.time(input, 1)
			end()
			if len(input) != size || !bytes.Equal(input, want) {
				t.Errorf("%s, class %s: %d bytes for %d, or the run changed them", op.Name, c.name, len(input), size)
			}
		}
		first, varies := bytes.Clone(s.classes[0].next()), false
		for i := 0; i < 20 && !varies; i++ {
			varies = !bytes.Equal(first, s.classes[0].next())
		}
		if !varies {
			t.Errorf("%s: the first class is not random", op.Name)
		}
	}
	for _, p := range backend.All() {
		if _, ok := r.seen.Load(p); !ok {
			t.Errorf("no operation uses %s", p.Name)
		}
	}
}

func TestSamplesAreLabelledAndInterleaved(t *testing.T) {
	var seen []uint8
	addresses := map[*byte]bool{}
	s := sample(Operation{"", func() subject {
		return subject{
			classes: []class{constant("a", []byte{0}), constant("b", []byte{1})},
			load:    func(input []byte) { seen, addresses[&input[0]] = append(seen, input[0]), true },
			run:     func([]byte) {},
		}
	}}, Budget{Samples: 10 * perRound, Time: 1 << 60})
	if len(s.times) != 10*perRound || !bytes.HasSuffix(seen, s.classes) || len(addresses) != 1 {
		t.Errorf("%d samples at %d addresses, of classes\n%v, labelled\n%v", len(s.times), len(addresses), seen, s.classes)
	}
	if changes := bytes.Count(s.classes, []byte{0, 1}); changes < 15 || changes > 65 {
		t.Errorf("not in random order: %v", s.classes)
	}
	if s := sample(Blank, Budget{Samples: 1e6}); len(s.times) != 5*perRound {
		t.Errorf("with no time, %d samples; want one round", len(s.times))
	}
}
