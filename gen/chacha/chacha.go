package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// chacha is RFC 8439, sections 2.1 and 2.3.
var chacha = &cipher{
	parameters: "key *[32]byte, nonce *[12]byte, counter uint32",
	loadInput:  loadChaCha,
	counterRow: d,

	line:         chachaLine,
	quarterRound: [4]line{{a, b, d, 16}, {c, d, b, 12}, {a, b, d, 8}, {c, d, b, 7}},
	doubleRound: [8][4]int{
		{0, 4, 8, 12}, {1, 5, 9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15},
		{0, 5, 10, 15}, {1, 6, 11, 12}, {2, 7, 8, 13}, {3, 4, 9, 14},
	},
	parked:        []int{10, 11},
	sharedRounds:  chachaSharedRounds,
	spilledRounds: chachaSpilledRounds,
	ready:         [4]int{a, d, c, b},
}

// chachaLine is x += y; target ^= x; target <<<= bits.
func chachaLine(k *kernel, p *program, l line, quads []quad) {
	for _, q := range quads {
		p.add(func() { k.Op("VPADDD", q[l.y], q[l.x], q[l.x]) })
	}
	for _, q := range quads {
		p.add(func() { k.Op("VPXOR", q[l.x], q[l.target], q[l.target]) })
	}
	for _, q := range quads {
		p.add(func() { k.rotate(q[l.target], l.bits) })
	}
}

// chachaSharedRounds lets words 8 and 9 take turns with 10 and 11. Keeping four
// quarter rounds in step, and parking one word around the rotations, is no
// faster on Zen 3.
func chachaSharedRounds(k *kernel, p *program, quads []quad) {
	swap := func(out, in int) {
		for i := range 2 {
			p.add(func() {
				k.Move(quads[i][c], k.parked(out+i))
				k.Move(k.parked(in+i), quads[i][c])
			})
		}
	}
	k.quarterRounds(p, quads[0:2]...)
	swap(8, 10)
	k.quarterRounds(p, quads[2:4]...)
	k.quarterRounds(p, quads[4:6]...)
	swap(10, 8)
	k.quarterRounds(p, quads[6:8]...)
}

func loadChaCha(k *kernel) {
	k.Comment("The input: constants, key, counter and nonce.")
	k.BroadcastLane(k.global("sigma", []byte(sigma)), k.Reg(a))
	key := k.Pointer("key", reg.RAX)
	k.BroadcastLane(key, k.Reg(b))
	k.BroadcastLane(key.Offset(16), k.Reg(c))

	nonce := k.Pointer("nonce", reg.RAX)
	last, high := k.Vector.Vector(16).Reg(d), reg.X4
	if k.Is386() {
		k.MOVD(k.argument(k.Param("counter")), last)
		k.MOVD(nonce, high)
		k.Op("VPUNPCKLDQ", high, last, last)
	} else {
		k.loadBytes(4, nonce, reg.RDX)
		k.SHLQ(operand.U8(32), reg.RDX)
		k.Load(k.Param("counter"), reg.ECX)
		k.ORQ(reg.RCX, reg.RDX)
		k.Emit("VMOVQ", reg.RDX, last)
	}
	k.Emit("VMOVQ", nonce.Offset(4), high)
	k.Op("VPUNPCKLQDQ", high, last, last)
	k.spread(k.Reg(d))
	if k.Is386() && k.Features.Contains(cpu.SSSE3) {
		k.keepShuffles()
	}
}
