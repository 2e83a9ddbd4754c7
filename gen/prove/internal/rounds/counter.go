package rounds

import (
	"cmp"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bdd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Counter checks counter mode: that dst is src, XORed with the encryptions of counter blocks.
type Counter struct {
	*Cipher
	// Bits compares counter blocks.
	Bits    *bdd.Prover
	block   func(n *term.Term) *term.Term
	numbers map[*term.Term]*term.Term // n, for a term that is proved to be block n
}

// NewCounter returns a Counter whose block n, for a form n, is block(n). That must
// depend on nothing else that has Counts. The function significance is as for [bdd.New].
func NewCounter(c *Cipher, block func(n *term.Term) *term.Term, significance func(*term.Term, int) int) *Counter {
	return &Counter{c, bdd.New(&c.m.Builder, significance), block, map[*term.Term]*term.Term{}}
}

// Significance places the bits of a counter of that many bytes, at an offset in an array, and
// those of the argument done, which counts bytes. A negative size is for a big-endian counter.
func Significance(a *machine.Array, offset, size int) func(*term.Term, int) int {
	return func(t *term.Term, bit int) int {
		if t.Op == term.Input {
			return max(bit-4, 0)
		} else if t.Func == &a.Func {
			if at := int(t.A.K) - offset; at >= 0 && at < size {
				return 8*at + bit
			} else if at >= 0 && at < -size {
				return 8*(-size-1-at) + bit
			}
		}
		return 1000
	}
}

// Holds reports whether v is the output's bytes from an offset, which is a form.
func (c *Counter) Holds(offset *term.Term, v machine.Bytes) bool {
	m := c.m
	start := int(m.Known(m.Slice(offset, 0, 4)))
	first, src := m.Form(m.Right(m.Plus(offset, int64(-start)), 4)), m.Array("src").Original(offset, len(v))
	holds := func(i, size int) bool {
		keystream := m.Apply(term.Xor, m.Word(v[i:][:size]), m.Word(src[i:][:size]))
		block, n := c.Block(keystream, (start+i)%16*8), m.Plus(first, int64(start+i)/16)
		if block == nil || c.numbers[block] != n && !c.Bits.Equal(block, c.block(n)) {
			return false
		}
		c.numbers[block] = n
		return true
	}
	for i := 0; i < len(v); i++ {
		if (start+i)%8 == 0 && len(v)-i >= 8 && holds(i, 8) {
			i += 7
		} else if !holds(i, 1) {
			return false
		}
	}
	return true
}

// Stored is the hook of dst.
func (c *Counter) Stored(offset *term.Term, v machine.Bytes) {
	if !c.Holds(offset, v) {
		at, _ := c.m.Bounds(offset)
		c.m.Refuse("value: the %d bytes for dst[%d:] are not those of src, XORed with the encryption of their counter", len(v), at)
	}
}

// joinCarries restates a high word that took two carries, from adding a and then b to a low
// word, with the one carry of adding a + b. So it does not grow with each pass of a loop.
func (c *Counter) joinCarries() func(*term.Term) *term.Term {
	m, done := c.m, map[*term.Term]*term.Term{}
	var join func(t *term.Term) *term.Term
	join = func(t *term.Term) *term.Term {
		if t.Op == term.Call || done[t] != nil {
			return cmp.Or(done[t], t)
		}
		u := m.Remake(t, join)
		if high, outer := carried(u); outer != nil {
			if base, inner := carried(high); inner != nil {
				joined := m.AddCarry(base, m.Number(0), m.Carry(inner.A, m.Apply(term.Add, inner.B, outer.B), inner.C))
				if c.Bits.Equal(joined, u) {
					u = joined
				}
			} else {
				u = m.AddCarry(high, m.Number(0), outer)
			}
		}
		done[t] = u
		return u
	}
	return join
}

// carried takes apart a word plus a carry, if t is that.
func carried(t *term.Term) (word, carry *term.Term) {
	switch {
	case t.Op != term.AddCarry || t.Width != 64 || t.C.Op != term.Carry || t.C.A.Width != 64:
	case t.B.Is(0):
		return t.A, t.C
	case t.A.Is(0):
		return t.B, t.C
	}
	return nil, nil
}
