package limbgo

import "math/big"

// Product returns the 2n words of x·y.
func (b *Block) Product(x, y []Word) []Word {
	var t []Word
	for i := range x {
		b.note("Row %d of the product.", i)
		t = append(t[:i:i], b.mulAdd(t[i:], x[i], y)...)
	}
	return t
}

// Square returns the 2n words of x², with each cross product made once.
func (b *Block) Square(x []Word) []Word {
	t := []Word{zero}
	for i := range b.n - 1 {
		b.note("Limb %d times the limbs above it.", i)
		k := 2*i + 1
		t = append(t[:k:k], b.mulAdd(t[k:], x[i], x[i+1:])...)
	}
	b.note("Double the cross products.")
	t = b.addWords(t, t, 2*b.n)
	b.note("Add the limbs' squares.")
	var diagonal []Word
	for _, limb := range x {
		hi, lo := b.mul(limb, limb)
		diagonal = append(diagonal, lo, hi)
	}
	return b.addWords(t, diagonal, 2*b.n)
}

// DivideByR returns (t + m·p)/R for the m below R that makes it exact. For t
// of n words that is at most p, and every step fits in n words.
func (b *Block) DivideByR(t []Word) []Word {
	inverse := b.NegInverse(b.size)
	for i := range b.n {
		b.note("Reduction step %d: add the multiple of p that clears the low word, and drop it.", i)
		if inverse == 1 {
			// The multiplier is t[0], and the low word of p + 1 is zero.
			above := b.Split(b.size, new(big.Int).Add(b.Modulus, big.NewInt(1)))[1:]
			t = b.mulAdd(t[1:], t[0], constants(above))
			continue
		}
		m := b.let(b.size, ones(b.size), "%s * %#x", t[0], inverse)
		t = b.mulAdd(t, m, constants(b.Split(b.size, b.Modulus)))[1:]
	}
	return t
}

// Reduce returns t/R mod p, for t below p².
func (b *Block) Reduce(t []Word) []Word {
	low := b.DivideByR(t[:b.n])
	b.note("Add the product's upper half. The sum is below 2p.")
	return b.AddModular(low, t[b.n:])
}

// AddModular returns x + y mod p, for a sum below 2p.
func (b *Block) AddModular(x, y []Word) []Word {
	n := b.n
	if b.Bits() == n*b.size {
		n++
	}
	return b.ReduceOnce(b.addWords(x, y, n), b.Split(b.size, b.Modulus))
}

// ReduceOnce returns x mod p, for an x below 2p. Both are in full words.
func (b *Block) ReduceOnce(x []Word, p []uint64) []Word {
	b.note("Subtract p, unless that borrows.")
	diff, borrow := b.subWords(x, constants(p))
	return b.choose(borrow, diff, x)
}

// SubModular returns x - y mod p.
func (b *Block) SubModular(x, y []Word) []Word {
	diff, borrow := b.subWords(x, y)
	b.note("Add p if that borrowed. The last carry cancels the borrow.")
	return b.addWords(diff, b.modulusIf(borrow), b.n)
}

// modulusIf returns p if bit is 1, and zero if it is 0.
func (b *Block) modulusIf(bit Word) (p []Word) {
	for _, limb := range b.Split(b.size, b.Modulus) {
		p = append(p, b.masked(limb, bit))
	}
	return p
}

// HalveModular returns x/2 mod p.
func (b *Block) HalveModular(x []Word) []Word {
	b.note("Adding p to an odd value makes it even, and below 2p.")
	even, half := b.addWords(x, b.modulusIf(b.low(x[0], 1)), b.n+1), make([]Word, b.n)
	for i := range half {
		half[i] = b.join(b.high(even[i], 1), b.low(even[i+1], 1), b.size-1)
	}
	return half
}
