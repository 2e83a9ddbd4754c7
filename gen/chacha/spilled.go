package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// 386 has eight vector registers, so there the columns are spilled: they live in
// the buffer, and each quarter round loads its words and stores them again. Only
// the word that is the last to be ready, and so cannot wait for that, stays in a register.

// resident is the register of a word that stays in one.
func (k *kernel) resident(word int) reg.Register { return k.Reg(word % 4) }

// spilled is where a word lives: transposing a row of words leaves its
// keystream in the same four places.
func (k *kernel) spilled(word int) operand.Mem { return k.buffer.Offset(word%4*blockSize + word/4*16) }

// spill makes the columns of a batch from the rows in the first four registers.
func (k *kernel) spill() {
	for word := range 16 {
		k.PSHUFD(operand.U8(0b01_01_01_01*(word%4)), k.Reg(word/4), k.temp)
		k.numberBlocks(word, k.temp)
		k.Move(k.temp, k.spilled(word))
	}
}

// startSpilled is startColumns for 386.
func (k *kernel) startSpilled(rounds func(program)) {
	k.spill()
	last := k.cipher.ready[3]
	for _, w := range k.cipher.doubleRound[:4] {
		k.Move(k.spilled(w[last]), k.resident(w[last]))
	}
	rounds(k.cipher.spilledRounds(k))
	for _, w := range k.cipher.doubleRound[:4] {
		k.Move(k.resident(w[last]), k.spilled(w[last]))
	}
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

// chachaSpilledRounds does one quarter round at a time, and leaves it to the
// processor to overlap them. Two in step would need more loads and stores.
func chachaSpilledRounds(k *kernel) (p program) {
	for _, w := range k.cipher.doubleRound {
		k.spilledQuarterRound(&p, w, quad{k.Reg(4), k.resident(w[b]), k.Reg(5), k.Reg(6)}, k.cipher.ready[:3])
	}
	return p
}

// spilledQuarterRound adds a quarter round of the words w, in the registers x. It
// loads and stores those of the four that are not resident.
func (k *kernel) spilledQuarterRound(p *program, w [4]int, x quad, spilled []int) {
	for _, i := range spilled {
		p.add(func() { k.Move(k.spilled(w[i]), x[i]) })
	}
	k.quarterRounds(p, x)
	for _, i := range spilled {
		p.add(func() { k.Move(x[i], k.spilled(w[i])) })
	}
}

// pairsSpilled reports whether the kernel uses spilledPair. A processor without
// SSSE3 looks too few instructions ahead to gain by it.
func (k *kernel) pairsSpilled() bool { return k.Is386() && k.Features.Contains(cpu.SSSE3) }

// spilledPair is pair for 386. The two batches take turns at a round, so neither
// waits to load what it has just stored. The first lives behind the buffer.
func (k *kernel) spilledPair(rounds func(program)) {
	k.CMPQ(reg.RAX, operand.U32(k.stride()+blockSize))
	k.JBE(operand.LabelRef("single"))
	k.Commentf("Twice %d bytes, in columns.", k.stride())
	first := new(*k)
	first.buffer = k.buffer.Offset(k.stride())
	first.spill()
	k.addBlocks(k.stride() / blockSize)
	k.spill()

	var p program
	for round := range slices.Chunk(k.cipher.doubleRound[:], 4) {
		for _, batch := range []*kernel{first, k} {
			for _, w := range round {
				batch.spilledQuarterRound(&p, w, quad{k.Reg(a), k.Reg(b), k.Reg(c), k.Reg(d)}, k.cipher.ready[:])
			}
		}
	}
	rounds(p)

	k.pointAt(position)
	first.finishSpilled(k.toText)
	k.erase(first.buffer, k.stride())
	k.advance(k.stride())
	k.MOVQ(batchEnd, position)
	k.JMP(operand.LabelRef(columnsReady))
	k.Label("single")
}

// salsaSpilledRounds keeps four quarter rounds in step. The register of word a
// holds each word in turn, since every line adds the one that the last changed.
func salsaSpilledRounds(k *kernel) (p program) {
	for round := range slices.Chunk(k.cipher.doubleRound[:], 4) {
		for _, l := range k.cipher.quarterRound {
			for _, w := range round {
				p.add(func() {
					x, target := k.resident(w[a]), k.spilled(w[l.target])
					k.Op("VPADDD", k.spilled(w[l.y]), x, x)
					k.Op("VPSLLD", operand.U8(l.bits), x, k.temp)
					k.Op("VPSRLD", operand.U8(32-l.bits), x, x)
					k.Op("VPXOR", target, k.temp, k.temp)
					k.Op("VPXOR", k.temp, x, x)
					k.Move(x, target)
				})
			}
		}
	}
	return p
}
