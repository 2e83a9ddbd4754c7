package main

import (
	"bytes"
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// salsa is the Salsa20 specification, sections 3 to 6.
var salsa = &cipher{
	parameters: "key *[32]byte, nonce *[8]byte, counter uint64",
	loadInput:  loadSalsa,
	counterRow: c,

	line:         salsaLine,
	quarterRound: [4]line{{a, d, b, 7}, {b, a, c, 9}, {c, b, d, 13}, {d, c, a, 18}},
	doubleRound: [8][4]int{
		{0, 4, 8, 12}, {5, 9, 13, 1}, {10, 14, 2, 6}, {15, 3, 7, 11},
		{0, 1, 2, 3}, {5, 6, 7, 4}, {10, 11, 8, 9}, {15, 12, 13, 14},
	},
	parked:        []int{8, 13, 2, 7},
	sharedRounds:  salsaSharedRounds,
	spilledRounds: salsaSpilledRounds,
	ready:         [4]int{b, c, d, a},
	slanted:       true,
}

// salsaLine is target ^= (x + y) <<< bits.
func salsaLine(k *kernel, p *program, l line, quads []quad) {
	for _, q := range quads {
		p.add(func() {
			sum, target := k.spare[0], q[l.target]
			k.Op("VPADDD", q[l.x], q[l.y], sum)
			if k.HasAVX512() {
				k.rotate(sum, l.bits)
			} else {
				k.Op("VPSLLD", operand.U8(l.bits), sum, k.temp)
				k.Op("VPSRLD", operand.U8(32-l.bits), sum, sum)
				k.Op("VPXOR", k.temp, target, target)
			}
			k.Op("VPXOR", sum, target, target)
		})
	}
}

// salsaSharedRounds keeps four quarter rounds in step, with one register for
// words a and c of each. The line that changes either is the last to add the
// other, and can take its target's old value from the frame. Word a waits in
// the buffer, which is idle during the rounds.
func salsaSharedRounds(k *kernel, p *program, quads []quad) {
	for first := 0; first < len(quads); first += 4 {
		round := quads[first : first+4]
		for i := range round {
			round[i][c] = round[i][a]
		}
		for _, l := range k.cipher.quarterRound {
			if l.target != a && l.target != c {
				salsaLine(k, p, l, round)
				continue
			}
			for i, q := range round {
				home := [4]operand.Mem{a: k.buffer.Offset(i * k.Bytes), c: k.parked(k.cipher.doubleRound[first+i][c])}
				p.add(func() {
					shared := q[a]
					k.Move(shared, home[l.y])
					k.Op("VPADDD", q[l.x], shared, shared)
					k.Op("VPSLLD", operand.U8(l.bits), shared, k.temp)
					k.Op("VPSRLD", operand.U8(32-l.bits), shared, shared)
					k.Op("VPXOR", home[l.target], k.temp, k.temp)
					k.Op("VPXOR", k.temp, shared, shared)
				})
			}
		}
	}
}

// loadSalsa lays out the input of section 9, with constants on the diagonal:
//
//	σ0 k0 k1 k2
//	k3 σ1 n0 n1
//	i0 i1 σ2 k4
//	k5 k6 k7 σ3
func loadSalsa(k *kernel) {
	k.Comment("The input: key, nonce and counter, around the constants.")
	key := k.Pointer("key", reg.RAX)
	k.BroadcastLane(key, k.Reg(b))
	k.BroadcastLane(key.Offset(16), k.Reg(d))
	k.Op("VPSLLDQ", operand.U8(4), k.Reg(b), k.Reg(a))
	k.Op("VPSRLDQ", operand.U8(12), k.Reg(b), k.Reg(b))
	k.Op("VPSLLDQ", operand.U8(12), k.Reg(d), k.Reg(c))
	k.Op("VPSRLDQ", operand.U8(4), k.Reg(d), k.Reg(d))

	// pair loads two words into the low half of each lane, and perhaps the high.
	pair := func(from operand.Mem) reg.Register {
		if k.HasAVX() {
			k.VPBROADCASTQ(from, k.Reg(4))
		} else {
			k.MOVQ(from, k.Reg(4))
		}
		return k.Reg(4)
	}
	nonce := pair(k.Pointer("nonce", reg.RAX))
	k.Op("VPUNPCKLQDQ", nonce, k.Reg(b), k.Reg(b))
	k.blend(0b0011, pair(k.argument(k.Param("counter"))), k.Reg(c))

	for row := range 4 {
		var lane [16]byte
		copy(lane[4*row:], sigma[4*row:][:4])
		k.Op("VPOR", k.constant(fmt.Sprint("sigma", row), bytes.Repeat(lane[:], k.Lanes())), k.Reg(row), k.Reg(row))
	}
}
