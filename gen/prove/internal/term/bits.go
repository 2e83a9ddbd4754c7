package term

import "slices"

// Slice returns that many bits of t, from bit low up.
func (b *Builder) Slice(t *Term, low, width int) *Term {
	switch {
	case low < 0 || width < 1 || low+width > t.Width:
		panic("term: a slice out of range")
	case width == t.Width:
		return t
	case t.Op == Input && t.K != 0 && (t.K-1)>>low == 0:
		return b.Const(width, 0)
	case t.Op == Slice:
		return b.Slice(t.A, int(t.K)+low, width)
	case t.Op == Linear && t.shape.zeros >= low:
		return b.linear(width, t.K>>low, scaled(t.Multiples(), func(k int64) int64 { return k >> low }))
	case t.Op == Load && low%8 == 0 && width%8 == 0:
		return b.Load(t.Func, b.Plus(t.A, int64(low/8)), width/8)
	case b.SliceBitwise && (t.Op == And || t.Op == Or || t.Op == Xor):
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
	if high.Op == Concat {
		return b.Concat(b.Concat(low, high.A), high.B)
	}
	if low.Op != Concat {
		if t := b.adjoin(low, high); t != nil {
			return t
		}
	} else if t := b.adjoin(low.B, high); t != nil {
		return b.Concat(low.A, t)
	}
	return b.intern(expression{Op: Concat, Width: low.Width + high.Width, A: low, B: high})
}

// adjoin returns two neighbouring pieces of one thing as one piece, or else nil.
func (b *Builder) adjoin(low, high *Term) *Term {
	switch width := low.Width + high.Width; {
	case low.Op == Const && high.Op == Const && width <= 64:
		return b.Const(width, low.K|high.K<<low.Width)
	case low.Op == Load && high.Op == Load && low.Func == high.Func && b.Plus(low.A, int64(low.Width/8)) == high.A:
		return b.Load(low.Func, low.A, width/8)
	case high.Op == Slice && int(high.K) >= low.Width && (low.Op == Slice && low.A == high.A || high.A.Op == Linear):
		if start := int(high.K) - low.Width; b.Slice(high.A, start, low.Width) == low {
			return b.Slice(high.A, start, width)
		}
	}
	return nil
}

// Concatenate joins words, of which the first is lowest.
func (b *Builder) Concatenate(words []*Term) *Term {
	t := words[0]
	for _, high := range words[1:] {
		t = b.Concat(t, high)
	}
	return t
}

// SignExtend widens t with copies of its top bit, to at most 64 bits.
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

// Pick returns options[index]. They must be more than index.Bound().
func (b *Builder) Pick(index *Term, options []*Term) *Term {
	switch first := options[0]; {
	case b.Opaque && index.Op != Const:
		return b.Input(first.Width, 0)
	case index.Bound() >= uint64(len(options)):
		panic("term: an index out of range")
	case index.Op == Const:
		return options[index.K]
	case !slices.ContainsFunc(options, func(o *Term) bool { return o != first }):
		return first
	}
	t := &Term{expression: expression{Op: Pick, Width: options[0].Width, A: index}, Options: options, Counts: index.Counts, Data: index.Data}
	for _, o := range options {
		t.Counts, t.Data = t.Counts|o.Counts, t.Data || o.Data
	}
	return b.add(t)
}

// Select returns set if the bit is set, and otherwise unset.
func (b *Builder) Select(bit, set, unset *Term) *Term {
	switch {
	case bit.Width != 1 || set.Width != unset.Width:
		panic("term: a selection of the wrong widths")
	case bit.Is(1) || set == unset:
		return set
	case bit.Is(0):
		return unset
	}
	return b.intern(expression{Op: Select, Width: set.Width, A: bit, B: set, C: unset})
}

// Left shifts t left.
func (b *Builder) Left(t *Term, count uint64) *Term {
	switch {
	case count == 0:
		return t
	case count >= uint64(t.Width):
		return b.Const(t.Width, 0)
	case t.Op == Linear:
		return b.Apply(Mul, t, b.Const(t.Width, 1<<count))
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

// RotateRight rotates t. A negative count rotates it left.
func (b *Builder) RotateRight(t *Term, count int) *Term {
	if count = (count%t.Width + t.Width) % t.Width; count == 0 {
		return t
	}
	return b.Concat(b.Slice(t, count, t.Width-count), b.Slice(t, 0, count))
}
