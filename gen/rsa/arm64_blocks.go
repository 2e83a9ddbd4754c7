package main

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

var arm64Features = backend.Field.Needs(backend.ARMScalar)

var (
	arm64Pointers = [...]a64.R{rows: 0, columns: 1, sum: 2}
	arm64Window   = []a64.R{3, 4, 5, 6, 7, 8, 9, 10}
	factors       = []a64.R{11, 12, 13, 14, 15, 16, 17, 19} // a block's columns
	halves        = []a64.R{20, 21, 22, 23}                 // of products, until they are added
)

const (
	multiplier a64.R = 24
	high       a64.R = 25 // the word above a row
	spare      a64.R = 26
)

// at addresses the word i places past where p points.
func (p pointer) at(i int) a64.Mem { return arm64Pointers[p].At(8 * i) }

type arm64 struct{ *a64.File }

// add is one link of a carry chain: w += x, and the carry unless it is the first.
func (e arm64) add(x, w a64.R, first bool) {
	if first {
		e.Op("ADDS", x, w, w)
	} else {
		e.Op("ADCS", x, w, w)
	}
}

// products adds y·x to w, and the register high too if plusHigh is set. There
// is one carry flag, so it adds all the high halves and then all the low ones.
// The word above w is then high plus the carry. That cannot overflow, since
// (2^64k - 1)·2^64 + 2^64 - 1 fits in k+1 words.
func (e arm64) products(w, x []a64.R, y a64.R, plusHigh bool) {
	k := len(x)
	half := func(i int) a64.R { return halves[i%len(halves)] }
	// The multiplications run ahead, for processors that execute in order.
	multiply := func(i int) {
		if i < k {
			e.Op("UMULH", x[i], y, half(i))
		} else if i < 2*k {
			e.Op("MUL", x[i-k], y, half(i))
		}
	}
	for i := range halves {
		multiply(i)
	}
	if plusHigh {
		e.add(high, w[0], true)
	}
	for i := range 2 * k {
		switch first := i == 0 && !plusHigh; {
		case i < k-1:
			e.add(half(i), w[i+1], first)
		case i >= k:
			e.add(half(i), w[i-k], i == k)
		case first:
			e.Op("MOVD", half(i), high)
		default: // a high half is at most 2^64 - 2
			e.Op("ADC", a64.ZR, half(i), high)
		}
		multiply(i + len(halves))
	}
}

func (e arm64) define(b block) {
	e.Subroutine(string(b), arm64Features)
	e.LoadWords(columns.at(0), factors...)
	if b == quotientBlock {
		e.Op("MOVD", rows.at(width), spare)
	}
	for i := range width {
		e.row(b, i)
	}
	e.Ret()
}

func (e arm64) row(b block, i int) {
	w := slices.Concat(arm64Window[i:], arm64Window[:i])
	switch b {
	case mulBlock, addMulBlock:
		e.Op("MOVD", rows.at(i), multiplier)
		if b == addMulBlock {
			e.Op("MOVD", sum.at(i), high)
		}
		e.products(w, factors, multiplier, b == addMulBlock)
		e.Op("MOVD", w[0], sum.at(i))
	case triangleBlock:
		e.Op("MOVD", w[0], sum.at(i))
		if i == width-1 {
			e.Op("MOVD", a64.ZR, w[0])
			return
		}
		e.products(w[i+1:], factors[i+1:], factors[i], false)
	case quotientBlock:
		e.Op("MUL", spare, w[0], multiplier)
		e.products(w, factors, multiplier, false)
		e.Op("MOVD", multiplier, rows.at(i))
	}
	e.Op("ADC", a64.ZR, high, w[0])
}
