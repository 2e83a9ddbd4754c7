package main

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// rowsOf returns the registers of the i'th block in rows.
func rowsOf(i int) vQuad {
	v := a64.V(16 + 4*i)
	return vQuad{v, v + 1, v + 2, v + 3}
}

// loadConst loads 16 bytes of read-only data.
func (k *armKernel) loadConst(name string, data []byte, v a64.V) {
	k.Op("MOVD", k.Const(name, data), rTemp)
	k.Op("FMOVQ", rTemp.At(0), v.F())
}

// start loads the vector blocks of a batch.
func (k *armKernel) start(s shape) {
	k.Comment(fmt.Sprintf("Blocks: %d in columns, %d in rows, %d scalar.", s.columns, s.rows, s.scalars))
	for word := range a64.V(4 * s.columns) {
		if int(word) != 4*k.cipher.counterRow {
			k.Op("VDUP", inputRows[word/4].S(int(word%4)), word.S4())
			continue
		}
		k.loadConst("columns", x86.Words[uint32](0, 1, 2, 3), temporaries[0])
		k.Op("VDUP", rCounter, word.S4())
		k.Op("VADD", temporaries[0].S4(), word.S4(), word.S4())
	}
	for i := range s.rows {
		for row, v := range rowsOf(i) {
			k.Op("VMOV", inputRows[row].B16(), v.B16())
		}
		k.Op("ADDW", a64.Imm(s.columns+i), rCounter, rTemp)
		k.Op("VMOV", rTemp, rowsOf(i)[k.cipher.counterRow].S(0))
	}
	if k.cipher.shuffles && s.vectors() > 0 {
		k.loadConst("rotate8", rotation(8, 16), rotate8)
	}
}

// vectorRounds emits a double round of the vector blocks.
func (k *armKernel) vectorRounds(s shape) {
	for half, direction := range []int{1, -1} {
		var quads []vQuad
		for i := range s.rows {
			quads = append(quads, rowsOf(i))
		}
		for _, w := range k.cipher.doubleRound[4*half:][:s.columns] {
			quads = append(quads, vQuad{a64.V(w[a]), a64.V(w[b]), a64.V(w[c]), a64.V(w[d])})
		}
		for _, l := range k.cipher.quarterRound {
			for some := range slices.Chunk(quads, len(temporaries)) {
				k.cipher.vectorLine(k, l, some)
			}
		}
		turnRows(k, direction, quads[:s.rows])
	}
}

// scalarRounds emits a double round of rWords.
func (k *armKernel) scalarRounds() {
	for round := range slices.Chunk(k.cipher.doubleRound[:], 4) {
		for _, l := range k.cipher.quarterRound {
			for _, w := range round {
				k.cipher.scalarLine(k, l, [4]a64.R{rWords[w[a]], rWords[w[b]], rWords[w[c]], rWords[w[d]]})
			}
		}
	}
}

// scalarBlock runs all the rounds of the block that is so far ahead of rCounter,
// beside its share of the vector blocks' rounds, and stores the result.
func (k *armKernel) scalarBlock(s shape, rounds a64.Operand, ahead int, result a64.Mem) {
	for i := 0; i < len(rWords); i += 2 {
		k.Op("LDPW", k.input.Plus(4*i), a64.Pair(rWords[i], rWords[i+1]))
	}
	k.Op("ADDW", a64.Imm(ahead), rCounter, rWords[4*k.cipher.counterRow])
	k.Op("MOVD", rounds, rRounds)

	loop := k.NewLabel("rounds")
	k.Place(loop)
	k.Interleave(func() { k.vectorRounds(s) }, func() {
		for range s.scalars {
			k.scalarRounds()
		}
	})
	k.Op("SUBS", a64.Imm(2*s.scalars), rRounds)
	k.Op("BGT", loop)

	for i := 0; i < len(rWords); i += 2 {
		k.Op("STPW", a64.Pair(rWords[i], rWords[i+1]), result.Plus(4*i))
	}
}
