// Package hashes proves the kernels that take a state through any number of equal steps.
package hashes

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/arx"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A chain is the states that a specification goes through. The state after n steps has a name
// for each word: its place in an imagined array of them all. At a loop's head, words that are
// proved to be those of a later state take its names, and so the induction sees equal passes.
type chain struct {
	m     *machine.Machine
	forms *arx.Normalizer
	start []*term.Term // words of 32 bits, or of 64
	// step returns the state after n + 1 steps from that after n, which it must not change.
	step func(state []*term.Term, n *term.Term) []*term.Term
	// perPass is the most steps in a pass of the loop, if that is more than one.
	perPass int

	history term.Func
	done    machine.Place // the number of the latest state whose names are in use
	states  map[later][]*term.Term
}

// A later state is written in the names of the one after n steps.
type later struct {
	n     *term.Term
	steps int
}

// maxSteps is how far a kernel may get from the latest state that has names.
const maxSteps = 8

// follow sets the machine's hooks, but for AtReturn.
func (c *chain) follow() {
	c.history.Name, c.done, c.states = "the states", c.m.Ghost(c.m.Number(0)), map[later][]*term.Term{}
	c.m.Peel, c.m.Equal = 1, c.forms.Equal // the start has no names
	c.m.AtLoop = func(string) {
		for steps := 1; steps <= max(c.perPass, 1) && !c.advance(steps); steps++ {
		}
	}
}

// names returns those of the state after n steps.
func (c *chain) names(n *term.Term) (words []*term.Term) {
	size := c.start[0].Width / 8
	for i := range c.start {
		words = append(words, c.m.Load(&c.history, c.m.Plus(times(c.m, n, size*len(c.start)), int64(size*i)), size))
	}
	return words
}

// after returns the state that many steps after the latest that has names.
func (c *chain) after(steps int) []*term.Term {
	n := c.m.Get(c.done)
	key := later{n, steps}
	switch {
	case c.states[key] != nil:
	case steps > maxSteps:
		c.m.Refuse("value: the state is not the specification's at the head of a loop")
	case steps > 0:
		c.states[key] = c.step(c.after(steps-1), c.m.Plus(n, int64(steps-1)))
	case n.Is(0):
		return c.start
	default:
		c.states[key] = c.names(n)
	}
	return c.states[key]
}

// advance renames the words of a later state, if the kernel holds them all.
func (c *chain) advance(steps int) bool {
	m, n := c.m, c.m.Plus(c.m.Get(c.done), int64(steps))
	names, nameOf, found := c.names(n), map[arx.Form]*term.Term{}, map[arx.Form]bool{}
	for i, word := range c.after(steps) {
		nameOf[c.forms.Form(word)] = names[i]
	}
	// A kernel may also keep a word rotated or inverted, and the XOR of several.
	rename := func(t *term.Term) *term.Term {
		if form := c.forms.Form(t); nameOf[form] != nil {
			found[form] = true
			return nameOf[form]
		}
		rotations, k := c.forms.Rotations(t)
		sum := m.Const(t.Width, k)
		for _, r := range rotations {
			if nameOf[r.Of] == nil {
				return t
			}
			sum = m.Apply(term.Xor, sum, m.RotateRight(nameOf[r.Of], r.Right))
		}
		if len(rotations) == 0 {
			return t
		} else if len(rotations) == 1 {
			found[rotations[0].Of] = true
		}
		return sum
	}
	renamed := map[machine.Place]*term.Term{c.done: n}
	for _, places := range m.Storage() {
		for p := places.First; p < places.End; p++ {
			if t := m.Peek(p); t.Data {
				renamed[p] = m.Word(m.Map(c.start[0].Width/8, machine.Join(t), rename))
			}
		}
	}
	if len(found) < len(nameOf) {
		return false
	}
	for p, t := range renamed {
		m.Replace(p, t)
	}
	return true
}

// last returns the state after a step for each whole unit in a count.
func (c *chain) last(count *term.Term, unit int) []*term.Term {
	m, steps := c.m, 0
	left := m.Apply(term.Sub, count, times(m, m.Get(c.done), unit))
	if less(m, left, m.Number(0)) {
		m.Refuse("value: the kernel takes too many steps")
	}
	for steps <= maxSteps && !less(m, left, m.Number(int64(unit*(steps+1)))) {
		steps++
	}
	return c.after(steps)
}

// require refuses bytes that are not those words.
func (c *chain) require(what string, got machine.Bytes, want []*term.Term) {
	for i, word := range c.m.Lanes(got, len(got)/len(want)) {
		if !c.forms.Equal(word, want[i]) {
			c.m.Blame(c.forms.Stray(word, want...), "value: word %d of %s is not the specification's", i, what)
		}
	}
}

// initial returns the words that an array of fixed size has at the start.
func initial(m *machine.Machine, name string, wordSize int) []*term.Term {
	a := m.Array(name)
	return m.Lanes(a.Original(m.Number(0), int(m.Known(a.Size()))), wordSize)
}

// final returns the bytes that it has now.
func final(m *machine.Machine, name string) machine.Bytes {
	a := m.Array(name)
	return a.Contents(0, int(m.Known(a.Size())))
}

func times(m *machine.Machine, n *term.Term, k int) *term.Term {
	return m.Apply(term.Mul, n, m.Number(int64(k)))
}

func less(m *machine.Machine, x, y *term.Term) bool { return m.Decide(m.SignedLess(x, y)) }
