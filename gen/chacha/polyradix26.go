package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// radix26 is five limbs of 26 bits for VPMULUDQ, which reads only the
// low 32 bits of each operand.
//
//	a limb of a row                           < 2^26
//	a limb of h, after carry                  < 2^26 + 2^12
//	a limb of h, first row plus accumulator   < 2^27 + 2^25
//	a limb of a power (r^i < 5·2^128)         < 1.25·2^26
//	an entry of a table                       < 6.25·2^26 < 2^29
//	a column of one product                   < 5·2.5·6.25·2^52 < 2^59
//	a column of a stride of four rows         < 5·5.5·6.25·2^52 + 2^26 < 2^60
type radix26 struct{ *limbs }

func newRadix26(f *x86.File) radix { return radix26{newLimbs(f.Vector(32), 26, 5)} }

// The thresholds were measured on Zen 3.
func (radix26) strides() []stride { return []stride{{4, 32}, {2, 10}, {1, 1}} }

func (r radix26) loadRow(row operand.Mem) {
	r.Move(row, r.b)
	r.VPUNPCKLQDQ(row.Offset(r.Bytes), r.b, r.a)
	r.VPUNPCKHQDQ(row.Offset(r.Bytes), r.b, r.b)
}

func (r radix26) rowLimb(i int, dst reg.Register) {
	r.wordLimb(i, dst)
	if i == r.last() {
		r.Op("VPOR", r.pad, dst, dst)
	}
}

func (radix26) beginSum() {}
func (radix26) endSum()   {}

func (r radix26) multiplyAdd(factor operand.Mem, x reg.Register, column int) {
	r.Op("VPMULUDQ", factor, x, r.t)
	r.Op("VPADDQ", r.t, r.d[column], r.d[column])
}

// carryOrder has the limbs to carry from: two chains side by side, 0→1→2→3→4 and
// 3→4→0→1. The carries that end them are below 2^9 and 2^12.
var carryOrder = [...]int{3, 0, 4, 1, 2, 0, 3}

// columnOrder is that in which that needs the columns, and limbOrder that in which it finishes the limbs.
var columnOrder, limbOrder = [...]int{3, 0, 4, 1, 2}, [...]int{2, 0, 3, 1, 4}

func (r radix26) carry() {
	at := append([]reg.Register(nil), r.d...) // where each limb is now
	for _, from := range carryOrder {
		to := (from + 1) % len(at)
		r.Op("VPSRLQ", operand.U8(r.bits), at[from], r.x)
		r.Op("VPAND", r.mask, at[from], r.h[from])
		at[from] = r.h[from]
		if to == 0 {
			r.wrap(r.x, r.x)
		}
		r.Op("VPADDQ", r.x, at[to], at[to])
	}
}
