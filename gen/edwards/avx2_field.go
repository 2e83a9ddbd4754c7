package main

import (
	"fmt"
)

// An element modulo 2^255-19 has ten limbs, of 26 and 25 bits in turn. A carried
// limb is at most 2^width + 2^20. An operand of a product may be 2^(width+1) more
// than that, which leaves 19 times it, or 38 times an odd one, within 32 bits and
// a column within 63. gen/prove checks these bounds.
const (
	shortLimbs = 10
	shortLanes = 4
	wrap       = 19 // 2^255
)

func shortWidth(i int) int { return 26 - i%2 }

// A bundle is the limbs of four elements.
type bundle [shortLimbs]*value

func (b *bundle) set(i int, limb *value) { b[i] = limb }

// columns computes one column of an uncarried bundle, once.
type columns func(k int) *value

// butterfly returns, for limb i, each lane times its sign plus its neighbour. A
// difference also gets the limb of 2p.
func (p *program) butterfly(x *value, i int, name string, signs ...int64) *value {
	twoP, kind := int64(2)<<shortWidth(i)-2, fmt.Sprint(shortWidth(i))
	if i == 0 {
		twoP, kind = 2<<shortWidth(i)-2*wrap, "Low"
	}
	bias := make([]int64, shortLanes)
	for lane, sign := range signs {
		if sign < 0 {
			bias[lane] = twoP
		}
	}
	neighbour := p.add(p.immediate("VPSHUFD", 0x4e, x), p.constant(name+"Bias"+kind, bias...))
	return p.add(neighbour, p.op("VPMULDQ", p.constant(name, signs...), x))
}

// A multiplier is each limb of a bundle, by whether it is multiplied by 19, for a
// product that wraps, and by 2, for that of two odd limbs.
type multiplier [shortLimbs][2][2]*value

func (p *program) multiples(y *value, j int) (m [2][2]*value) {
	m[0][0] = y
	if j > 0 {
		m[1][0] = p.multiply(y, p.constant("nineteen", wrap))
	}
	if j%2 == 1 {
		m[0][1], m[1][1] = p.add(y, y), p.add(m[1][0], m[1][0])
	}
	return m
}

// product returns the columns of x·y, for the given chains to carry. The limbs of
// x arrive in the given order. Each round adds to every column the terms that
// need only so many of them.
func (p *program) product(x bundle, y multiplier, arrival []int, c chains, rounds ...int) columns {
	var sums bundle
	accumulate := func(k int, from []int) *value {
		halves := [2]*value{sums[k]} // two short chains of additions
		for n, i := range from {
			j := (k - i + shortLimbs) % shortLimbs
			halves[n%2] = p.add(halves[n%2], p.multiply(x[i], y[j][(i+j)/shortLimbs][i&j&1]))
		}
		return p.add(halves[0], halves[1])
	}
	done := 0
	for _, end := range rounds {
		for _, k := range c.columns() {
			sums[k] = accumulate(k, arrival[done:end])
		}
		done = end
	}
	return func(k int) *value { return accumulate(k, arrival[done:]) }
}

// chains are the columns at which evenly spaced chains of carries start. Each runs
// two limbs into the next.
type chains []int

// visit lists the limbs that the chains reach from one step up to another.
func (c chains) visit(from, to int) (reached []int) {
	for step := from; step < to; step++ {
		for _, start := range c {
			reached = append(reached, (start+step)%shortLimbs)
		}
	}
	return reached
}

// columns lists the columns as they are read.
func (c chains) columns() []int { return c.visit(0, shortLimbs/len(c)) }

// order lists the limbs as they become final.
func (c chains) order() []int { return append(c.visit(2, shortLimbs/len(c)), c.visit(0, 2)...) }

// carry returns the carried limbs of the columns. If narrow, the carry out of the
// last column fits 32 bits.
func (p *program) carry(column columns, c chains, narrow bool, final func(k int, limb *value)) {
	var into, out bundle
	split := func(k int, x *value) {
		x = p.add(x, into[k])
		high := p.immediate("VPSRLQ", shortWidth(k), x)
		switch {
		case k == shortLimbs-1 && narrow:
			high = p.multiply(high, p.constant("nineteen", wrap))
		case k == shortLimbs-1:
			high = p.add(p.add(p.immediate("VPSLLQ", 4, high), high), p.add(high, high))
		}
		into[(k+1)%shortLimbs] = high
		out[k] = p.op("VPAND", p.constant(fmt.Sprint("low", shortWidth(k)), 1<<shortWidth(k)-1), x)
	}
	for n, k := range c.columns() {
		if split(k, column(k)); n >= 2*len(c) {
			final(k, out[k])
		}
	}
	for _, k := range c {
		split(k, out[k])
		final(k, out[k])
	}
	for _, k := range c.visit(1, 2) {
		final(k, p.add(out[k], into[k]))
	}
}
