package divsteps

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/intpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A reading gives each term of w bits an integer that is congruent to it modulo 2^w.
// What it cannot follow becomes a new atom.
type reading struct {
	*atoms
	names   map[*term.Term]poly // what is proved of some terms, for all inputs
	present map[*term.Term]poly // what is assumed in this case, and all that follows
}

func (r reading) of(t *term.Term) poly {
	if p := r.present[t]; p != nil {
		return p
	} else if p := r.names[t]; p != nil {
		return p
	}
	p := r.compute(t)
	if p == nil {
		p = r.atom(unsignedRange(t.Width))
	}
	r.present[t] = p
	return p
}

// is reports whether it can prove that t is congruent to p.
func (r reading) is(t *term.Term, p poly) bool {
	_, rest := r.of(t).Minus(p).Divide(t.Width)
	return len(rest) == 0
}

// source returns an integer that has t's bits, and where they start.
func (r reading) source(t *term.Term) (p poly, low int) {
	if t.Op == term.Slice {
		return r.of(t.A), int(t.K)
	}
	return r.of(t), 0
}

func (r reading) unsigned(t *term.Term) poly {
	p, low := r.source(t)
	return r.field(p, low, t.Width)
}

func (r reading) signed(t *term.Term) poly {
	p, low := r.source(t)
	top := low + t.Width
	return r.Floor(p, low).Minus(r.Floor(p.Plus(intpoly.Power(top-1)), top).Shifted(t.Width))
}

// bit is unsigned for a term of one bit. A carry is written so that it cancels the high words of its operands.
func (r reading) bit(t *term.Term) poly {
	if t.Op != term.Carry {
		return r.unsigned(t)
	}
	x, y, w := r.of(t.A), r.of(t.B), t.A.Width
	return r.Floor(x.Plus(y, r.bit(t.C)), w).Minus(r.Floor(x, w)).Minus(r.Floor(y, w))
}

func (r reading) compute(t *term.Term) poly {
	switch t.Op {
	case term.Const:
		return intpoly.Number(t.Signed())
	case term.Add:
		return r.of(t.A).Plus(r.of(t.B))
	case term.AddCarry:
		return r.of(t.A).Plus(r.of(t.B), r.bit(t.C))
	case term.Carry:
		return r.bit(t)
	case term.Sub:
		return r.of(t.A).Minus(r.of(t.B))
	case term.Mul:
		return product(r.of(t.A), r.of(t.B))
	case term.Call:
		if t.Func != term.SignedHigh {
			return nil
		} else if p := product(r.signed(t.A), r.signed(t.B)); p != nil {
			return r.Floor(p, 64)
		}
	case term.Slice:
		return r.Floor(r.source(t))
	case term.Concat:
		return r.unsigned(t.A).Plus(r.of(t.B).Shifted(t.A.Width))
	case term.SignExtend:
		return r.signed(t.A)
	case term.SignedLess:
		return r.Floor(r.signed(t.A).Minus(r.signed(t.B)), t.A.Width).Negated()
	case term.IsZero:
		if w, ok := r.unsigned(t.A).Word(); ok && t.A.Width <= 64 {
			return intpoly.Number(int64(bits.TrailingZeros64(w) / 64))
		}
	case term.Select:
		if w, ok := r.unsigned(t.A).Word(); ok {
			return r.of([...]*term.Term{t.C, t.B}[w])
		}
	case term.Or:
		if mayBeSet(t.A)&mayBeSet(t.B) == 0 {
			return r.of(t.A).Plus(r.of(t.B))
		}
	case term.And, term.Xor:
		if p := r.masked(t.Op, r.of(t.A), r.of(t.B)); p != nil {
			return p
		}
		return r.masked(t.Op, r.of(t.B), r.of(t.A))
	}
	return nil
}

// product gives up on large ones, so that a faulty kernel does not fill memory.
func product(x, y poly) poly {
	if len(x)*len(y) > 1<<10 {
		return nil
	}
	return x.Times(y)
}

// masked returns x op mask, if the mask is 0 or -1, or in an And one constant run of ones.
func (r reading) masked(op term.Op, x, mask poly) poly {
	if r.span(mask).within(-1, 0) {
		if op == term.Xor {
			return x.Plus(mask.Times(x.Shifted(1).Plus(intpoly.Number(1))))
		}
		return x.Times(mask).Negated()
	}
	w, ok := mask.Word()
	low, width := bits.TrailingZeros64(w), bits.OnesCount64(w)
	if op != term.And || !ok || low+width != bits.Len64(w) {
		return nil
	}
	return r.field(x, low, width).Shifted(low)
}

// mayBeSet returns a mask of t's bits, without some that are always zero.
func mayBeSet(t *term.Term) uint64 {
	switch t.Op {
	case term.Const:
		return t.K
	case term.Concat:
		return mayBeSet(t.A) | mayBeSet(t.B)<<t.A.Width
	case term.And:
		return mayBeSet(t.B)
	}
	return 1<<t.Width - 1
}
