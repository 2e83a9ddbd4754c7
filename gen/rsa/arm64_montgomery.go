package main

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
)

// An arm64Kernel is a [machine]. The reduction's carry is in high.
type arm64Kernel struct {
	arm64
	*layout
}

// t addresses t[i:i+count], and first moves sum if LDP and STP would not reach.
func (k arm64Kernel) t(i, count int) a64.Mem {
	const reach = 64
	if i < k.sumAt-reach || i+count > k.sumAt+reach {
		k.moveSum(k, i)
	}
	return sum.at(i - k.sumAt)
}

func (k arm64Kernel) begin(name, signature string) {
	k.Func(name, arm64Features, signature)
	k.point(sum, "t", 0)
	k.Op("MOVD", k.Param("m0inv"), spare)
	k.Op("MOVD", spare, sum.at(k.inverse()))
}

func (k arm64Kernel) comment(text string) { k.Comment(text) }

func (k arm64Kernel) call(b block) { k.Call(string(b)) }

func (k arm64Kernel) point(p pointer, parameter string, i int) {
	k.Op("MOVD", k.Param(parameter), arm64Pointers[p])
	if i != 0 {
		k.offset(p, p, i)
	}
}

func (k arm64Kernel) offset(p, from pointer, i int) {
	if i < 0 {
		k.Op("SUB", a64.Imm(-8*i), arm64Pointers[from], arm64Pointers[p])
	} else {
		k.Op("ADD", a64.Imm(8*i), arm64Pointers[from], arm64Pointers[p])
	}
}

func (k arm64Kernel) clearWindow() {
	for _, w := range arm64Window {
		k.Op("MOVD", a64.ZR, w)
	}
}

func (k arm64Kernel) loadWindow(at int)  { k.LoadWords(k.t(at, width), arm64Window...) }
func (k arm64Kernel) storeWindow(at int) { k.StoreWords(k.t(at, width), arm64Window...) }

// getCarry copies the carry flag to r, and setCarry copies it back.
func (k arm64Kernel) getCarry(r a64.R) { k.Op("ADC", a64.ZR, a64.ZR, r) }
func (k arm64Kernel) setCarry(r a64.R) { k.Op("CMP", a64.Imm(1), r) }

// addSquares takes sixteen words at a time. The doubling and the addition take
// turns with the flag, and keep their carries in registers in between.
func (k arm64Kernel) addSquares() {
	w := slices.Concat(arm64Window, factors)
	for at := 0; at < 2*k.n; at += len(w) {
		chain := func(carry a64.R, addend func(j int) a64.R) {
			if at > 0 {
				k.setCarry(carry)
			}
			for j := range w {
				k.add(addend(j), w[j], at+j == 0)
			}
			if at+len(w) < 2*k.n {
				k.getCarry(carry)
			}
		}
		k.LoadWords(k.t(at, len(w)), w...)
		chain(spare, func(j int) a64.R { return w[j] })
		chain(high, func(j int) a64.R {
			if j%2 == 0 {
				k.Op("MOVD", rows.at((at+j)/2), multiplier)
				k.Op("MUL", multiplier, multiplier, halves[0])
				k.Op("UMULH", multiplier, multiplier, halves[1])
			}
			return halves[j%2]
		})
		k.StoreWords(k.t(at, len(w)), w...)
	}
	k.loadWindow(0)
}

func (k arm64Kernel) saveCarry() { k.Op("MOVD", high, sum.at(k.carry()-k.sumAt)) }

func (k arm64Kernel) addToWindow(at int, withCarry bool) {
	k.LoadWords(k.t(at, width), factors...)
	if withCarry {
		k.Op("MOVD", sum.at(k.carry()-k.sumAt), high)
		k.setCarry(high)
	}
	for j, w := range arm64Window {
		k.add(factors[j], w, j == 0 && !withCarry)
	}
	k.getCarry(high)
}

// subtractModulus keeps the difference in the lower half of t until the borrow
// is known.
func (k arm64Kernel) subtractModulus() {
	n, d := k.n, factors[:2]
	upper := func(i int) []a64.R {
		if i >= n-width {
			return arm64Window[i%width:][:2]
		}
		k.LoadWords(k.t(n+i, 2), halves[:2]...)
		return halves[:2]
	}
	k.moveSum(k, n) // both halves are within reach of the middle
	for i := 0; i < n; i += 2 {
		k.LoadWords(columns.at(i), d...)
		for j, w := range upper(i) {
			if i+j == 0 {
				k.Op("SUBS", d[j], w, d[j])
			} else {
				k.Op("SBCS", d[j], w, d[j])
			}
		}
		k.StoreWords(k.t(i, 2), d...)
	}
	k.Op("SBCS", a64.ZR, high, high)
	for i := 0; i < n; i += 2 {
		k.LoadWords(k.t(i, 2), d...)
		for j, w := range upper(i) {
			k.Op("CSEL", a64.CC, w, d[j], d[j])
		}
		k.StoreWords(rows.at(i), d...)
	}
}
