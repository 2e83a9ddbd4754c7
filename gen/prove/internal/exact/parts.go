package exact

import (
	"math/big"
	"math/bits"

	terms "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Parts is a machine that also cuts words and joins them, for kernels on 32-bit limbs.
type Parts struct {
	*Machine
	cuts map[cut][2]*Word
}

type cut struct {
	x  *Word
	at int
}

// Parts returns m with those operations.
func (m *Machine) Parts() Parts { return Parts{m, map[cut][2]*Word{}} }

// Limb returns any number of that many bits.
func (p Parts) Limb(width int) *Word {
	w := p.Input(1)[0]
	w.hi >>= 64 - width
	return w
}

// split returns the bits of x below bit k, and the rest. They are the same words each time.
func (p Parts) split(x *Word, k int) (low, high *Word) {
	if k == 0 {
		return p.Uint(0), x
	} else if bits.Len64(x.hi) <= k {
		return x, p.Uint(0)
	}
	parts, ok := p.cuts[cut{x, k}]
	if !ok {
		parts = [2]*Word{p.word(0, 1<<k-1), p.word(x.lo>>k, x.hi>>k)}
		p.define(parts[0], parts[1], new(big.Int).Lsh(one, uint(k)), plus(x))
		p.cuts[cut{x, k}] = parts
	}
	return parts[0], parts[1]
}

// Field returns width bits of x, from bit low up.
func (p Parts) Field(x *Word, low, width int) *Word {
	_, x = p.split(x, low)
	x, _ = p.split(x, width)
	return x
}

// Join returns low + high·2^at, which must be known to fit a word.
func (p Parts) Join(low, high *Word, at int) *Word {
	over, shifted := p.Mul64(high, p.Uint(1<<at))
	sum, carry := p.Add64(low, shifted, p.Uint(0))
	if over.hi != 0 || carry.hi != 0 {
		p.Fail("not understood: parts that may not fit a word")
	}
	return sum
}

// Bitwise fails: logic has no equation.
func (p Parts) Bitwise(terms.Op, *Word, *Word) *Word {
	p.Fail("not understood: logic on numbers")
	return nil
}
