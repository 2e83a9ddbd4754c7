package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// columns is the register of each word of the state.
//
// Sixteen registers leave none for a temporary. So without AVX-512 some words
// are parked in the frame between double rounds, and take turns in a register
// with others during them.
type columns [16]reg.Register

// sharing reports whether words share registers.
func (k *kernel) sharing() bool { return !k.HasAVX512() }

// startColumns loads a full batch and runs its rounds.
func (k *kernel) startColumns(rounds func(program)) columns {
	if k.Is386() {
		k.startSpilled(rounds)
		return columns{}
	}
	x := k.loadColumns()
	rounds(k.columnRounds(x))
	k.numberResident(x)
	return x
}

// loadColumns loads a full batch into the first registers.
func (k *kernel) loadColumns() columns {
	var x columns
	next := 0
	for i := range x {
		if k.waiting(i) {
			x[i] = x[i-2] // which is loaded later
		} else {
			x[i] = k.Reg(next)
			next++
		}
	}
	for i := len(x) - 1; i >= 0; i-- {
		if k.HasAVX() {
			k.VPBROADCASTD(k.input[i/4].Offset(4*(i%4)), x[i])
		} else {
			k.PSHUFD(operand.U8(0b01_01_01_01*(i%4)), k.input[i/4], x[i])
		}
		if k.waiting(i) {
			k.numberBlocks(i, x[i])
			k.Move(x[i], k.parked(i))
		}
	}
	k.numberResident(x)
	return x
}

// columnRounds returns a double round of the batches, in step with each other.
func (k *kernel) columnRounds(batches ...columns) (p program) {
	var quads []quad
	for _, w := range k.cipher.doubleRound {
		for _, x := range batches {
			quads = append(quads, quad{x[w[a]], x[w[b]], x[w[c]], x[w[d]]})
		}
	}
	if k.sharing() {
		k.cipher.sharedRounds(k, &p, quads)
	} else {
		k.quarterRounds(&p, quads[:len(quads)/2]...)
		k.quarterRounds(&p, quads[len(quads)/2:]...)
	}
	return p
}

// numberResident numbers the blocks, unless the counter is parked.
func (k *kernel) numberResident(x columns) {
	if counter := 4 * k.cipher.counterRow; !k.waiting(counter) {
		k.numberBlocks(counter, x[counter])
	}
}

// numberBlocks adds to x each block's place in the batch, if x holds the word
// with the counter. The order is such that transposing within each lane gives
// four sets of rows, each of consecutive blocks.
func (k *kernel) numberBlocks(word int, x reg.Register) {
	if word != 4*k.cipher.counterRow {
		return
	}
	n := k.Lanes()
	k.Op("VPADDD", k.counters("columns", func(lane int) [4]int { return [4]int{lane, n + lane, 2*n + lane, 3*n + lane} }), x, x)
}

// parked is where a word waits for a register. No two that wait are in the
// same column.
func (k *kernel) parked(word int) operand.Mem { return k.parking.Offset(word % 4 * k.Bytes) }

// waiting reports whether a word is parked between double rounds.
func (k *kernel) waiting(word int) bool { return k.sharing() && slices.Contains(k.cipher.parked, word) }

// finishColumns hands the batch to sink, as few rows at a time as fill a
// register with consecutive bytes.
func (k *kernel) finishColumns(x columns, sink sink) {
	if k.Is386() {
		k.finishSpilled(sink)
		return
	}
	spare := k.spare[0]

	// Parked words come back to the registers that the rounds did not use, and
	// those of the last two rows to two that the first row has left by then.
	var free []reg.Register
	for i := len(x) - len(k.cipher.parked); i < 14; i++ {
		free = append(free, k.Reg(i))
	}
	free = append(free, x[0], x[1])

	for first := 0; first < 4; first += k.Lanes() {
		var sets [4][]reg.Register
		for row := first; row < first+k.Lanes(); row++ {
			words := quad(x[4*row:])
			for i := range words {
				if k.waiting(4*row + i) {
					words[i], free = free[0], free[1:]
					k.Move(k.parked(4*row+i), words[i])
					k.numberBlocks(4*row+i, words[i])
				}
			}
			words, spare = k.transpose(words, spare)
			for i, r := range words {
				sets[i] = append(sets[i], r)
			}
		}
		for i, rows := range sets {
			k.output(i, first, rows, sink)
		}
	}
}

// transpose transposes the 4×4 words in each lane of x. It takes a spare
// register and gives back another.
func (k *kernel) transpose(x quad, spare reg.Register) (quad, reg.Register) {
	// interleave leaves the low halves of p and q in a new register and the
	// high halves in p, which frees q.
	interleave := func(size string, p, q reg.Register) (low, high reg.Register) {
		low, spare = spare, q
		k.Op("VPUNPCKL"+size, q, p, low)
		k.Op("VPUNPCKH"+size, q, p, p)
		return low, p
	}
	low01, high01 := interleave("DQ", x[0], x[1])
	low23, high23 := interleave("DQ", x[2], x[3])
	x[0], x[1] = interleave("QDQ", low01, low23)
	x[2], x[3] = interleave("QDQ", high01, high23)
	return x, spare
}
