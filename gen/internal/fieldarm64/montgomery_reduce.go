package fieldarm64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
)

// reduce stores t/R mod p, for a product t of two elements. It adds M·p, for
// the M below R that clears the low half, which leaves less than 2p. A window
// slides up from the low half, and the high half is added last.
func (e *montgomery) reduce(out Operand, t []a64.R) {
	w, high := t[:e.n:e.n], t[e.n:]
	var frame a64.Mem
	crowded := e.n > 6 // the high half must make room for the constants
	if crowded {
		frame = e.f.Local(8 * e.n)
		e.f.StoreWords(frame, high...)
		e.ReuseLast(high...)
	}
	step, constants := e.chooseStep()
	for range e.n {
		e.f.Comment("Reduction step")
		t := step(w)
		e.ReuseLast(t[0])
		w = t[1:]
	}
	e.ReuseLast(constants...)

	e.f.Comment("Add the high half")
	if crowded {
		high = e.fetch(frame, e.n)
	}
	e.addReduced(w, high)
	e.store(out, w)
}

// A step returns w + m·p, for the word m that clears the lowest word. That is
// one word longer than w: with B = 2^(64n), it is at most B-1 + (2^64-1)(B-1).
type step func(w []a64.R) []a64.R

// chooseStep returns the step that suits the prime, and the registers into
// which it has put that step's constants. The special primes' steps multiply
// nothing, since a word product occupies a Neoverse N1 for seven cycles.
func (e *montgomery) chooseStep() (step, []a64.R) {
	switch {
	case e.field.IsP224():
		return e.stepP224, nil
	case e.field.IsP256():
		return e.stepP256, nil
	case e.field.IsP384():
		return e.stepP384, nil
	}
	words, short := e.p, len(e.field.Complement()) <= e.n/2
	if short {
		words = e.field.Complement()
	}
	constants := []a64.R{e.constant(e.field.NegInverse(64))}
	for _, word := range words {
		constants = append(constants, e.constant(word))
	}
	return func(w []a64.R) []a64.R {
		m := e.Take()
		e.f.Op("MUL", constants[0], w[0], m)
		if short {
			return e.subtractFromAbove(w, m, e.row(constants[1:], m))
		}
		defer e.ReuseLast(m)
		return e.addRow(w, constants[1:], m)
	}, constants
}

// subtractFromAbove ends a step for p = R - c. It puts m above w, and subtracts
// m·c, which it releases.
func (e *montgomery) subtractFromAbove(w []a64.R, m a64.R, mc []a64.R) []a64.R {
	t := append(slices.Clone(w), m)
	e.chain("SUBS", "SBCS", t, mc...)
	e.ReuseLast(mc...)
	return t
}

// shifted returns the two words of m·2^32.
func (e *montgomery) shifted(m a64.R) (lo, hi a64.R) {
	lo, hi = e.Take(), e.Take()
	e.f.Op("LSL", a64.Imm(32), m, lo)
	e.f.Op("LSR", a64.Imm(32), m, hi)
	return lo, hi
}

// stepP224 is for p = 2^224 - 2^96 + 1, where m is minus w's lowest word.
func (e *montgomery) stepP224(w []a64.R) []a64.R {
	m, top := e.Take(), e.Take()
	e.f.Op("NEG", w[0], m)
	lo, hi := e.shifted(m)
	e.chain("ADDS", "ADCS", w, m, a64.ZR, a64.ZR, lo)
	e.f.Op("ADC", a64.ZR, hi, top)
	t := append(slices.Clone(w), top)
	e.chain("SUBS", "SBCS", t[1:], lo, hi)
	e.ReuseLast(m, lo, hi)
	return t
}

// stepP256 is for p = (2^64 - 2^32 + 1)·2^192 + 2^96 - 1. Here m is w's lowest
// word, which the -1 cancels. That word is left as it was.
func (e *montgomery) stepP256(w []a64.R) []a64.R {
	m, third, top := w[0], e.Take(), e.Take()
	lo, hi := e.shifted(m)
	e.f.Op("SUBS", lo, m, third)
	e.f.Op("SBC", hi, m, top)
	e.chain("ADDS", "ADCS", w[1:], lo, hi, third)
	e.f.Op("ADC", a64.ZR, top, top)
	e.ReuseLast(lo, hi, third)
	return append(slices.Clone(w), top)
}

// stepP384 is for p = R - c with c = 2^128 + 2^96 - 2^32 + 1, where -1/p is
// 2^32 + 1.
func (e *montgomery) stepP384(w []a64.R) []a64.R {
	m, mc := e.Take(), e.TakeN(3)
	e.f.Op("ADD", w[0].LSL(32), w[0], m)
	lo, hi := e.shifted(m)
	e.f.Op("ADDS", hi, m, mc[2])
	mc = append(mc, e.carry())
	e.f.Op("SUBS", lo, m, mc[0])
	e.f.Op("SBCS", hi, lo, mc[1])
	e.chain("SBCS", "SBCS", mc[2:])
	e.ReuseLast(lo, hi)
	return e.subtractFromAbove(w, m, mc)
}
