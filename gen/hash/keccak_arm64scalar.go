package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// An armScalar kernel moves the state between two copies in its frame, a row at
// a time, and sums the next round's column parities as it goes.
//
// A logical instruction rotates one operand for free, so rotations are deferred
// (Becker and Kannwischer, ePrint 2022/1243): each word owes one that the
// generator keeps track of. A round is 101 logical operations and one rotation.
type armScalar struct {
	*a64.File
	owed      [lanes]int // by each lane between rounds
	even, odd a64.Mem
}

// A deferred value is its register rotated left by owed bits.
type deferred struct {
	r    a64.R
	owed int
}

// owing returns v as an operand that owes n bits.
func (v deferred) owing(n int) a64.Operand {
	if right := (n - v.owed) & 63; right != 0 {
		return v.r.ROR(right)
	}
	return v.r
}

// The first of the five registers for the columns' parities, for θ's effect on
// them and for χ's input, and the first of two for its output.
const rParity, rEffect, rRow, rOut a64.R = 0, 5, 10, 15

func armScalarKernel(f *a64.File, name string, features cpu.Features) {
	s := armSponge{f}
	s.begin(name, features)
	k, word := newARMScalar(f), deferred{rRow, 0}
	k.enter(rState)
	s.loop(func(i int, m a64.Mem) {
		f.Op("MOVD", m, word.r)
		stored := k.load(k.even, i, rOut)
		k.add(word, k.parity(i%5))
		k.add(word, stored)
		f.Op("MOVD", stored.r, k.even.Plus(8*i))
	}, k.twoRounds)
	for i := range lanes {
		k.write(i, rState)
	}
	f.Ret()
}

// newARMScalar reserves the copies in the current function's frame.
func newARMScalar(f *a64.File) armScalar {
	k := armScalar{File: f, even: f.Local(8 * lanes), odd: f.Local(8 * lanes)}

	// A lane owes ρ's rotation on top of what θ's effect on its source owed. That
	// is nothing for column 0, and otherwise what row 0 owes in the column before.
	var effectOwes [5]int
	for x := range 4 {
		effectOwes[x+1] = effectOwes[x] + rotation[source(x, 0)]
	}
	for i := range lanes {
		from := source(i%5, i/5)
		k.owed[i] = effectOwes[from%5] + rotation[from]
	}
	return k
}

// enter takes a state into the even copy, and sums its parities.
func (k armScalar) enter(state a64.R) {
	word := deferred{rRow, 0}
	for i := range lanes {
		k.Op("MOVD", state.At(8*i), word.r)
		stored := deferred{rOut, k.owed[i]}
		if i < 5 {
			stored = k.parity(i)
		} else {
			k.add(word, k.parity(i%5))
		}
		k.set(word, stored)
		k.Op("MOVD", stored.r, k.even.Plus(8*i))
	}
}

// write puts lane i of the even copy in its place in a state, owing nothing.
func (k armScalar) write(i int, state a64.R) {
	k.set(k.load(k.even, i, rOut), deferred{rRow, 0})
	k.Op("MOVD", rRow, state.At(8*i))
}

func (k armScalar) twoRounds() {
	k.round(k.odd, k.even)
	k.round(k.even, k.odd)
}

// parity is that of column x, taken modulo 5. It owes what row 0 does.
func (k armScalar) parity(x int) deferred { return deferred{rParity + a64.R(x%5), k.owed[x%5]} }

// load reads lane i of a copy of the state into r.
func (k armScalar) load(state a64.Mem, i int, r a64.R) deferred {
	k.Op("MOVD", state.Plus(8*i), r)
	return deferred{r, k.owed[i]}
}

// set gives dst the value of v.
func (k armScalar) set(v, dst deferred) { k.Op("ROR", a64.Imm((dst.owed-v.owed)&63), v.r, dst.r) }

// add XORs v into sum.
func (k armScalar) add(v, sum deferred) { k.Op("EOR", v.owing(sum.owed), sum.r, sum.r) }

// logic puts "a op b" in r, where it owes what a does.
func (k armScalar) logic(op string, a, b deferred, r a64.R) deferred {
	k.Op(op, b.owing(a.owed), a.r, r)
	return deferred{r, a.owed}
}

// round takes the parities of in, and leaves those of out.
func (k armScalar) round(out, in a64.Mem) {
	k.Comment("θ")
	var effect [5]deferred
	for x := range 5 {
		left, right := k.parity(x+4), k.parity(x+1)
		right.owed++
		if x == 0 { // or the debts would grow with every round
			paid := deferred{rEffect, 0}
			k.set(left, paid)
			left = paid
		}
		effect[x] = k.logic("EOR", left, right, rEffect+a64.R(x))
	}
	for y := range 5 {
		k.Comment(fmt.Sprintf("Row %d", y))
		var b [5]deferred
		for x := range 5 {
			from, r := source(x, y), rRow+a64.R(x)
			b[x] = k.logic("EOR", effect[from%5], k.load(in, from, r), r)
			b[x].owed += rotation[from]
		}
		for x := range 5 {
			r := rOut + a64.R(x%2)
			if y == 0 {
				r = k.parity(x).r
			}
			result := k.logic("EOR", b[x], k.logic("BIC", b[(x+2)%5], b[(x+1)%5], r), r)
			if y > 0 {
				k.add(result, k.parity(x))
			} else if x == 0 {
				k.Op("MOVD.P", rConstant.At(8), rOut)
				k.add(deferred{rOut, 0}, result) // ι
			}
			if m := out.Plus(8 * lane(x, y)); x%2 == 1 {
				k.Op("STP", a64.Pair(r-1, r), m.Plus(-8))
			} else if x == 4 {
				k.Op("MOVD", r, m)
			}
		}
	}
}
