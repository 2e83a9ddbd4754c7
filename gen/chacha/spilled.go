package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// 386 has eight vector registers, so there the columns are spilled: they live in
// the buffer, and each quarter round loads its words and stores them again.

func write386() {
	f := x86.NewFile386()
	xorKernel(chacha, f.Vector(16), "xorSSE2", backend.ChaCha20.Needs(backend.SSE2))
	xorKernel(chacha, f.Vector(16), "xorSSSE3", backend.ChaCha20.Needs(backend.SSSE3))
	f.Write("chacha20/internal/chacha/xor_386.s")

	f = x86.NewFile386()
	xorKernel(salsa, f.Vector(16), "xorSSE2", backend.Salsa20.Needs(backend.SSE2))
	f.Write("estream/salsa20/xor_386.s")
}

// A spilledQuad is where the words of one quarter round live.
type spilledQuad [4]operand.Mem

// spilled is where a word lives: transposing a row of words leaves its
// keystream in the same four places.
func (k *kernel) spilled(word int) operand.Mem { return k.buffer.Offset(word%4*blockSize + word/4*16) }

// startSpilled is startColumns for 386.
func (k *kernel) startSpilled(rounds func(program)) {
	for word := range 16 {
		k.PSHUFD(operand.U8(0b01_01_01_01*(word%4)), k.Reg(word/4), k.temp)
		k.numberBlocks(word, k.temp)
		k.Move(k.temp, k.spilled(word))
	}
	var quads []spilledQuad
	for _, w := range k.cipher.doubleRound {
		quads = append(quads, spilledQuad{k.spilled(w[a]), k.spilled(w[b]), k.spilled(w[c]), k.spilled(w[d])})
	}
	rounds(program{func() { k.cipher.spilledRounds(k, quads) }})
}

// finishSpilled is finishColumns for 386.
func (k *kernel) finishSpilled(sink sink) {
	for row := range 4 {
		var words quad
		for i := range words {
			words[i] = k.Reg(i)
			k.Move(k.spilled(4*row+i), words[i])
			k.numberBlocks(4*row+i, words[i])
		}
		words, _ = k.transpose(words, k.spare[0])
		for i, r := range words {
			k.output(i, row, []reg.Register{r}, sink)
		}
	}
}

// chachaSpilledRounds keeps two quarter rounds in step, in four registers each.
// Word c stays for only one line at a time, so that its register can be the
// temporary of the rotations.
func chachaSpilledRounds(k *kernel, quads []spilledQuad) {
	for pair := range slices.Chunk(quads, 2) {
		each := func(step func(x quad, home spilledQuad)) {
			for i, home := range pair {
				step(quad{k.Reg(4 * i), k.Reg(4*i + 1), k.Reg(4*i + 2), k.Reg(4*i + 3)}, home)
			}
		}
		load := func(word int) { each(func(x quad, home spilledQuad) { k.Move(home[word], x[word]) }) }
		store := func(word int) { each(func(x quad, home spilledQuad) { k.Move(x[word], home[word]) }) }

		load(a)
		load(b)
		load(d)
		for i, l := range k.cipher.quarterRound {
			last := i >= 2 // no later line changes x or the target
			if l.x == c {
				load(c)
			}
			each(func(x quad, _ spilledQuad) { k.Op("VPADDD", x[l.y], x[l.x], x[l.x]) })
			each(func(x quad, _ spilledQuad) { k.Op("VPXOR", x[l.x], x[l.target], x[l.target]) })
			if l.x == c || last {
				store(l.x)
			}
			each(func(x quad, _ spilledQuad) { k.rotate(x[l.target], l.bits, x[c]) })
			if last {
				store(l.target)
			}
		}
	}
}

// salsaSpilledRounds keeps four quarter rounds in step, in one register each,
// since every line adds the word that the line before it changed.
func salsaSpilledRounds(k *kernel, quads []spilledQuad) {
	for round := range slices.Chunk(quads, 4) {
		for i, home := range round {
			k.Move(home[a], k.Reg(i))
		}
		for _, l := range k.cipher.quarterRound {
			for i, home := range round {
				x, high := k.Reg(i), k.Reg(4+i)
				k.Op("VPADDD", home[l.y], x, x)
				k.Op("VPSLLD", operand.U8(l.bits), x, high)
				k.Op("VPSRLD", operand.U8(32-l.bits), x, x)
				k.Op("VPXOR", home[l.target], high, high)
				k.Op("VPXOR", high, x, x)
				k.Move(x, home[l.target])
			}
		}
	}
}

// keepShuffles copies the shuffles that rotate by whole bytes to the frame,
// where the rounds reach them without loading an address.
func (k *kernel) keepShuffles() {
	for _, bits := range []int{8, 16} {
		k.Move(k.constant(fmt.Sprint("rotate", bits), rotation(bits, k.Bytes)), k.temp)
		k.Move(k.temp, k.shuffle(bits))
	}
}
