package limbgo

import (
	"fmt"
	"math/big"
	"math/bits"
)

// add returns x + y, which must not wrap.
func (b *Block) add(x, y Word) Word {
	if x.isZero() {
		return y
	}
	if y.isZero() {
		return x
	}
	z := b.sum(x, y)
	return b.let(z.size, z.max, "%s", z)
}

// sum is add without a name. It must get one before any operation but a sum.
func (b *Block) sum(x, y Word) Word {
	size := max(x.size, y.size)
	return Word{text: fmt.Sprint(x.to(size), " + ", y.to(size)), size: size, max: b.fit(size, new(big.Int).Add(x.big(), y.big()))}
}

// scale returns k·x, which must not wrap.
func (b *Block) scale(x Word, k uint64) Word {
	if k == 1 {
		return x
	}
	return b.let(x.size, b.fit(x.size, new(big.Int).Mul(x.big(), constant(k).big())), "%s * %d", x, k)
}

// low returns x mod 2^k.
func (b *Block) low(x Word, k int) Word {
	if x.max <= ones(k) {
		return x
	}
	return b.let(x.size, ones(k), "%s & %#x", x, ones(k))
}

// high returns x / 2^k.
func (b *Block) high(x Word, k int) Word {
	switch {
	case k == 0:
		return x
	case x.max>>k == 0:
		return zero
	}
	return b.let(x.size, x.max>>k, "%s >> %d", x, k)
}

// join returns lo + hi·2^k, for lo below 2^k.
func (b *Block) join(lo, hi Word, k int) Word {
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
func (b *Block) mul(x, y Word) (hi, lo Word) {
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
func (b *Block) addCarry(x, y, carry Word) (sum, out Word) {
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
func (b *Block) addWords(x, y []Word, n int) []Word {
	sum, carry := make([]Word, n), zero
	for i := range sum {
		sum[i], carry = b.addCarry(at(x, i), at(y, i), carry)
	}
	return sum
}

// subWords returns x - y in as many words as the longer has, and the borrow.
func (b *Block) subWords(x, y []Word) (diff []Word, borrow Word) {
	diff, borrow = make([]Word, max(len(x), len(y))), zero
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
func join(operator string, first Word, rest ...Word) string {
	text := first.to(64).text
	for _, x := range rest {
		if !x.isZero() {
			text += operator + x.to(64).text
		}
	}
	return text
}

// mulAdd returns t + x·y. As t is no longer than y, one more word holds it.
func (b *Block) mulAdd(t []Word, x Word, y []Word) []Word {
	if b.size == 32 {
		return b.mulAdd32(t, x, y)
	}
	n := len(y) + 1
	his, los := make([]Word, n), make([]Word, len(y))
	his[0] = zero
	for i := range y {
		his[i+1], los[i] = b.mul(x, y[i])
	}
	return b.addWords(t, b.addWords(los, his, n), n)
}

// mulAdd32 needs no carry flag: a product and two words fit in a uint64.
func (b *Block) mulAdd32(t []Word, x Word, y []Word) []Word {
	var sum []Word
	carry := zero
	for i := range y {
		column := zero
		switch {
		case y[i] == constant(1):
			column = x.to(64)
		case !y[i].isZero():
			column = Word{text: fmt.Sprintf("%s*%s", x.to(64), y[i].to(64)), size: 64, max: x.max * y[i].max}
		}
		for _, term := range []Word{at(t, i).to(64), carry} {
			if column.isZero() {
				column = term
			} else if !term.isZero() {
				column = Word{text: column.text + " + " + term.text, size: 64, max: column.max + term.max}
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
func (b *Block) mask(bit Word) Word { return b.let(b.size, ones(b.size), "-%s", bit) }

// masked returns k if bit is 1, and zero if it is 0.
func (b *Block) masked(k uint64, bit Word) Word {
	if k == 0 {
		return zero
	}
	return b.let(b.size, k, "%s & %s", constant(k), b.mask(bit))
}

// choose returns ifZero or ifOne, by bit.
func (b *Block) choose(bit Word, ifZero, ifOne []Word) []Word {
	mask := b.mask(bit)
	x := make([]Word, b.n)
	for i := range x {
		x[i] = Word{text: fmt.Sprintf("(%s & %s) | (%s &^ %[2]s)", ifOne[i], mask, ifZero[i])}
	}
	return x
}
