package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const (
	neonStride = 4 * polyBlockSize

	// minNEON is the length from which the vectors repay their powers of r. It is
	// counted, not measured: about 128 on Neoverse N1, and 384 on V2.
	minNEON = 256
)

// neon is Poly1305 in radix 2^26, one register for each of the five limbs. Two
// accumulators, one in each 64-bit lane, take four blocks at a step:
//
//	(h, h') = (h + m0, h' + m1)·r⁴ + (m2, m3)·r²
//
// The last step multiplies by r⁴, r³, r² and r instead, so that h + h' is the
// result.
//
// A limb of a power is below 2^27, and one of h + m below 2^28. A column is ten
// products, some times 5, and so stays below 2^61.
type neon struct {
	armScalar
	m, h, d [5]a64.V // four blocks; the accumulators; their columns
	r, r5   [5]a64.V // r⁴, r³, r² and r, and five times as much

	mask32, mask64, top, temp a64.V
}

func armPoly1305() {
	const state, cursor, count = a64.R(0), a64.R(1), a64.R(2)
	f := a64.NewFile()
	f.Func("blocksNEON", backend.Poly1305.Needs(backend.NEON), polySignature)
	n := neon{armScalar: newARMScalar(f, a64.General[3:]), mask32: 25, mask64: 26, top: 27, temp: 28}
	for i := range a64.V(5) {
		n.m[i], n.h[i], n.d[i], n.r[i], n.r5[i] = i, 5+i, 10+i, 15+i, 20+i
	}
	step, rest := f.NewLabel("step"), f.NewLabel("rest")

	f.Op("MOVD", f.Param("s"), state)
	f.Op("MOVD", f.Param("m_base"), cursor)
	f.Op("MOVD", f.Param("m_len"), count)
	n.Load(state)
	f.Op("CMP", a64.Imm(minNEON), count)
	f.Op("BLO", rest)
	n.setUp()

	f.AlignLoop(16)
	f.Place(step)
	n.load(cursor)
	n.multiply(func(r a64.V) (low, high a64.Operand) { return r.S(0), r.S(2) })
	n.carry()
	f.Op("SUB", a64.Imm(neonStride), count)
	f.Op("CMP", a64.Imm(2*neonStride), count)
	f.Op("BHS", step)

	f.Comment("The last step.")
	n.load(cursor)
	n.multiply(func(r a64.V) (low, high a64.Operand) { return r.S2(), r.S4() })
	n.sum()
	f.Op("SUB", a64.Imm(neonStride), count)

	f.Place(rest)
	n.Blocks(cursor, count)
	n.Store(state)
	f.Ret()
	f.Write("internal/poly/blocks_arm64.s")
}

// setUp moves H to the first accumulator, and makes the powers and constants.
func (n neon) setUp() {
	n.Comment("The accumulators.")
	for _, h := range n.h {
		n.Op("VMOVI", a64.Imm(0), h.B16())
	}
	n.toLane(n.h, 0)

	n.Comment("The powers of r.")
	n.Op("MOVD", n.R0, n.H[0])
	n.Op("MOVD", n.R1, n.H[1])
	n.Op("MOVD", a64.ZR, n.H[2])
	for lane := 3; lane >= 0; lane-- {
		if n.toLane(n.r, lane); lane > 0 {
			n.Multiply()
		}
	}
	for i := 1; i < 5; i++ {
		n.Op("VSHL", a64.Imm(2), n.r[i].S4(), n.r5[i].S4())
		n.Op("VADD", n.r[i].S4(), n.r5[i].S4(), n.r5[i].S4())
	}

	n.Op("MOVD", a64.Imm(1<<26-1), n.T[0])
	n.Op("VDUP", n.T[0], n.mask32.S4())
	n.Op("VDUP", n.T[0], n.mask64.D2())
	n.Op("MOVD", a64.Imm(1<<(128-4*26)), n.T[0])
	n.Op("VDUP", n.T[0], n.top.S4())
}

// toLane puts the limbs of H in one 32-bit lane. The last takes all that is left.
func (n neon) toLane(limbs [5]a64.V, lane int) {
	for i, limb := range limbs {
		word, shift := 26*i/64, 26*i%64
		n.Op("EXTR", a64.Imm(shift), n.H[word], n.H[word+1], n.T[0])
		if i < 4 {
			n.Op("AND", a64.Imm(1<<26-1), n.T[0])
		}
		n.Op("VMOV", n.T[0], limb.S(lane))
	}
}

// load splits four blocks into limbs, and sets bit 128 of each.
func (n neon) load(cursor a64.R) {
	m := n.m
	n.Op("VLD4.P", cursor.At(neonStride), a64.List(m[0].S4(), m[1].S4(), m[2].S4(), m[3].S4()))
	for i := 4; i > 0; i-- { // limb i starts 6·i bits before word i
		if i == 4 {
			n.Op("VUSHR", a64.Imm(32-6*i), m[i-1].S4(), m[i].S4())
			n.Op("VORR", n.top.B16(), m[i].B16(), m[i].B16())
			continue
		}
		n.Op("VSHL", a64.Imm(6*i), m[i].S4(), m[i].S4())
		n.Op("VSRI", a64.Imm(32-6*i), m[i-1].S4(), m[i].S4())
		n.Op("VAND", n.mask32.B16(), m[i].B16(), m[i].B16())
	}
	n.Op("VAND", n.mask32.B16(), m[0].B16(), m[0].B16())
}

// multiply sets the columns. powers picks from a register the multipliers of the
// first two blocks and of the last two, which go first as they do not wait for h.
func (n neon) multiply(powers func(a64.V) (low, high a64.Operand)) {
	products := func(emit func(limb int, low, high a64.Operand, column a64.Vector)) {
		for _, i := range limbOrder {
			for _, k := range columnOrder {
				r := n.r5[(k-i+5)%5]
				if k >= i {
					r = n.r[k-i]
				}
				low, high := powers(r)
				emit(i, low, high, n.d[k].D2())
			}
		}
	}
	started := 0
	products(func(i int, _, high a64.Operand, column a64.Vector) {
		mnemonic := "VUMLAL2"
		if started++; started <= len(n.d) {
			mnemonic = "VUMULL2"
		}
		n.Op(mnemonic, high, n.m[i].S4(), column)
	})
	for i, h := range n.h {
		n.Op("VADD", n.m[i].S2(), h.S2(), h.S2())
	}
	products(func(i int, low, _ a64.Operand, column a64.Vector) { n.Op("VUMLAL", low, n.h[i].S2(), column) })
}

// carry turns the columns into limbs below 2^26 + 2^12, in two chains.
func (n neon) carry() {
	for _, i := range carryOrder {
		from, to := n.d[i], n.d[(i+1)%5]
		if i < 4 {
			n.Op("VUSRA", a64.Imm(26), from.D2(), to.D2())
		} else { // 2^130 ≡ 1 + 4
			n.Op("VUSHR", a64.Imm(26), from.D2(), n.temp.D2())
			n.Op("VADD", n.temp.D2(), to.D2(), to.D2())
			n.Op("VSHL", a64.Imm(2), n.temp.D2(), n.temp.D2())
			n.Op("VADD", n.temp.D2(), to.D2(), to.D2())
		}
		n.Op("VAND", n.mask64.B16(), from.B16(), from.B16())
	}
	for i, h := range n.h {
		n.Op("VXTN", n.d[i].D2(), h.S2())
	}
}

// sum sets H to the sum of both lanes of the columns. Each sum is below 2^62, so
// the word above a column's lowest never overflows.
func (n neon) sum() {
	column, high := n.T[0], n.T[1]
	for _, h := range n.H {
		n.Op("MOVD", a64.ZR, h)
	}
	for i, d := range n.d {
		word, shift := 26*i/64, 26*i%64
		n.Op("VADDP", d.D2(), d.D2(), d.D2())
		n.Op("VMOV", d.D(0), column)
		if n.Op("ADDS", column.LSL(shift), n.H[word], n.H[word]); shift > 0 {
			n.Op("LSR", a64.Imm(64-shift), column, high)
			n.Op("ADC", high, n.H[word+1])
		}
	}
	n.Fold()
}
