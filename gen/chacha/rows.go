package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// maxSets is the most sets of rows that fit beside the temporaries in sixteen
// registers. Four would be as many blocks as the columns make.
const maxSets = 3

// rows makes a batch of the given number of sets in the buffer.
func (k *kernel) rows(count int, rounds func(program)) {
	sets := make([]quad, count)
	counter := k.cipher.counterRow
	k.arrange(quad{k.Reg(a), k.Reg(b), k.Reg(c), k.Reg(d)}, 1)
	for i := count - 1; i >= 0; i-- {
		for row := range sets[i] {
			sets[i][row] = k.Reg(4*i + row)
			k.Move(k.Reg(row), sets[i][row])
		}
		k.Op("VPADDD", k.setOffsets(i), sets[i][counter], sets[i][counter])
	}

	rounds(k.rowRounds(sets))
	k.finishRows(sets)
}

// setOffsets is what each block of a set adds to the batch's counter.
func (k *kernel) setOffsets(set int) operand.Mem {
	return k.counters(fmt.Sprint("set", set), func(lane int) [4]int { return [4]int{set*k.Lanes() + lane} })
}

// finishRows puts the sets' keystream in the buffer.
func (k *kernel) finishRows(sets []quad) {
	counter := k.cipher.counterRow
	for i, x := range sets {
		k.arrange(x, -1)
		k.Op("VPADDD", k.setOffsets(i), x[counter], x[counter])
		for row := 0; row < len(x); row += k.Lanes() {
			k.output(i, row, x[row:row+k.Lanes()], k.toBuffer)
		}
	}
}

// rowRounds returns a double round of the sets, in which word i of every
// register belongs to the same quarter round. For the second round the
// registers are turned, around the one that is the last to be ready.
func (k *kernel) rowRounds(sets []quad) program {
	first, second := k.cipher.doubleRound[:4], k.cipher.doubleRound[4]

	// Follow one quarter round of the second round: the first round leaves its
	// word r in register from[r], and that register's word at place[from[r]].
	var from, place [4]int
	for r, word := range second {
		for i, words := range first {
			if row := slices.Index(words[:], word); row >= 0 {
				from[r], place[row] = row, i
			}
		}
	}

	var p program
	ready := k.cipher.ready
	for _, direction := range []int{1, -1} {
		quads := slices.Clone(sets)
		if direction < 0 {
			for i, x := range sets {
				quads[i] = quad{x[from[a]], x[from[b]], x[from[c]], x[from[d]]}
			}
		}
		k.quarterRounds(&p, quads...)
		for _, row := range ready[:3] {
			if direction < 0 {
				row = from[row]
			}
			order := turn(direction * (place[row] - place[ready[3]]))
			for _, x := range sets {
				p.add(func() { k.Emit("VPSHUFD", order, x[row], x[row]) })
			}
		}
	}
	return p
}

// arrange puts the words of four rows where the first round wants them, or with
// direction -1 puts them back. If the cipher is slanted, column i moves up by i
// rows: by one if i is odd, and by two more if it is 2 or 3.
func (k *kernel) arrange(x quad, direction int) {
	if !k.cipher.slanted {
		return
	}
	// cycle gives each row the chosen words of the next, and the last the first's.
	cycle := func(words int, rows ...int) {
		k.Move(x[rows[0]], k.spare[0])
		for i, row := range rows {
			next := k.spare[0]
			if i+1 < len(rows) {
				next = x[rows[i+1]]
			}
			k.blend(words, next, x[row])
		}
	}
	cycle(0b1010, a, direction&3, c, -direction&3)
	cycle(0b1100, a, c)
	cycle(0b1100, b, d)
}

// blend copies from src to dst those words of each lane whose bit is set.
func (k *kernel) blend(words int, src, dst reg.Register) {
	mask := func() operand.Mem {
		return k.counters(fmt.Sprintf("words%04b", words), func(int) [4]int {
			return [4]int{-(words & 1), -(words >> 1 & 1), -(words >> 2 & 1), -(words >> 3)}
		})
	}
	switch {
	case k.HasAVX512():
		k.VPTERNLOGD(operand.U8(0xd8), mask(), src, dst) // mask ? src : dst
	case k.HasAVX():
		k.VPBLENDD(operand.U8(0x11*words), src, dst, dst)
	case words == 0b1100:
		k.SHUFPS(turn(0), src, dst)
	default:
		k.Op("VPXOR", dst, src, k.temp)
		k.Op("VPAND", mask(), k.temp, k.temp)
		k.Op("VPXOR", k.temp, dst, dst)
	}
}

// turn returns the PSHUFD order that brings word i+n to position i.
func turn(n int) operand.U8 {
	var order operand.U8
	for i := range 4 {
		order |= operand.U8((i+n)&3) << (2 * i)
	}
	return order
}
