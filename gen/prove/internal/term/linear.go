package term

import (
	"encoding/binary"
	"math/bits"
)

// A Variable is an integer that steers a kernel. Those below MaxCounts are counts, such
// as lengths, and the others are the addresses of arrays.
type Variable int

const MaxCounts = 64

// A Multiple is a Variable times a constant.
type Multiple struct {
	Of    Variable
	Times int64
}

// A shape is a Linear without its constant.
type shape struct {
	multiples []Multiple // by variable, and none is zero
	number    uint64
	counts    uint64
	zeros     int // how many low bits of it are always zero
}

// IsLinear reports whether t is a Linear or a constant.
func (t *Term) IsLinear() bool { return t.Op <= Linear }

// Multiples returns those of a Linear, in two's complement, and none for any other term.
func (t *Term) Multiples() []Multiple {
	if t.shape == nil {
		return nil
	}
	return t.shape.multiples
}

// Linear returns k plus the multiples, which are in order of variable, in 64 bits.
func (b *Builder) Linear(k int64, multiples ...Multiple) *Term {
	return b.linear(64, uint64(k), multiples)
}

// Variable returns v, in 64 bits.
func (b *Builder) Variable(v Variable) *Term { return b.Linear(0, Multiple{v, 1}) }

func (b *Builder) linear(width int, k uint64, multiples []Multiple) *Term {
	key := make([]byte, 0, 64)
	for _, m := range multiples {
		if times := signed(uint64(m.Times), width); times != 0 {
			key = binary.AppendVarint(binary.AppendVarint(key, int64(m.Of)), times)
		}
	}
	if len(key) == 0 {
		return b.Const(width, k)
	}
	s := b.shapes[string(key)]
	if s == nil {
		s = &shape{number: uint64(len(b.shapes)), zeros: 64}
		for _, m := range multiples {
			if m.Times = signed(uint64(m.Times), width); m.Times != 0 {
				s.multiples = append(s.multiples, m)
				s.counts |= 1 << m.Of
				s.zeros = min(s.zeros, bits.TrailingZeros64(uint64(m.Times)))
			}
		}
		if b.shapes == nil {
			b.shapes = map[string]*shape{}
		}
		b.shapes[string(key)] = s
	}
	return b.intern(expression{Op: Linear, Width: width, K: k & ones(width), shape: s})
}

func scaled(multiples []Multiple, f func(int64) int64) []Multiple {
	out := make([]Multiple, len(multiples))
	for i, m := range multiples {
		out[i] = Multiple{m.Of, f(m.Times)}
	}
	return out
}

// sum adds two terms that are Linear or constant.
func (b *Builder) sum(x, y *Term) *Term {
	if x.Op == Const {
		x, y = y, x
	}
	if y.Op == Const {
		return b.intern(expression{Op: x.Op, Width: x.Width, K: (x.K + y.K) & ones(x.Width), shape: x.shape})
	}
	p, q, all := x.Multiples(), y.Multiples(), make([]Multiple, 0, 8)
	for len(p) > 0 && len(q) > 0 {
		switch {
		case p[0].Of < q[0].Of:
			all, p = append(all, p[0]), p[1:]
		case p[0].Of > q[0].Of:
			all, q = append(all, q[0]), q[1:]
		default:
			all, p, q = append(all, Multiple{p[0].Of, p[0].Times + q[0].Times}), p[1:], q[1:]
		}
	}
	return b.linear(x.Width, x.K+y.K, append(append(all, p...), q...))
}

// Substitution returns a function that replaces counts, all at once, by Linear or constant
// terms of 64 bits. A count that has no value stays.
func (b *Builder) Substitution(values map[Variable]*Term) func(*Term) *Term {
	var changed uint64
	for v := range values {
		changed |= 1 << v
	}
	done := map[*Term]*Term{}
	var replace func(*Term) *Term
	replace = func(t *Term) *Term {
		if t.Counts&changed == 0 {
			return t
		} else if done[t] != nil {
			return done[t]
		}
		u := b.Remake(t, replace)
		if t.Op == Linear {
			u = b.Const(64, t.K)
			for _, m := range t.Multiples() {
				value := values[m.Of]
				if value == nil {
					value = b.Variable(m.Of)
				}
				u = b.sum(u, b.Apply(Mul, value, b.Const(64, uint64(m.Times))))
			}
			u = b.Slice(u, 0, t.Width)
		}
		done[t] = u
		return u
	}
	return replace
}
