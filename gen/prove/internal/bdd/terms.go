package bdd

import (
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Prover remembers the bits of the terms that it has seen. What it does not
// understand is an unknown to it, so it may miss an equality but finds no false one.
type Prover struct {
	diagrams
	builder      *term.Builder
	significance func(unknown *term.Term, bit int) int
	bits         map[*term.Term][]Node
	counts       map[term.Multiple][]Node
}

// New returns a Prover. The function gives the place of each bit of an unknown in the sums that it
// enters, which affects only the speed. An unknown that is a Load has one byte.
func New(b *term.Builder, significance func(unknown *term.Term, bit int) int) *Prover {
	d := diagrams{nodes: make([]decision, 2), unique: map[decision]Node{}, done: new([1 << 15][4]Node)}
	return &Prover{d, b, significance, map[*term.Term][]Node{}, map[term.Multiple][]Node{}}
}

// Equal reports whether it can show that x = y.
func (p *Prover) Equal(x, y *term.Term) (equal bool) {
	defer func() {
		if r := recover(); r != nil && r != errTooLarge {
			panic(r)
		}
	}()
	p.work = 0
	return x == y || slices.Equal(p.of(x), p.of(y))
}

func (p *Prover) of(t *term.Term) []Node {
	if t == nil {
		return []Node{False}
	} else if p.bits[t] == nil {
		p.bits[t] = slices.Clip(p.derive(t)[:t.Width])
	}
	return p.bits[t]
}

func constant(k uint64, width int) []Node {
	out := make([]Node, width)
	for i := range out {
		out[i] = Node(k >> i & 1)
	}
	return out
}

func (p *Prover) derive(t *term.Term) (out []Node) {
	switch t.Op {
	case term.Const, term.Linear:
		out = constant(t.K, t.Width)
		for _, m := range t.Multiples() {
			out = p.addMultiple(out, m)
		}
		return out
	case term.Load:
		if t.Width > 8 {
			for low := 0; low < t.Width; low += 8 {
				out = append(out, p.of(p.builder.Slice(t, low, 8))...)
			}
			return out
		}
	case term.Slice:
		return p.of(t.A)[t.K:]
	case term.Concat:
		return slices.Concat(p.of(t.A), p.of(t.B))
	case term.SignExtend:
		return append(p.of(t.A), slices.Repeat(p.of(t.A)[t.A.Width-1:], t.Width)...)
	case term.Select:
		return each(p.of(t.B), p.of(t.C), func(b, c Node) Node { return p.choose(p.of(t.A)[0], b, c) })
	case term.Pick:
		out = constant(0, t.Width)
		for i, option := range t.Options {
			if picked := p.zero(each(p.of(t.A), constant(uint64(i), t.A.Width), p.xor)); uint64(i) <= t.A.Bound() {
				out = each(p.of(option), out, func(a, b Node) Node { return p.choose(picked, a, b) })
			}
		}
		return out
	case term.Add, term.AddCarry:
		return p.add(p.of(t.A), p.of(t.B), p.of(t.C)[0])
	case term.Sub, term.SubBorrow:
		return p.subtract(p.of(t.A), p.of(t.B), p.of(t.C)[0])
	case term.Carry:
		return p.add(p.of(t.A), p.of(t.B), p.of(t.C)[0])[t.A.Width:]
	case term.Borrow:
		return p.subtract(p.of(t.A), p.of(t.B), p.of(t.C)[0])[t.A.Width:]
	case term.SignedLess:
		x, y, top := p.of(t.A), p.of(t.B), t.A.Width-1
		return []Node{p.xor(p.subtract(x, y, False)[top+1], p.xor(x[top], y[top]))}
	case term.Min, term.Max:
		less := p.subtract(p.of(t.A), p.of(t.B), False)[t.Width]
		if t.Op == term.Max {
			less = p.not(less)
		}
		return each(p.of(t.A), p.of(t.B), func(a, b Node) Node { return p.choose(less, a, b) })
	case term.IsZero:
		return []Node{p.zero(p.of(t.A))}
	case term.And:
		return each(p.of(t.A), p.of(t.B), p.and)
	case term.Or:
		return each(p.of(t.A), p.of(t.B), p.or)
	case term.Xor:
		return each(p.of(t.A), p.of(t.B), p.xor)
	}
	out = constant(0, t.Width)
	for i := range out {
		if t.Op != term.Input || t.K == 0 || (t.K-1)>>i != 0 {
			out[i] = p.variable(p.significance(t, i))
		}
	}
	return out
}

func (p *Prover) zero(x []Node) Node {
	all := True
	for _, bit := range x {
		all = p.choose(bit, False, all)
	}
	return all
}

// countBits bounds every count: none is negative, and no length is over 2^48.
const countBits = 49

// addMultiple takes a variable with another power of two for another unknown, whose bits can stand elsewhere.
func (p *Prover) addMultiple(sum []Node, m term.Multiple) []Node {
	op, times := p.add, uint64(m.Times)
	if m.Times < 0 {
		op, times = p.subtract, -times
	}
	zeros := bits.TrailingZeros64(times)
	key := term.Multiple{Of: m.Of, Times: int64(zeros)}
	if p.counts[key] == nil {
		p.counts[key] = constant(0, 64)
		for i := range 64 {
			if i < countBits || m.Of >= term.MaxCounts {
				p.counts[key][i] = p.variable(zeros + i)
			}
		}
	}
	for ; times != 0; times &= times - 1 {
		shifted := append(constant(0, bits.TrailingZeros64(times)), p.counts[key]...)
		sum = op(sum, shifted[:len(sum)], False)[:len(sum)]
	}
	return sum
}
