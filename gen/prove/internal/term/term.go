// Package term is expressions over words of up to 64 bits. It knows no instruction set.
//
// A Builder folds constants and sees through the moving of bits. It makes each
// expression but a Pick once, so comparing pointers compares expressions.
package term

import "slices"

// An Op says how a term's value comes from its fields. Arithmetic wraps.
type Op uint8

const (
	Const      Op = iota // K
	Input                // any number below K
	Slice                // the bits of A from bit K up
	Concat               // A, with B above it
	SignExtend           // A
	Pick                 // Options[A]
	Add
	Sub
	Mul
	And
	Or
	Xor
	Min // unsigned
	Max // unsigned
)

// A Term is a word of Width bits.
type Term struct {
	expression
	Options []*Term
	Line    int // where it was first computed
}

type expression struct {
	Op    Op
	Width int
	A, B  *Term
	K     uint64
}

// A Builder makes terms. Its zero value is ready for use.
type Builder struct {
	Line int // for new terms
	made map[expression]*Term
}

func ones(width int) uint64 { return 1<<width - 1 }

// Signed reads a constant in two's complement.
func (t *Term) Signed() int64 { return int64(t.K) << (64 - t.Width) >> (64 - t.Width) }

// Is reports whether t is the constant k.
func (t *Term) Is(k uint64) bool { return t.Op == Const && t.K == k }

func (b *Builder) intern(e expression) *Term {
	if e.A != nil && e.A.Op == Const && (e.B == nil || e.B.Op == Const) {
		var out, second [1]uint64
		if e.B != nil {
			second[0] = e.B.K
		}
		e.operation().apply(out[:], []uint64{e.A.K}, second[:])
		return b.Const(e.Width, out[0])
	}
	t := b.made[e]
	if t == nil {
		if b.made == nil {
			b.made = map[expression]*Term{}
		}
		t = &Term{expression: e, Line: b.Line}
		b.made[e] = t
	}
	return t
}

// Const returns the low bits of k.
func (b *Builder) Const(width int, k uint64) *Term {
	return b.intern(expression{Op: Const, Width: width, K: k & ones(width)})
}

// Input returns a new unknown below limit.
func (b *Builder) Input(width int, limit uint64) *Term {
	return &Term{expression: expression{Op: Input, Width: width, K: limit}, Line: b.Line}
}

// Slice returns that many bits of t, from bit low up.
func (b *Builder) Slice(t *Term, low, width int) *Term {
	switch {
	case low < 0 || width < 1 || low+width > t.Width:
		panic("term: a slice out of range")
	case width == t.Width:
		return t
	case t.Op == Input && (t.K-1)>>low == 0:
		return b.Const(width, 0)
	case t.Op == Slice:
		return b.Slice(t.A, int(t.K)+low, width)
	case t.Op == And || t.Op == Or || t.Op == Xor:
		return b.Apply(t.Op, b.Slice(t.A, low, width), b.Slice(t.B, low, width))
	case t.Op == Pick:
		options := make([]*Term, len(t.Options))
		for i, o := range t.Options {
			options[i] = b.Slice(o, low, width)
		}
		return b.Pick(t.A, options)
	case t.Op == Concat:
		below := t.A.Width - low // how many of the bits are A's
		if below <= 0 {
			return b.Slice(t.B, -below, width)
		} else if below >= width {
			return b.Slice(t.A, low, width)
		}
		return b.Concat(b.Slice(t.A, low, below), b.Slice(t.B, 0, width-below))
	}
	return b.intern(expression{Op: Slice, Width: width, A: t, K: uint64(low)})
}

// Concat joins two words.
func (b *Builder) Concat(low, high *Term) *Term {
	return b.intern(expression{Op: Concat, Width: low.Width + high.Width, A: low, B: high})
}

// Concatenate joins words, of which the first is lowest.
func (b *Builder) Concatenate(words []*Term) *Term {
	t := words[0]
	for _, high := range words[1:] {
		t = b.Concat(t, high)
	}
	return t
}

// SignExtend widens t with copies of its top bit.
func (b *Builder) SignExtend(t *Term, width int) *Term {
	if width == t.Width {
		return t
	}
	return b.intern(expression{Op: SignExtend, Width: width, A: t})
}

// ZeroExtend widens t with zeros.
func (b *Builder) ZeroExtend(t *Term, width int) *Term {
	if width == t.Width {
		return t
	}
	return b.Concat(t, b.Const(width-t.Width, 0))
}

// Apply returns x op y, for an op from Add on.
func (b *Builder) Apply(op Op, x, y *Term) *Term {
	if x.Width != y.Width {
		panic("term: operands of two widths")
	}
	if x.Op == Const && op != Sub {
		x, y = y, x
	}
	switch {
	case op == And && y.Is(0):
		return y
	case op == And && y.Is(ones(y.Width)), (op == Or || op == Add) && y.Is(0):
		return x
	}
	return b.intern(expression{Op: op, Width: x.Width, A: x, B: y})
}

// Pick returns options[index]. They must be more than index.Bound().
func (b *Builder) Pick(index *Term, options []*Term) *Term {
	switch first := options[0]; {
	case index.Bound() >= uint64(len(options)):
		panic("term: an index out of range")
	case index.Op == Const:
		return options[index.K]
	case !slices.ContainsFunc(options, func(o *Term) bool { return o != first }):
		return first
	}
	return &Term{expression{Op: Pick, Width: options[0].Width, A: index}, options, b.Line}
}

// Bound returns a number that t, read as unsigned, never exceeds.
func (t *Term) Bound() uint64 {
	switch t.Op {
	case Const:
		return t.K
	case Concat:
		return t.A.Bound() | t.B.Bound()<<t.A.Width
	case And, Min:
		return min(t.A.Bound(), t.B.Bound())
	case Add:
		if a, b := t.A.Bound(), t.B.Bound(); a <= ones(t.Width)-b {
			return a + b
		}
	}
	return ones(t.Width)
}

// Left shifts t left.
func (b *Builder) Left(t *Term, count uint64) *Term {
	if count == 0 {
		return t
	} else if count >= uint64(t.Width) {
		return b.Const(t.Width, 0)
	}
	return b.Concat(b.Const(int(count), 0), b.Slice(t, 0, t.Width-int(count)))
}

// Right shifts zeros into t.
func (b *Builder) Right(t *Term, count uint64) *Term {
	if count >= uint64(t.Width) {
		return b.Const(t.Width, 0)
	}
	return b.ZeroExtend(b.Slice(t, int(count), t.Width-int(count)), t.Width)
}

// SignedRight shifts copies of its top bit into t.
func (b *Builder) SignedRight(t *Term, count uint64) *Term {
	low := int(min(count, uint64(t.Width-1)))
	return b.SignExtend(b.Slice(t, low, t.Width-low), t.Width)
}

// Product returns the signed product of x and y, at twice their width.
func (b *Builder) Product(x, y *Term) *Term {
	return b.Apply(Mul, b.SignExtend(x, 2*x.Width), b.SignExtend(y, 2*y.Width))
}

// RoundedProduct returns the low w bits of (xy + 2^(w-2)) >> (w-1), for signed words of w bits.
func (b *Builder) RoundedProduct(x, y *Term) *Term {
	w := x.Width
	return b.Slice(b.Apply(Add, b.Product(x, y), b.Const(2*w, 1<<(w-2))), w-1, w)
}
