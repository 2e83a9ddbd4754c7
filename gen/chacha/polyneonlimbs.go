package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a32"

// This file is the arithmetic of [neonPairs].

// neonLimb makes limb i from the four words in m, which needs those above it made first.
func neonLimb[V a32.Operand](f *a32.File, m []V, i int) {
	if i == 4 {
		f.Op("VSHR.U32", a32.Imm(joinShift(i)), m[i-1], m[i])
		return
	}
	if i > 0 {
		f.Op("VSHL.I32", a32.Imm(32-joinShift(i)), m[i], m[i])
		f.Op("VSRI.32", a32.Imm(joinShift(i)), m[i-1], m[i])
	}
	f.Op("VBIC.I32", a32.Imm(1<<32-1<<26), m[i])
}

// pad sets bit 128, given the last limb.
func (p neonPairs) pad(limb a32.Operand) { p.Op("VORR.I32", a32.Imm(1<<(128-4*26)), limb) }

const bothLanes = -1

// product sets d to h times a lane of the table.
func (p neonPairs) product(lane int) {
	for _, i := range limbOrder {
		p.products(p.m[i].Low(), i, lane, i == limbOrder[0])
	}
}

// products adds to d, or starts it with, limb i of a factor times a lane of the table.
func (p neonPairs) products(limb a32.D, i, lane int, start bool) {
	for _, column := range columnOrder {
		mnemonic, entry := "VMLAL.U32", a32.Operand(neonEntry(column-i))
		if start {
			mnemonic = "VMULL.U32"
		}
		if lane != bothLanes {
			entry = neonEntry(column - i).Lane(lane)
		}
		p.Op(mnemonic, entry, limb, p.d[column])
	}
}

// neonCarry shortens the columns in place.
func neonCarry[V a32.Operand](f *a32.File, d []V, mask, temp V) {
	for _, i := range carryOrder {
		from, to := d[i], d[(i+1)%5]
		if i == 4 {
			f.Op("VBIC", mask, from, temp)
		}
		f.Op("VSRA.U64", a32.Imm(26), from, to)
		f.Op("VAND", mask, from, from)
		if i == 4 { // 2^130 ≡ 1 + 4
			f.Op("VSRA.U64", a32.Imm(26-2), temp, to)
		}
	}
}

func (p neonPairs) carryToH() {
	neonCarry(p.File, p.d[:], neonMask, p.m[0])
	for _, i := range limbOrder {
		p.Op("VMOVN.I64", p.d[i], p.m[i].Low())
	}
}
