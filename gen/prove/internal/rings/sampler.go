package rings

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A judge reports whether t is the bit that is set if candidate i is kept.
type judge func(t *term.Term, i int, candidate []*term.Term) bool

func (c *call) SampleBelowQ(count, field, low int) { c.sampler(count, field, low, c.belowQ) }

func (c *call) SampleFlagged(count, field, low int, flags string) {
	c.sampler(count, field, low, c.flagged(flags))
}

// belowQ keeps the candidates below q, by the sign of a difference.
func (c *call) belowQ(t *term.Term, _ int, candidate []*term.Term) bool {
	return t.Op == term.Slice && t.K == 31 && t.A.Width == 32 && t.A.Op == term.Add && t.A.B == c.Const(32, uint64(-c.Q)) && c.hasBits(t.A.A, candidate)
}

// flagged keeps the candidates whose bits are set in a parameter.
func (c *call) flagged(name string) judge {
	var flags []*term.Term // each an input of its own, so that it stays one
	for range 8 * c.param(name, 0, machine.Pointer) {
		flags = append(flags, c.Input(1, 2))
	}
	for b := range slices.Chunk(flags, 8) {
		c.Array(name).Initial = append(c.Array(name).Initial, machine.Join(c.Concatenate(b))...)
	}
	return func(t *term.Term, i int, _ []*term.Term) bool { return i < len(flags) && t == flags[i] }
}

// sampler is for count candidates, each the low bits of a field of in. It
// proves that out starts with those that are kept, in order, and that n counts them.
//
// The kernel must go in steps of one store and equally many candidates. By induction it
// is enough that each store is at the count so far, and that for every choice of the
// step's candidates it starts with those kept, and their number is added to the count.
func (c *call) sampler(count, field, low int, keeps judge) {
	in := c.bitString("in", count*field)
	c.param("out", count*c.Size, machine.Pointer)
	c.param("n", 8, machine.Result)
	var stores []store // of the only path, since every count is one number
	c.Array("out").Stored = func(offset *term.Term, v machine.Bytes) { stores = append(stores, store{offset, v, c.Line}) }
	c.AtReturn = func() {
		c.steps(stores, count, keeps, func(i int) []*term.Term { return in[i*field:][:low] })
	}
}

// A store is a write to out.
type store struct {
	offset *term.Term
	bytes  machine.Bytes
	line   int
}

func (c *call) steps(stores []store, count int, keeps judge, candidate func(i int) []*term.Term) {
	steps := len(stores)
	if steps == 0 || count%steps != 0 || count/steps > 16 {
		c.Refuse("value: %d stores do not share out %d candidates", steps, count)
	}
	size, proved, total := count/steps, map[string]bool{}, c.Result("n")
	for i, store := range slices.Backward(stores) {
		c.Line = store.line
		s := step{call: c, first: i * size, keeps: keeps, proved: proved}
		for j := range size {
			s.candidates = append(s.candidates, candidate(s.first+j))
		}
		added := total
		if total = c.Const(64, 0); i > 0 && added.Op == term.Add {
			total, added = added.A, added.B
		} else if i > 0 {
			c.Refuse("value: n is not a sum with a term for each store")
		}
		if store.offset != c.Left(total, uint64(bits.TrailingZeros(uint(c.Size)))) {
			c.Refuse("memory: store %d is not at the count so far", i)
		}
		if len(store.bytes) < size*c.Size || s.first*c.Size+len(store.bytes) > count*c.Size {
			c.Refuse("memory: store %d is too short for its candidates, or may pass the end of out", i)
		}
		s.always(added, "the count", nil, func(mask uint, got uint64) bool { return got == uint64(bits.OnesCount(mask)) })
		s.stored(store.bytes[:size*c.Size])
	}
}

// A step is one store of a sampler.
type step struct {
	*call
	first      int
	candidates [][]*term.Term
	keeps      judge
	proved     map[string]bool // what always has done, in any step
}

// stored proves that coefficient j of v is the candidate that is kept after j others, if there is one.
func (s step) stored(v machine.Bytes) {
	for at, t := range s.Lanes(v, 1) {
		j, start := at/s.Size, at%s.Size*8
		index, options := s.Const(8, 0), []*term.Term{t}
		if t.Op == term.Pick {
			index, options = t.A, t.Options
		}
		fits := make([]uint, len(options)) // the candidates whose byte each option is
		for o, option := range options {
			for i, candidate := range s.candidates {
				if s.hasBits(option, candidate[min(start, len(candidate)):min(start+8, len(candidate))]) {
					fits[o] |= 1 << i
				}
			}
		}
		s.always(index, fmt.Sprint("coefficient ", j), fits, func(mask uint, got uint64) bool {
			for range j {
				mask &= mask - 1
			}
			return mask == 0 || fits[got]&mask&-mask != 0
		})
	}
}

// judged returns the candidate of which t says whether it is kept, or -1.
func (s step) judged(t *term.Term) int {
	for i, candidate := range s.candidates {
		if s.keeps(t, s.first+i, candidate) {
			return i
		}
	}
	return -1
}

// always proves that t depends only on which candidates are kept, and is right for
// every mask of them. What is right must follow from its name and fits.
func (s step) always(t *term.Term, name string, fits []uint, right func(mask uint, got uint64) bool) {
	program, verdicts := term.Compile(t, func(t *term.Term) bool { return s.judged(t) >= 0 })
	var of []int // the candidate of each verdict
	for _, v := range verdicts {
		i := s.judged(v)
		if i < 0 {
			s.Refuse("value: %s depends on more than which candidates from %d on are kept", name, s.first)
		}
		of = append(of, i)
	}
	key := fmt.Sprint(name, fits, of, program.Key())
	if s.proved[key] {
		return
	}
	block := min(256, 1<<len(s.candidates))
	inputs, evaluate := make([][]uint64, len(of)), program.Evaluator(block)
	for start := 0; start < 1<<len(s.candidates); start += block {
		for k, i := range of {
			inputs[k] = inputs[k][:0]
			for mask := start; mask < start+block; mask++ {
				inputs[k] = append(inputs[k], uint64(mask>>i&1))
			}
		}
		for k, got := range evaluate(inputs...) {
			if !right(uint(start+k), got) {
				s.Refuse("value: %s is wrong where the mask %#b says which candidates from %d on are kept", name, start+k, s.first)
			}
		}
	}
	s.proved[key] = true
}
