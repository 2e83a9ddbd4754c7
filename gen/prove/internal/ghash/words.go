package ghash

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// words sees through the shuffling and masking of the bytes of an XOR.
type words struct {
	m     *machine.Machine
	done  map[*term.Term][2]*term.Term
	named func(*term.Term) *term.Term // restates any other byte
}

func newWords(m *machine.Machine) *words {
	return &words{m, map[*term.Term][2]*term.Term{}, func(t *term.Term) *term.Term { return t }}
}

// split returns two simpler words whose XOR is t, or else t and zero.
func (w *words) split(t *term.Term) (a, b *term.Term) {
	pair, ok := w.done[t]
	if !ok {
		var left, right [8]*term.Term
		for i := range left {
			left[i], right[i] = w.splitByte(w.m.Slice(t, 8*i, 8))
		}
		pair = [2]*term.Term{w.m.Concatenate(left[:]), w.m.Concatenate(right[:])}
		w.done[t] = pair
	}
	return pair[0], pair[1]
}

func (w *words) splitByte(t *term.Term) (a, b *term.Term) {
	m, source, low := w.m, t, 0
	if t.Op == term.Slice {
		source, low = t.A, int(t.K)
	}
	zero := m.Const(8, 0)
	switch source.Op {
	case term.Xor:
		return m.Slice(source.A, low, 8), m.Slice(source.B, low, 8)
	case term.And:
		if source.B.Op == term.Const {
			return m.Apply(term.And, m.Slice(source.A, low, 8), m.Slice(source.B, low, 8)), zero
		}
	}
	return w.named(t), zero
}
