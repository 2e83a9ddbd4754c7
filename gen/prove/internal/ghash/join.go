package ghash

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// This file only saves time. At three stages it replaces the state by a more general one, so
// that paths join, and the cases of the lengths add and do not multiply.
const (
	beforeLastOfAAD = iota // less than a block is left, or than a vector of AVX-512
	afterAAD
	beforeLastOfText
	stages
)

// joinPaths sets the hook.
func (c *chain) joinPaths() {
	m := c.m
	next, unknowns := m.Ghost(m.Number(0)), [stages][]*term.Term{}
	for stage := range unknowns {
		for range 3 * c.lanes {
			unknowns[stage] = append(unknowns[stage], m.Junk(128))
		}
	}
	m.AtLabel = func(label string) (joins bool) {
		stage := slices.IndexFunc(c.labels[:], func(labels []string) bool { return slices.Contains(labels, label) })
		if stage < 0 || int(m.Get(next).K) > stage { // A path may use each unknown once.
			return false
		}
		if p := m.RegisterPlace(c.power); label != reduced {
			m.Replace(p, m.Form(m.Get(p)))
		}
		switch {
		case stage != afterAAD:
			joins = c.beforeLast(stage/2, unknowns[stage])
		case label == reduced:
			c.nameHash()
			joins = true
		case m.Get(c.part).Is(0):
			rest := m.Apply(term.Sub, m.Count(c.parts[0].length), m.Get(c.offset))
			at, replace := c.checkRun(int(m.Known(m.Right(m.Plus(rest, 15), 4))), unknowns[stage])
			replace(c.moveTo(at))
			joins = true
		}
		if joins {
			m.Replace(next, m.Number(int64(stage+1)))
		}
		return joins
	}
}

// beforeLast forgets how much of part i came before its last few bytes.
func (c *chain) beforeLast(i int, unknowns []*term.Term) bool {
	m, p := c.m, c.parts[i]
	offset := c.reached(p.arrays[0])
	if offset == nil || !m.Get(c.part).Is(uint64(i)) {
		return false
	}
	rest := m.Apply(term.Sub, m.Count(p.length), offset)
	if m.Decide(m.IsZero(rest)) || rest.Op == term.Const {
		return false
	}
	at, replace := c.checkRun(int(m.Known(m.Right(m.Apply(term.Sub, offset, m.Get(c.offset)), 4))), unknowns)
	if !at.part.Is(uint64(i)) || at.offset != offset || p.hasKeystream != nil && !p.hasKeystream(offset, rest) {
		return false
	}
	at.offset = m.Generalize(i, offset, rest, int64(c.last), p.arrays...)
	if replace(c.moveTo(at)); p.hasKeystream != nil {
		p.setKeystream(at.offset, rest)
	}
	return true
}

// reached returns the greatest offset at which a register points into an array, or nil if that may be 0.
func (c *chain) reached(a *machine.Array) *term.Term {
	m, best, greatest := c.m, machine.Place(0), int64(0)
	for p := m.Storage()[0].First; p < m.Storage()[0].End; p++ {
		if t := m.Peek(p); slices.Contains(t.Multiples(), a.Start().Multiples()[0]) && t.Width == 64 {
			if least, _ := m.Bounds(m.Apply(term.Sub, t, a.Start())); least > greatest {
				best, greatest = p, least
			}
		}
	}
	if greatest == 0 {
		return nil
	}
	return m.Apply(term.Sub, m.Get(best), a.Start())
}

// checkRun is for the middle of a run of blocks that share a reduction. The kernel must have hashed that
// many more blocks. Either its sums are empty and it holds the hash, or they have the hash times K to the
// number of blocks that are to come. The function replace puts there the most general state that does so.
func (c *chain) checkRun(blocks int, unknowns []*term.Term) (at position, replace func(hash *term.Term)) {
	m := c.m
	want, at, blocks := c.advance(blocks)
	first := m.Get(c.sumPlace(0))
	if first.Is(0) {
		c.require(c.heldHash(), want, blocks, "the hash so far")
		return at, c.replaceHash
	}

	// A lane reduces to high + (low + middle + high)/y + low/y².
	weights := [3]element{plus(overY, overYSquared), overY, plus(one, overY)}
	c.sum.reset()
	for i := range unknowns {
		c.sum.add(m.Get(c.sumPlace(i)), 0, weights[i%3])
		c.sum.add(m.Get(c.sumPlace(i)+1), 0, c.sum.multiply(weights[i%3], y))
	}
	later := min(max(c.sum.degree()-blocks, 0), c.blocksAfter(at))
	c.requireSum(first, want, later, blocks+later, "the sum so far")

	return at, func(hash *term.Term) {
		// That equation gives the first middle sum from all the others.
		const solved = 1
		for range later {
			hash = c.next(hash, m.Const(8, 0))
		}
		sums := slices.Clone(unknowns)
		for i, u := range unknowns {
			if i != solved {
				hash = spec.XorBlocks(&m.Builder, hash, c.times(u, weights[i%3]))
			}
		}
		sums[solved] = c.times(hash, y)
		for i, t := range sums {
			m.Replace(c.sumPlace(i), m.Slice(t, 0, 64))
			m.Replace(c.sumPlace(i)+1, m.Slice(t, 64, 64))
		}
	}
}

// blocksAfter returns how many blocks are sure to follow a position, with a message's lengths.
func (c *chain) blocksAfter(at position) int {
	m, blocks := c.m, len(c.parts)-1
	for _, p := range c.parts[at.part.K:] {
		least, _ := m.Bounds(m.Apply(term.Sub, m.Count(p.length), at.offset))
		blocks, at.offset = blocks+int(max(least, 0)+15)/16, m.Number(0)
	}
	return blocks
}

// sumPlace returns the first place of sum i%3 in lane i/3.
func (c *chain) sumPlace(i int) machine.Place {
	return c.m.VectorPlace(c.sums+i%3) + machine.Place(i/3*2)
}

// times returns t·k in the field.
func (c *chain) times(t *term.Term, k element) *term.Term {
	m := c.m
	k = c.sum.multiply(k, ySquared)
	return m.Call(spec.Dot, t, m.Concat(m.Const(64, k[0]), m.Const(64, k[1])))
}
