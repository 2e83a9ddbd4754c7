package main

import (
	"fmt"
	"math/big"
	"math/bits"
)

// add returns x + y, which must not wrap.
func (b *block) add(x, y word) word {
	if x.isZero() {
		return y
	}
	if y.isZero() {
		return x
	}
	size := max(x.size, y.size)
	return b.let(size, b.fit(size, new(big.Int).Add(x.big(), y.big())), "%s + %s", x.to(size), y.to(size))
}

// scale returns k·x, which must not wrap.
func (b *block) scale(x word, k uint64) word {
	if k == 1 {
		return x
	}
	return b.let(x.size, b.fit(x.size, new(big.Int).Mul(x.big(), constant(k).big())), "%s * %d", x, k)
}

// low returns x mod 2^k.
func (b *block) low(x word, k int) word {
	if x.max <= ones(k) {
		return x
	}
	return b.let(x.size, ones(k), "%s & %#x", x, ones(k))
}

// high returns x / 2^k.
func (b *block) high(x word, k int) word {
	switch {
	case k == 0:
		return x
	case x.max>>k == 0:
		return zero
	}
	return b.let(x.size, x.max>>k, "%s >> %d", x, k)
}

// join returns lo + hi·2^k, for lo below 2^k.
func (b *block) join(lo, hi word, k int) word {
	if hi.isZero() {
		return lo
	}
	if k == 0 {
		return hi
	}
	top := b.fit(hi.size, new(big.Int).Lsh(hi.big(), uint(k)))
	if lo.isZero() {
		return b.let(hi.size, top, "%s << %d", hi, k)
	}
	return b.let(hi.size, top+lo.max, "%s | %s<<%d", lo, hi, k)
}

// mul returns the two words of x·y.
func (b *block) mul(x, y word) (hi, lo word) {
	switch {
	case y.isZero():
		return zero, zero
	case y.constant && bits.OnesCount64(y.max) == 1:
		k := bits.TrailingZeros64(y.max)
		return b.high(x, b.size-k), b.join(zero, b.low(x, b.size-k), k)
	case b.size == 32:
		product := b.let(64, x.max*y.max, "%s * %s", x.to(64), y.to(64))
		return b.high(product, 32).to(32), product.to(32)
	}
	top, _ := bits.Mul64(x.max, y.max)
	return b.let2(64, top, ones(64), "bits.Mul64(%s, %s)", x, y)
}

// addCarry returns the sum and the carry of x + y + carry.
func (b *block) addCarry(x, y, carry word) (sum, out word) {
	if x.isZero() {
		x, y = y, x
	}
	switch {
	case y.isZero() && carry.isZero():
		return x, zero
	case x.isZero():
		return carry, zero
	}
	top, over := bits.Add64(x.max, y.max, carry.max)
	if b.size == 32 {
		wide := b.let(64, top, "%s", join(" + ", x, y, carry))
		sum, out = b.let(32, ones(32), "uint32(%s)", wide), b.let(32, 1, "uint32(%s >> 32)", wide)
	} else {
		sum, out = b.let2(64, ones(64), 1, "bits.Add64(%s, %s, %s)", x, y, carry)
	}
	if over == 0 && top <= ones(b.size) {
		sum.max, out = top, zero
	}
	return sum, out
}

// addWords returns the low n words of x + y.
func (b *block) addWords(x, y []word, n int) []word {
	sum, carry := make([]word, n), zero
	for i := range sum {
		sum[i], carry = b.addCarry(at(x, i), at(y, i), carry)
	}
	return sum
}

// subWords returns x - y in as many words as the longer has, and the borrow.
func (b *block) subWords(x, y []word) (diff []word, borrow word) {
	diff, borrow = make([]word, max(len(x), len(y))), zero
	for i := range diff {
		if b.size == 32 {
			wide := b.let(64, ones(33), "1<<32 + %s", join(" - ", at(x, i), at(y, i), borrow))
			diff[i], borrow = b.let(32, ones(32), "uint32(%s)", wide), b.let(32, 1, "1 - uint32(%s>>32)", wide)
		} else {
			diff[i], borrow = b.let2(64, ones(64), 1, "bits.Sub64(%s, %s, %s)", at(x, i), at(y, i), borrow)
		}
	}
	return diff, borrow
}

// join adds or subtracts 32-bit words in 64 bits. The compiler would not inline
// math/bits in the largest functions, and a goroutine dump prints a call's operands.
func join(operator string, first word, rest ...word) string {
	text := first.to(64).text
	for _, x := range rest {
		if !x.isZero() {
			text += operator + x.to(64).text
		}
	}
	return text
}

// mulAdd returns t + x·y. As t is no longer than y, one more word holds it.
func (b *block) mulAdd(t []word, x word, y []word) []word {
	if b.size == 32 {
		return b.mulAdd32(t, x, y)
	}
	n := len(y) + 1
	his, los := make([]word, n), make([]word, len(y))
	his[0] = zero
	for i := range y {
		his[i+1], los[i] = b.mul(x, y[i])
	}
	return b.addWords(t, b.addWords(los, his, n), n)
}

// mulAdd32 needs no carry flag: a product and two words fit in a uint64.
func (b *block) mulAdd32(t []word, x word, y []word) []word {
	var sum []word
	carry := zero
	for i := range y {
		column := zero
		switch {
		case y[i] == constant(1):
			column = x.to(64)
		case !y[i].isZero():
			column = word{text: fmt.Sprintf("%s*%s", x.to(64), y[i].to(64)), size: 64, max: x.max * y[i].max}
		}
		for _, term := range []word{at(t, i).to(64), carry} {
			if column.isZero() {
				column = term
			} else if !term.isZero() {
				column = word{text: column.text + " + " + term.text, size: 64, max: column.max + term.max}
			}
		}
		if !column.isZero() {
			column = b.let(64, column.max, "%s", column)
		}
		sum, carry = append(sum, column.to(32)), b.high(column, 32)
	}
	return append(sum, carry.to(32))
}

// mask returns all ones if bit is 1, and zero if it is 0.
func (b *block) mask(bit word) word { return b.let(b.size, ones(b.size), "-%s", bit) }

// masked returns k if bit is 1, and zero if it is 0.
func (b *block) masked(k uint64, bit word) word {
	if k == 0 {
		return zero
	}
	return b.let(b.size, k, "%s & %s", constant(k), b.mask(bit))
}

// choose returns ifZero or ifOne, by bit.
func (b *block) choose(bit word, ifZero, ifOne []word) []word {
	mask := b.mask(bit)
	x := make([]word, b.n)
	for i := range x {
		x[i] = word{text: fmt.Sprintf("(%s & %s) | (%s &^ %[2]s)", ifOne[i], mask, ifZero[i])}
	}
	return x
}
