package scalar

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Step returns s as it runs on a [sym.Machine], with the wanted ones of its results.
func (s *Stretch) Step(wanted func(steps.Place) bool) steps.Step {
	p, places := s.Leaves(wanted)
	step := steps.Step{Pos: s.Pos, Hint: s.Hint, Writes: places, Forgets: s.Forgets}
	for _, t := range p.Inputs {
		step.Reads = append(step.Reads, s.Place(t))
	}
	step.Run = func(m *sym.Machine, inputs []*sym.Value) []*sym.Value { return Run(p, symbols{m}, inputs) }
	return step
}

// symbols makes a [sym.Machine] both [Words] and [Bits].
type symbols struct{ *sym.Machine }

func (m symbols) Add64(x, y, c *sym.Value) (_, _ *sym.Value) { return m.AddCarry(x, y, c, 64) }
func (m symbols) Mul64(x, y *sym.Value) (_, _ *sym.Value)    { return m.MulWide(x, y, 64) }
func (m symbols) Mask64(bit *sym.Value) *sym.Value           { return m.Mask(bit, 64) }

// Sub64 takes the negative of a bit for a mask, so that the proof is split on it.
func (m symbols) Sub64(x, y, b *sym.Value) (_, _ *sym.Value) {
	zero := m.Uint(0)
	switch {
	case x.Same(zero) && y.Same(zero):
		return m.Mask64(b), b
	case x.Same(zero) && b.Same(zero) && y.IsBit():
		return m.Mask64(y), y
	}
	return m.SubBorrow(x, y, b, 64)
}

func (m symbols) Field(x *sym.Value, low, width int) *sym.Value {
	if low > 0 {
		x, _ = m.Split(x, low)
	}
	return m.Wrap(x, width)
}

func (m symbols) Join(low, high *sym.Value, at int) *sym.Value { return m.Add(low, m.Shl(high, at)) }

func (m symbols) Bitwise(op term.Op, x, y *sym.Value) *sym.Value {
	switch op {
	case term.And:
		return m.And(x, y)
	case term.Or:
		return m.Or(x, y)
	}
	return m.Xor(x, y)
}
