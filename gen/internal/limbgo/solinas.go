package limbgo

import (
	"log"
	"math/big"
	"math/bits"
)

// A wide is a sum of products: lo + hi·2^64, at most max. With 32-bit limbs it
// must fit in lo.
type wide struct {
	lo, hi Word
	max    *big.Int
}

func widen(x Word) wide { return wide{x, zero, x.big()} }

func (b *Block) mulWide(x, y Word) wide {
	if b.size == 32 {
		return widen(b.let(64, x.max*y.max, "%s * %s", x.to(64), y.to(64)))
	}
	hi, lo := b.mul(x, y)
	return wide{lo, hi, new(big.Int).Mul(x.big(), y.big())}
}

func (b *Block) addWide(x, y wide) wide {
	if x.hi.isZero() && y.hi.isZero() {
		return widen(b.add(x.lo, y.lo))
	}
	sum := b.addWords([]Word{x.lo, x.hi}, []Word{y.lo, y.hi}, 2)
	top := new(big.Int).Add(x.max, y.max)
	sum[1].max = b.fit(64, new(big.Int).Rsh(top, 64))
	return wide{sum[0], sum[1], top}
}

// split returns x mod 2^k and x / 2^k.
func (b *Block) split(x wide, k int) (Word, wide) {
	rest := b.low(x.lo, k)
	lo := b.join(b.high(x.lo, k), b.low(x.hi, k), 64-k)
	return rest, wide{lo, b.high(x.hi, k), new(big.Int).Rsh(x.max, uint(k))}
}

// Factor reads a loose element that is to be multiplied.
func (b *Block) Factor(param string) []Word {
	if b.size == 32 {
		return b.Load(param, b.Loose)
	}
	return b.InMemory(param, b.Loose)
}

// Multiply returns x·y in tight limbs.
func (b *Block) Multiply(x, y []Word) []Word {
	z, over := make([]Word, b.n), widen(zero)
	for k := range z {
		b.note("Column %d.", k)
		z[k], over = b.split(b.addWide(b.column(x, y, k), over), b.Width(b.size, k))
		if k < b.n-1 {
			z[k] = b.park(k, z[k])
		}
	}
	return b.wrap(z, over)
}

// column returns the sum of the products that land on limb k. A product beyond
// the last limb wraps around, times c, and uneven widths double some.
func (b *Block) column(x, y []Word, k int) wide {
	squaring := x[0] == y[0]
	inFlight := 3 // products between stores, as timed on amd64
	if squaring {
		inFlight = 2
	}
	sum, pending := widen(zero), 0
	for i := range x {
		j := (k - i + b.n) % b.n
		if squaring && i > j {
			continue
		}
		left, right := uint64(1), uint64(1)<<(b.Offset(b.size, i)+b.Offset(b.size, j)-b.Offset(b.size, i+j))
		if i+j >= b.n {
			right *= b.C()
		}
		if squaring && i < j {
			left = 2
		}
		for bits.Len64(y[j].max*right) > b.size && right%2 == 0 {
			left, right = left*2, right/2
		}
		if pending++; pending > inFlight {
			b.park(k, sum.hi)
			pending = 1
		}
		sum = b.addWide(sum, b.mulWide(b.scale(x[i], left), b.scale(y[j], right)))
	}
	return sum
}

// carry returns tight limbs with the value of the columns, modulo p.
func (b *Block) carry(columns []wide) []Word {
	b.note("Carry from each limb to the next.")
	x, over := make([]Word, b.n), widen(zero)
	for i, column := range columns {
		x[i], over = b.split(b.addWide(column, over), b.Width(b.size, i))
	}
	return b.wrap(x, over)
}

// wrap returns tight limbs for x + over·2^Bits, where x is within its widths.
func (b *Block) wrap(x []Word, over wide) []Word {
	b.note("Wrap the last carry around, as 2^%d = %d mod p, and carry until the limbs are tight.", b.Bits(), b.C())
	if b.C() != 1 {
		b.fit(64, over.max)
		over = widen(b.scale(over.lo, b.C()))
	}
	for i := range x {
		sum := b.addWide(widen(x[i]), over)
		if sum.max.Cmp(constant(b.Tight(b.size, i)).big()) <= 0 {
			x[i] = sum.lo
			for j := range x {
				x[j] = x[j].to(b.size)
			}
			return x
		}
		x[i], over = b.split(sum, b.Width(b.size, i))
	}
	log.Fatalf("%s: the carries do not settle", b.Name)
	return nil
}

// CarryLimbs returns x in tight limbs.
func (b *Block) CarryLimbs(x []Word) []Word {
	columns := make([]wide, b.n)
	for i := range x {
		columns[i] = widen(b.let(b.size, x[i].max, "%s", x[i]))
	}
	return b.carry(columns)
}

// AddLimbs returns x + y, limb by limb. Like SubLimbs it names nothing, so that a
// function which does no more is small enough to be inlined.
func (b *Block) AddLimbs(x, y []Word) []Word {
	z := make([]Word, b.n)
	for i := range z {
		z[i] = b.sum(x[i], y[i])
	}
	return z
}

// SubLimbs returns x + 2p - y, limb by limb.
func (b *Block) SubLimbs(x, y []Word) []Word {
	z := make([]Word, b.n)
	for i, p := range b.Split(b.size, b.Modulus) {
		z[i] = b.sum(x[i], constant(2*p))
		z[i].text += " - " + y[i].text
	}
	return z
}

// ScaleLimbs returns k·x mod p, for a small k. Each limb carries once to the next,
// so the result is a little above its widths.
func (b *Block) ScaleLimbs(x []Word, k uint64) []Word {
	z, carries := make([]Word, b.n), make([]Word, b.n)
	for i := range x {
		low, over := b.split(b.mulWide(x[i], constant(k)), b.Width(b.size, i))
		b.fit(b.size, over.max)
		z[i], carries[(i+1)%b.n] = low.to(b.size), over.lo.to(b.size)
	}
	carries[0] = b.scale(carries[0], b.C())
	return b.AddLimbs(z, carries)
}

// HalveLimbs returns x/2 modulo a p of the form 2^k - 1.
func (b *Block) HalveLimbs(x []Word) []Word {
	b.note("Modulo 2^%d - 1, halving rotates the bits. Each term is at most half of its limb's bound, so the result is tight.", b.Bits())
	z := make([]Word, b.n)
	for i := range z {
		z[i] = b.sum(b.high(x[i], 1), b.join(zero, b.low(x[(i+1)%b.n], 1), b.Width(b.size, i)-1))
	}
	return z
}

// Canonical returns x mod p with each limb within its width. A tight x is
// below 2p, so it is enough to subtract p once.
func (b *Block) Canonical(x []Word) []Word {
	plus := func(carry Word) ([]Word, Word) {
		sum := make([]Word, b.n)
		for i := range x {
			t, width := b.add(x[i], carry), b.Width(b.size, i)
			sum[i], carry = b.low(t, width), b.high(t, width)
		}
		return sum, carry
	}
	b.note("Adding %d carries out of the last limb exactly if a is at least p.", b.C())
	_, tooLarge := plus(constant(b.C()))
	b.note("If so, subtract p: add %d and drop that carry.", b.C())
	sum, _ := plus(b.masked(b.C(), tooLarge))
	b.note("Cut the limbs into bytes.")
	return sum
}
