package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// neonPairs is [pairs] on arm. Limbs have lanes of 32 bits, and columns of 64.
//
// One table serves two powers, since a product can take either lane of it for
// both: it holds (q, r), or during the long stride (q^2, q).
type neonPairs struct {
	*a32.File
	m, d  [5]a32.Q // two rows, or h in the low halves; the columns
	saved a32.Mem  // the table of (q, r)
}

const (
	neonState, neonMessage, neonRemaining, neonAddress = a32.R(0), a32.R(1), a32.R(2), a32.R(3)

	neonEntries = 9 // the table is in the first registers, in the order of [limbs.entry]
	neonFive    = a32.D(9)
	neonMask    = a32.Q(15) // 2^26 - 1
)

func pairsForNEON() {
	f := a32.NewFile()
	f.Func("blocksNEON", backend.Poly1305.Needs(backend.NEON), polySignature)
	p := neonPairs{File: f, saved: f.Local(8 * neonEntries)}
	for i := range a32.Q(5) {
		p.m[i], p.d[i] = 5+i, 10+i
	}
	f.Op("MOVW", f.Param("s"), neonState)
	f.Op("MOVW", f.Param("m_base"), neonMessage)
	f.Op("MOVW", f.Param("m_len"), neonRemaining)
	f.Op("VMOV.I32", a32.Imm(5), neonFive)
	f.Op("VMOV.I64", a32.Imm(1<<32-1), neonMask)
	f.Op("VSHR.U64", a32.Imm(32-26), neonMask, neonMask)
	pairKernel(p, 7) // counted: q^2 takes 65 instructions, and a stride saves 35
	f.Ret()
	f.Write("internal/poly/blocks_arm.s")
}

func (p neonPairs) comment(text string) { p.Comment(text) }
func (p neonPairs) label(name string)   { p.Place(a32.Label(name)) }

func (p neonPairs) jump(when condition, bytes int, label string) {
	if when == hasBit {
		p.Op("TST", a32.Imm(bytes), neonRemaining)
	} else if when != always {
		p.Op("CMP", a32.Imm(bytes), neonRemaining)
	}
	p.Op([...]string{always: "B", under: "BLO", atLeast: "BHS", hasBit: "BNE"}[when], a32.Label(label))
}

func neonEntry(i int) a32.D { return a32.D(i + 4) }

// doubles returns n registers, each step after the last.
func doubles(first, step a32.D, n int) (all []a32.D) {
	for i := range a32.D(n) {
		all = append(all, first+i*step)
	}
	return all
}

func (p neonPairs) low() []a32.D  { return doubles(p.m[0].Low(), 2, 5) }
func (p neonPairs) high() []a32.D { return doubles(p.m[0].High(), 2, 5) }

func (p neonPairs) loadKey() {
	r := doubles(neonEntry(0), 1, 5)
	p.Op("ADD", a32.Imm(offsetR), neonState, neonAddress)
	p.Op("VLD4.32", neonAddress.At(0), a32.AllLanes(r[:4]...))
	for i := 4; i >= 0; i-- {
		neonLimb(p.File, r, i)
	}
	p.wrapTable()
}

func (p neonPairs) wrapTable() {
	for i := 4; i > 0; i-- {
		p.Op("VMUL.I32", neonFive, neonEntry(i), neonEntry(i-5))
	}
}

// tableFrom is as many registers as the table has.
func tableFrom(first a32.D) a32.Registers { return a32.List(doubles(first, 1, neonEntries)...) }

// square turns the table's (x, y) into (x^2, x).
func (p neonPairs) square(i int) {
	if i == 2 {
		p.Op("MOVW", p.saved.Address(), neonAddress)
		p.Op("VSTMIA", tableFrom(0), neonAddress.At(0))
	}
	for j := range 5 {
		p.products(neonEntry(j), j, 0, j == 0)
	}
	p.carryToH()
	for j, h := range p.low() {
		p.Op("VSLI.64", a32.Imm(32), neonEntry(j), h)
	}
	for j, h := range p.low() {
		p.Op("VMOV", h, neonEntry(j))
	}
	p.wrapTable()
}

// forgetSquare leaves no power of r where a goroutine dump could print it.
func (p neonPairs) forgetSquare() {
	p.Op("MOVW", p.saved.Address(), neonAddress)
	p.Op("VLDMIA", neonAddress.At(0), tableFrom(0))
	for _, d := range p.d {
		p.Zero(d)
	}
	p.Op("VSTMIA", tableFrom(p.d[0].Low()), neonAddress.At(0))
}

func (p neonPairs) firstRow(blocks int) {
	low, high, top := p.low(), p.high(), p.d[0].Low()
	for _, m := range p.m[:4] {
		p.Zero(m)
	}
	row := a32.List(high[:4]...)
	if blocks == 1 {
		row = a32.Lanes(0, high[:4]...)
	}
	p.Op("ADD", a32.Imm(offsetH), neonState, neonAddress)
	p.Op("VLD4.32", neonAddress.Advance(), a32.Lanes(0, low[:4]...))
	p.Op("VLD4.32", neonMessage.Advance(), row)
	p.Op("VLD1.32", neonAddress.At(0), a32.List(top))
	for i := 4; i >= 0; i-- {
		neonLimb(p.File, p.m[:], i)
	}
	p.Op("VSLI.32", a32.Imm(128-4*26), top, low[4])
	p.pad(high[4])
	for i, h := range low {
		p.Op("VADD.I32", high[i], h, h)
	}
	if blocks == 1 {
		for _, h := range low {
			p.Op("VSHL.I64", a32.Imm(32), h, h)
		}
	}
	p.Op("SUB", a32.Imm(blocks*polyBlockSize), neonRemaining)
}

// absorb multiplies h first, which frees its registers for a row.
func (p neonPairs) absorb(rows int) {
	low, high := p.low(), p.high()
	if rows == 1 {
		p.Op("VLD4.32", neonMessage.Advance(), a32.List(high[:4]...))
		p.Interleave(func() { p.product(0) }, func() {
			for i := 4; i >= 0; i-- {
				neonLimb(p.File, high, i)
			}
			p.pad(high[4])
		})
	} else {
		p.product(0)
		p.Op("VLD4.32", neonMessage.Advance(), a32.List(low[:4]...))
		p.Op("VLD4.32", neonMessage.Advance(), a32.List(high[:4]...))
		neonLimb(p.File, p.m[:], 4)
		p.pad(p.m[4])
		for i := 4; i > 0; i-- {
			p.Interleave(func() { neonLimb(p.File, p.m[:], i-1) }, func() { p.products(low[i], i, 1, false) })
		}
		p.products(low[0], 0, 1, false)
	}
	for _, i := range columnOrder {
		p.Op("VADDW.U32", high[i], p.d[i], p.d[i])
	}
	p.carryToH()
	p.Op("SUB", a32.Imm(rows*pairSize), neonRemaining)
}

func (p neonPairs) sumLanes() {
	p.product(bothLanes)
	h := doubles(p.d[0].Low(), 2, 5)
	for _, i := range columnOrder {
		p.Op("VADD.I64", p.d[i].High(), h[i], h[i])
	}
	neonCarry(p.File, h, neonMask.Low(), p.m[0].Low())
	for i := 1; i < 5; i++ {
		p.Op("VSHL.I64", a32.Imm(joinShift(i)), h[i], h[i])
	}
	p.Op("VADD.I64", h[0], h[1], h[1])
	for i := 2; i < 5; i++ {
		p.Op("VSRA.U64", a32.Imm(32), h[i-1], h[i])
	}
	p.Op("VSHR.U64", a32.Imm(32), h[4], h[0])
	p.Op("VST4.32", a32.Lanes(0, h[1:]...), neonState.Advance())
	p.Op("VST1.32", a32.List(h[0]), neonState.At(0))
}
