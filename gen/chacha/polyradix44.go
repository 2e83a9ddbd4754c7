package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// radix44 is three limbs of 44 bits for AVX-512 IFMA, which silently drops
// whatever an operand has above 52 bits. It yields a product's low 52 bits and
// its high bits separately, so a column has two sums until endSum.
//
//	a limb of a row                           < 2^44
//	a limb of h or a power, after carry       < 2^44 + 2^17
//	a limb of h, first row plus accumulator   < 2^45
//	an entry of a table                       < 21·2^44 < 2^49
//
// A stride of four rows has twelve products to a column, three of them with h,
// and none wraps in the last column:
//
//	a low sum                                 < 12·2^52 + 2^44
//	a high sum                                < 15·21·2^36 < 2^45
//	the last high sum                         < 16·2^36 = 2^40
//	a column, after endSum                    < 2^56
//
// Ice Lake runs 512-bit multiplications and bit shifts on port 0 alone, and
// byte shuffles on port 5. A row takes 19 cycles of port 0 and at most 10 of
// port 5; the end of a stride takes 10 more of port 0. These are counts: the
// kernel has not been timed.
type radix44 struct {
	*limbs
	high []reg.Register // the high sums, each 8 bits above the next column
}

func newRadix44(f *x86.File) radix {
	v := f.Vector(64)
	return radix44{newLimbs(v, 44, 3), []reg.Register{v.Reg(6), v.Reg(7), v.Reg(8)}}
}

// A row costs about 35 cycles alone, when it waits for its own carries, 24 in
// a stride of two and 21.5 in a stride of four. A power of q costs about 40.
func (radix44) strides() []stride { return []stride{{4, 32}, {2, 5}, {1, 1}} }

func (r radix44) loadRow(row operand.Mem) {
	r.Move(row, r.a)
	r.Move(row.Offset(r.Bytes), r.b)
}

// rowLimb moves whole bytes where it can, to spare port 0.
func (r radix44) rowLimb(i int, dst reg.Register) {
	if start := i * r.bits; start == 0 {
		r.VPUNPCKLQDQ(r.b, r.a, dst)
	} else {
		r.VPSRLDQ(operand.U8(start/8), r.a, dst)
		r.VPSRLDQ(operand.U8(start/8), r.b, r.t)
		r.VPUNPCKLQDQ(r.t, dst, dst)
		if start%8 != 0 {
			r.VPSRLQ(operand.U8(start%8), dst, dst)
		}
	}
	if i == r.last() {
		r.VPORQ(r.pad, dst, dst)
	} else {
		r.VPANDQ(r.mask, dst, dst)
	}
}

func (r radix44) beginSum() {
	for _, high := range r.high {
		r.Zero(high)
	}
}

func (r radix44) multiplyAdd(factor operand.Mem, x reg.Register, column int) {
	r.VPMADD52LUQ(factor, x, r.d[column])
	r.VPMADD52HUQ(factor, x, r.high[column])
}

func (r radix44) endSum() {
	for i, high := range r.high {
		r.VPSLLQ(operand.U8(52-r.bits), high, high)
		r.addAbove(high, i, r.d)
	}
}

// carry moves every column's excess, which is below 2^12, up one limb at once.
func (r radix44) carry() {
	for i, d := range r.d {
		r.VPANDQ(r.mask, d, r.h[i])
		r.VPSRLQ(operand.U8(r.bits), d, d)
	}
	for i, d := range r.d {
		r.addAbove(d, i, r.h)
	}
}

// addAbove adds x to the limb of dst that follows limb i. It destroys x.
func (r radix44) addAbove(x reg.Register, i int, dst []reg.Register) {
	if i == r.last() {
		r.wrap(x, x)
	}
	above := dst[(i+1)%len(dst)]
	r.VPADDQ(x, above, above)
}
