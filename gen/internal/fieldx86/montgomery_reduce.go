package fieldx86

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Reduction adds M·p to a product t of two elements, for the M below R that
// clears the low half. What is left, (t + M·p)/R, is less than 2p.
//
// step finds one word m of M. It adds m·p to the n words w, which clears the
// lowest, and returns the word above them; like a row, that cannot carry
// further.
func (e *montgomery) step(w []operand.Op) operand.Op {
	switch {
	case e.field.IsP256():
		return e.stepP256(w)
	case e.field.IsP224():
		return e.stepP224(w)
	case e.field.IsP384():
		return e.stepP384(w)
	case e.n <= 6 && len(e.field.Complement()) <= e.n/2:
		return e.stepComplement(w)
	}
	e.multiplier(w)
	p := e.modulus()
	for i, word := range e.p {
		if word == 0 {
			p[i] = zero
		}
	}
	return e.addRow(w, p)
}

// slide returns (w + m·p)/2^64, in n words again.
func (e *montgomery) slide(w []operand.Op) []operand.Op {
	e.Comment("Reduction step")
	top := e.step(w)
	e.release(w[0])
	return append(w[1:], top)
}

// reduce stores t/R mod p. It slides a window up from the low half, and adds
// the high half last.
func (e *montgomery) reduce(out Operand, t []operand.Op) {
	w := e.load(slices.Clone(t[:e.n]))
	for range e.n {
		w = e.slide(w)
	}
	e.Comment("Add the high half")
	e.addReduced(w, t[e.n:])
	e.store(out, w)
}

// multiplier sets factor to m = -w/p mod 2^64.
func (e *montgomery) multiplier(w []operand.Op) {
	e.MOVQ(w[0], factor)
	if e.p[0] == 1 {
		e.NEGQ(factor)
		return
	}
	e.IMULQ(e.constant("NegInverse", e.field.NegInverse(64))[0], factor)
}

// stepP224 is for p = 2^224 - 2^96 + 1, and multiplies nothing.
func (e *montgomery) stepP224(w []operand.Op) operand.Op {
	e.multiplier(w)
	lo, hi, top := e.Take(), e.Take(), e.Take()
	e.MOVQ(factor, lo)
	e.MOVQ(factor, hi)
	e.SHLQ(operand.U8(32), lo)
	e.SHRQ(operand.U8(32), hi)
	e.MOVQ(hi, top)
	w = append(slices.Clone(w), top)
	chain(e.ADDQ, e.ADCQ, []operand.Op{factor, zero, zero, lo, zero}, w)
	chain(e.SUBQ, e.SBBQ, []operand.Op{lo, hi, zero, zero}, w[1:])
	e.release(lo, hi)
	return top
}

// stepP256 is for p = p₃·2^192 + 2^96 - 1, as in P-256. Here m is w's lowest
// word, which the -1 cancels, and 2^96 takes two shifts.
func (e *montgomery) stepP256(w []operand.Op) operand.Op {
	top := e.Take()
	e.MOVQ(w[0], factor)
	e.MULXQ(e.modulus()[3], low, top)
	e.SHLQ(operand.U8(32), w[0])
	e.SHRQ(operand.U8(32), factor)
	chain(e.ADDQ, e.ADCQ, []operand.Op{w[0], factor, low, zero}, []operand.Op{w[1], w[2], w[3], top})
	return top
}

// stepP384 is stepComplement for c = 2^128 + 2^96 - 2^32 + 1, and multiplies
// nothing. Here -1/p is 2^32 + 1. So if w's lowest word has the halves l and h,
// and l + h = s + 2^32·carry, then m has the halves l and s, and
//
//	m·c = w[0] + 2^64·(2^32·l - s - carry) + 2^128·(s + m)
func (e *montgomery) stepP384(w []operand.Op) operand.Op {
	l, s, m := low, w[0].(reg.GPPhysical), e.Take()
	second, third, fourth := high, s, factor // words of m·c
	e.XORL(fourth.As32(), fourth.As32())
	e.MOVL(s.As32(), l.As32())
	e.SHRQ(operand.U8(32), s)
	e.RORXQ(operand.U8(32), l, second)
	e.ADDL(l.As32(), s.As32())
	e.RORXQ(operand.U8(32), s, m)
	e.SBBQ(s, second)
	e.SBBQ(zero, third)
	e.ADDQ(l, m)
	e.ADDQ(m, third)
	e.ADCQ(zero, fourth)
	chain(e.SUBQ, e.SBBQ, []operand.Op{second, third, fourth, zero, zero, zero}, append(slices.Clone(w[1:]), m))
	return m
}

// stepComplement is for p = R - c with a short c, as in P-384's scalars.
// It puts m above w and subtracts m·c.
func (e *montgomery) stepComplement(w []operand.Op) operand.Op {
	e.multiplier(w)
	product := e.row(e.constant("Complement", e.field.Complement()...))
	top := e.Take()
	e.MOVQ(factor, top)
	padding := slices.Repeat([]operand.Op{zero}, e.n+1-len(product))
	chain(e.SUBQ, e.SBBQ, slices.Concat(product, padding), append(slices.Clone(w), top))
	e.release(product...)
	return top
}
