package main

import "slices"

// A placement is the number of the register that holds each lane, for kernels
// with the whole state in registers.
//
// π moves nothing. Each row takes over the registers of the lanes that it is
// made from, in an order that brings every lane home after four rounds
// ("Keccak implementation overview", section 2.5).
type placement [lanes]int

// period is the number of rounds until the lanes are home.
const period = 4

// home puts lane i in register i.
func home() (p placement) {
	for i := range p {
		p[i] = i
	}
	return p
}

func (p placement) mustBeHome() {
	if p != home() {
		panic("the loop does not bring the lanes home")
	}
}

// A rowPlan says how to make one row, with the two registers after the lanes'
// as scratch.
type rowPlan struct {
	moves   []move // ρ and π, in an order that overwrites nothing unread
	in, out [5]int // χ's registers; it must write out in order
}

// A move takes a lane from one register to another, and rotates it.
type move struct{ lane, from, to int }

// nextRound plans a round's rows, and renames the lanes.
func (p *placement) nextRound() (rows [5]rowPlan) {
	old := *p
	for y := range rows {
		r := &rows[y]
		var waiting []move
		for x := range 5 {
			r.out[x] = old[lane(x, (x+2*y)%5)]
			p[lane(x, y)] = r.out[x]

			// χ still needs its first two inputs after it has replaced them. The
			// others rotate straight to their place, once it has been read.
			if r.in[x] = r.out[x]; x < 2 {
				r.in[x] = lanes + x
			}
			waiting = append(waiting, move{source(x, y), old[source(x, y)], r.in[x]})
		}
		for i := 0; len(waiting) > 0; {
			i %= len(waiting)
			m := waiting[i]
			if slices.ContainsFunc(waiting, func(other move) bool { return other != m && other.from == m.to }) {
				i++
				continue
			}
			r.moves, waiting = append(r.moves, m), slices.Delete(waiting, i, i+1)
		}
	}
	return rows
}
