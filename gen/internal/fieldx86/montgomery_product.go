package fieldx86

import (
	"github.com/mmcloughlin/avo/operand"
)

// row returns factor·y in len(y)+1 new registers.
func (e *montgomery) row(y []operand.Op) []operand.Op {
	t := []operand.Op{e.Take(), e.Take()}
	e.MULXQ(y[0], t[0], t[1])
	add := e.ADDQ
	for j := 1; j < len(y); j++ {
		t = append(t, e.Take())
		e.MULXQ(y[j], low, t[j+1])
		add(low, t[j])
		add = e.ADCQ
	}
	if len(y) > 1 {
		e.ADCQ(zero, t[len(y)])
	}
	return t
}

// addRow adds factor·y to t, which is as long as y, and returns the word above
// t. Low halves go along CF's chain and high halves along OF's. The sum cannot
// carry further: with B = 2^(64·len(y)), it is at most B-1 + (2^64-1)(B-1). Any
// word of y but the last may be zero.
func (e *montgomery) addRow(t, y []operand.Op) operand.Op {
	top, cleared := e.Take(), high
	e.XORL(cleared.As32(), cleared.As32()) // and CF and OF
	var carried operand.Op                 // the last high half
	for j := range y {
		if j > 0 {
			e.ADOXQ(carried, t[j])
		}
		if y[j] == zero {
			e.ADCXQ(cleared, t[j])
			carried = cleared
			continue
		}
		e.MULXQ(y[j], low, top)
		e.ADCXQ(low, t[j])
		carried = top
	}
	e.ADOXQ(cleared, top)
	e.ADCXQ(cleared, top)
	return top
}

// retire moves words from to to-1 of a product into the frame, unless the
// whole product fits in registers.
func (e *montgomery) retire(t []operand.Op, from, to int) {
	if e.n <= 4 {
		return
	}
	for i := from; i < to; i++ {
		if operand.IsRegister(t[i]) {
			e.MOVQ(t[i], e.slot(i))
			e.release(t[i])
			t[i] = e.slot(i)
		}
	}
}

// product returns a·b in 2n words.
func (e *montgomery) product(a, b Operand) []operand.Op {
	first, second := e.Take(), e.Take()
	y, x := limbsAt(a.Address(e.File, first), e.n), limbsAt(b.Address(e.File, second), e.n)
	e.MOVQ(x[0], factor)
	t := e.row(y)
	for i := 1; i < e.n; i++ {
		e.Commentf("Row %d", i)
		e.retire(t, i-1, i)
		e.MOVQ(x[i], factor)
		t = append(t, e.addRow(t[i:], y))
	}
	e.release(first, second)
	e.retire(t, e.n, 2*e.n)
	return t
}

// Mul alternates rows and reduction steps on one window of n words, so that a
// row's multiplications fill a step's latency. The word that a row leaves above
// the window lies in the high half, which no step needs, so those are added
// last.
func (e *montgomery) Mul(out, a, b Operand) {
	e.begin("Multiplication")
	if e.field.IsP224() || e.field.IsP256() || e.field.IsP384() { // their steps have little latency to fill
		e.reduce(out, e.product(a, b))
		return
	}
	var w, tops []operand.Op
	for i := range e.n {
		e.Commentf("Row %d", i)
		pointer := e.Take()
		y := limbsAt(a.Address(e.File, pointer), e.n)
		e.MOVQ(b.Address(e.File, factor).Offset(8*i), factor)
		if i == 0 {
			t := e.row(y)
			w, tops = t[:e.n:e.n], t[e.n:]
		} else {
			tops = append(tops, e.addRow(w, y))
		}
		e.release(pointer)
		e.retire(tops, i, i+1)
		w = e.slide(w)
	}
	e.Comment("Add the rows' top words")
	e.addReduced(w, tops)
	e.store(out, w)
}

func (e *montgomery) Square(out, a Operand) {
	e.begin("Squaring")
	pointer := e.Take()
	y := limbsAt(a.Address(e.File, pointer), e.n)
	t := []operand.Op{nil} // no product of distinct limbs reaches word 0
	for i := range e.n - 1 {
		e.Commentf("Limb %d times those above it", i)
		e.MOVQ(y[i], factor)
		if i == 0 {
			t = append(t, e.row(y[1:])...)
		} else {
			t = append(t, e.addRow(t[2*i+1:], y[i+1:]))
		}
		e.retire(t, 2*i+1, 2*i+3)
	}

	e.Comment("Double along CF's chain, and add each limb's square along OF's")
	e.XORQ(low, low)
	for i := range e.n {
		e.MOVQ(y[i], factor)
		e.MULXQ(factor, low, high)
		for half, square := range []operand.Op{low, high} {
			k := 2*i + half
			switch k {
			case 0:
				t[0] = e.Take()
				e.MOVQ(square, t[0])
				continue
			case 2*e.n - 1:
				t = append(t, e.Take())
				e.MOVQ(operand.U32(0), t[k])
			}
			e.load(t[k : k+1])
			e.ADCXQ(t[k], t[k])
			e.ADOXQ(square, t[k])
			if k >= e.n {
				e.retire(t, k, k+1)
			}
		}
	}
	e.release(pointer)
	e.reduce(out, t)
}
