package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

// An armUpdate applies a matrix to a pair of numbers, in pieces of one limb.
type armUpdate struct {
	*arm
	at     int // where the pair starts; d and e also get multiples of p
	matrix [4]a64.R
	pieces int // how many have been emitted
}

// cofactors loads the parameters s and n, computes the multiples of p for d and
// e, and returns their update by the state's matrix.
func (a *arm) cofactors() *armUpdate {
	u := &armUpdate{arm: a, at: atD, matrix: a.applied}
	a.Op("MOVD", a.Param("s"), a.state)
	a.Op("MOVD", a.Param("n"), a.limbs)
	a.Op("MOVD", a64.Imm(1<<biasBit), a.bias)
	a.Comment("The multiples of p for d and e.")
	a.Op("LDP", a.word(atT), a64.Pair(u.matrix[0], u.matrix[1]))
	a.Op("LDP", a.word(atT+2), a64.Pair(u.matrix[2], u.matrix[3]))
	for i, top := range u.tops() {
		a.Op("MOVD", top, a.carries[i])
	}
	low, inverse, t := a.loadPair(atD, 0), a.t[2], a.t[3]
	a.Op("MOVD", a.word(atPInverse), inverse)
	for row, multiple := range a.multiples {
		a.Op("AND", a.carries[0].ASR(63), u.matrix[2*row], multiple)
		a.Op("AND", a.carries[1].ASR(63), u.matrix[2*row+1], t)
		a.Op("ADD", t, multiple, multiple)
		a.dot(t, u.matrix[2*row:], low)
		a.Op("MADD", t, multiple, inverse, t)
		a.Op("AND", a64.Imm(1<<limbBits-1), t, t)
		a.Op("SUB", t, multiple, multiple)
	}
	u.setExcess()
	return u
}

// setExcess works out what biased limbs add to each row's carry: the sum of its
// factors, times the bias over 2^60. It is kept without that power of two.
func (u *armUpdate) setExcess() {
	for row, excess := range u.excess {
		u.Op("ADD", u.matrix[2*row], u.matrix[2*row+1], excess)
		if u.at == atD {
			u.Op("ADD", u.multiples[row], excess, excess)
		}
	}
}

// tops locates the last limb in use of each number.
func (u *armUpdate) tops() [2]a64.Mem {
	u.Op("ADD", u.limbs.LSL(3), u.state, u.t[0])
	top := u.t[0].At(8 * (u.at - 1))
	return [2]a64.Mem{top, top.Plus(8 * maxLimbs)}
}

// piece emits the next piece, which is skipped if its limb is not in use.
func (u *armUpdate) piece() {
	skip := u.NewLabel("skip")
	u.limb(skip)
	u.Place(skip)
}

// limb adds up each row's products with the next limb, and stores the limb
// before it of the result.
func (u *armUpdate) limb(ifUnused a64.Label) {
	i := u.pieces
	u.pieces++
	if i >= 2 {
		u.Op("CMP", a64.Imm(i), u.limbs)
		u.Op("BLE", ifUnused)
	}
	x := u.loadPair(u.at, i)
	if u.at == atD {
		x = append(x, u.t[2])
		u.Op("MOVD", u.word(atP+i), x[2])
		u.Op("ADD", u.bias, x[2], x[2])
	}
	for row, lo := range u.carries {
		hi, productLo, productHi := u.t[3], u.t[4], u.t[5]
		y := []a64.R{u.matrix[2*row], u.matrix[2*row+1], u.multiples[row]}
		if i > 0 {
			u.Op("ASR", a64.Imm(63), lo, hi)
		}
		for k := range x {
			if i == 0 && k == 0 {
				u.Op("MUL", x[k], y[k], lo)
				u.Op("SMULH", x[k], y[k], hi)
				continue
			}
			u.Op("MUL", x[k], y[k], productLo)
			u.Op("SMULH", x[k], y[k], productHi)
			u.Op("ADDS", productLo, lo, lo)
			u.Op("ADC", productHi, hi, hi)
		}
		if i > 0 {
			u.Op("AND", a64.Imm(1<<limbBits-1), lo, productLo)
			u.Op("MOVD", productLo, u.word(u.at+row*maxLimbs+i-1))
		}
		u.Op("EXTR", a64.Imm(limbBits), lo, hi, lo)
		u.Op("SUB", u.excess[row].LSL(biasBit-limbBits), lo, lo)
	}
}

// finish emits the remaining limbs, and stores the carries as the top ones.
func (u *armUpdate) finish() {
	done := u.NewLabel("done")
	for u.pieces < maxLimbs {
		u.limb(done)
	}
	u.Place(done)
	for row, top := range u.tops() {
		u.Op("MOVD", u.carries[row], top)
	}
}
