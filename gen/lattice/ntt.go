package main

import "slices"

// The transform and its inverse, on words. The layer of length L joins words i and
// i + L. Long layers join whole vectors. For a short one, two vectors trade words
// until those to be joined face each other, and at the end they trade back, so memory
// is always in the standard's order.

// A pass runs some layers on a group of vectors in registers, and on each such group in turn.
type pass struct {
	vectors int  // in a group
	stride  int  // from one to the next, in vectors
	step    int  // from one group to the next
	inner   bool // it has the short layers too
}

// passes lists the forward transform's.
func (m *machine) passes() []pass {
	group := min(m.vectors(), 8)
	last := pass{group, 1, group, true}
	if group == m.vectors() {
		return []pass{last}
	}
	return []pass{{m.vectors() / group, group, 1, false}, last}
}

func (m *machine) ntt()     { m.transform(false) }
func (m *machine) inverse() { m.transform(true) }

func (m *machine) transform(inverse bool) {
	passes := m.passes()
	if inverse {
		slices.Reverse(passes)
	}
	from, lo, hi := "in", int64(0), m.q-1
	for i, p := range passes {
		in, out := m.param(from), m.param("out")
		m.turns(m.vectors()/p.vectors, func(vector source) {
			g := &group{machine: m, pass: p, vector: vector, inverse: inverse, width: m.size() / 4}
			for j := range p.vectors {
				g.values = append(g.values, m.loadVector(in, j*p.stride, lo, hi))
				g.at = append(g.at, nil)
				for word := range g.width {
					g.at[j] = append(g.at[j], j*p.stride*g.width+word)
				}
			}
			g.layers()
			lo, hi = 0, 0
			for j, v := range g.values {
				if i == len(passes)-1 {
					v = m.canonical(v)
				}
				lo, hi = min(lo, v.lo), max(hi, v.hi)
				m.store(v, out, j*p.stride*m.size())
			}
			m.advance(in, fixed(p.step*m.size()))
			m.advance(out, fixed(p.step*m.size()))
		})
		from = "out"
	}
}

// A group is the vectors of a pass.
type group struct {
	*machine
	pass
	vector  source
	inverse bool
	width   int // words in a vector

	values []*value
	at     [][]int // which word of the polynomial each of theirs is, in the first turn
}

// layers runs the pass: forward from the longest layer, and backward from the shortest.
func (g *group) layers() {
	var stages []func()
	for apart := g.pass.vectors / 2; apart >= 1; apart /= 2 {
		stages = append(stages, func() { g.layer(apart) })
	}
	if g.inner {
		length, at := g.width/2, slices.Concat(g.at[:2]...)
		for _, s := range g.shuffles() {
			stages = append(stages, func() { g.trade(s) })
			if at = pick(at, s.from); length > 0 && at[g.width]-at[0] == length {
				stages, length = append(stages, func() { g.layer(1) }), length/2
			}
		}
	}
	if g.inverse {
		slices.Reverse(stages)
	}
	for _, stage := range stages {
		stage()
	}
}

func pick(from, indexes []int) (picked []int) {
	for _, i := range indexes {
		picked = append(picked, from[i])
	}
	return picked
}

// inverted returns the permutation that undoes p.
func inverted(p []int) []int {
	undo := make([]int, len(p))
	for i, from := range p {
		undo[from] = i
	}
	return undo
}

// trade shuffles each pair of vectors.
func (g *group) trade(s shuffle) {
	from, move := s.from, s.do
	if g.inverse {
		from, move = inverted(from), s.undo
	}
	for j := 0; j < len(g.values); j += 2 {
		a, b := g.values[j], g.values[j+1]
		c, d := move(a, b)
		lo, hi := min(a.lo, b.lo), max(a.hi, b.hi)
		g.values[j], g.values[j+1] = g.bound(c, lo, hi), g.bound(d, lo, hi)
		at := pick(slices.Concat(g.at[j:j+2]...), from)
		g.at[j], g.at[j+1] = at[:g.width], at[g.width:]
	}
}

// layer joins the vectors that are so far apart in the group.
func (g *group) layer(apart int) {
	length := g.at[apart][0] - g.at[0][0]
	last := g.inverse && 2*length == g.words()
	scale := g.power(int64(g.words()), -1)
	for start := 0; start < len(g.values); start += 2 * apart {
		zeta := g.factor(g.vector, func(turn, lane int) int64 {
			word := turn*g.step*g.width + g.at[start][lane*g.bits/32]
			exponent := g.reversed((g.words() + word) / (2 * length))
			switch {
			case last:
				return g.power(g.zeta, -exponent) * scale % g.q
			case g.inverse:
				return g.power(g.zeta, -exponent)
			}
			return g.power(g.zeta, exponent)
		})
		for j := start; j < start+apart; j++ {
			a, b := g.values[j], g.values[j+apart]
			if !g.inverse {
				b = g.times(b, zeta)
				g.values[j], g.values[j+apart] = g.add(a, b), g.sub(a, b)
				continue
			}
			a, b = g.add(a, b), g.sub(a, b)
			b = g.times(b, zeta)
			if last {
				a = g.times(a, g.fixedFactor(scale))
			} else if a.magnitude() >= 1<<(g.bits-2) { // the next sum would overflow
				a = g.shrink(a)
			}
			g.values[j], g.values[j+apart] = a, b
		}
	}
}
