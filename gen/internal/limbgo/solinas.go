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
		return widen(b.Let(64, x.max*y.max, "%s * %s", x.To(64), y.To(64)))
	}
	hi, lo := b.Mul(x, y)
	return wide{lo, hi, new(big.Int).Mul(x.big(), y.big())}
}

func (b *Block) addWide(x, y wide) wide {
	if x.hi.isZero() && y.hi.isZero() {
		return widen(b.Add(x.lo, y.lo))
	}
	sum := b.AddWords([]Word{x.lo, x.hi}, []Word{y.lo, y.hi}, 2)
	top := new(big.Int).Add(x.max, y.max)
	sum[1].max = b.fit(64, new(big.Int).Rsh(top, 64))
	return wide{sum[0], sum[1], top}
}

// split returns x mod 2^k and x / 2^k.
func (b *Block) split(x wide, k int) (Word, wide) {
	rest := b.Low(x.lo, k)
	lo := b.Join(b.High(x.lo, k), b.Low(x.hi, k), 64-k)
	return rest, wide{lo, b.High(x.hi, k), new(big.Int).Rsh(x.max, uint(k))}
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
		b.Note("Column %d.", k)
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
		sum = b.addWide(sum, b.mulWide(b.Scale(x[i], left), b.Scale(y[j], right)))
	}
	return sum
}

// carry returns tight limbs with the value of the columns, modulo p.
func (b *Block) carry(columns []wide) []Word {
	b.Note("Carry from each limb to the next.")
	x, over := make([]Word, b.n), widen(zero)
	for i, column := range columns {
		x[i], over = b.split(b.addWide(column, over), b.Width(b.size, i))
	}
	return b.wrap(x, over)
}

// wrap returns tight limbs for x + over·2^Bits, where x is within its widths.
func (b *Block) wrap(x []Word, over wide) []Word {
	b.Note("Wrap the last carry around, as 2^%d = %d mod p, and carry until the limbs are tight.", b.Bits(), b.C())
	if b.C() != 1 {
		b.fit(64, over.max)
		over = widen(b.Scale(over.lo, b.C()))
	}
	for i := range x {
		sum := b.addWide(widen(x[i]), over)
		if sum.max.Cmp(Constant(b.Tight(b.size, i)).big()) <= 0 {
			x[i] = sum.lo
			for j := range x {
				x[j] = x[j].To(b.size)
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
		columns[i] = widen(x[i])
	}
	return b.carry(columns)
}

// AddLimbs returns x + y, limb by limb.
func (b *Block) AddLimbs(x, y []Word) []Word {
	sum := make([]Word, b.n)
	for i := range sum {
		sum[i] = b.Add(x[i], y[i])
	}
	return sum
}

// SubLimbs returns x + 2p - y, limb by limb.
func (b *Block) SubLimbs(x, y []Word) []Word {
	diff := make([]Word, b.n)
	for i, p := range b.Split(b.size, b.Modulus) {
		sum := b.Add(at(x, i), Constant(2*p))
		diff[i] = b.Let(b.size, sum.max, "%s - %s", sum, y[i])
	}
	return diff
}

// Canonical returns x mod p with each limb within its width. A tight x is
// below 2p, so it is enough to subtract p once.
func (b *Block) Canonical(x []Word) []Word {
	plus := func(carry Word) ([]Word, Word) {
		sum := make([]Word, b.n)
		for i := range x {
			t, width := b.Add(x[i], carry), b.Width(b.size, i)
			sum[i], carry = b.Low(t, width), b.High(t, width)
		}
		return sum, carry
	}
	b.Note("Adding %d carries out of the last limb exactly if a is at least p.", b.C())
	_, tooLarge := plus(Constant(b.C()))
	b.Note("If so, subtract p: add %d and drop that carry.", b.C())
	sum, _ := plus(b.Masked(b.C(), tooLarge))
	b.Note("Cut the limbs into bytes.")
	return sum
}
