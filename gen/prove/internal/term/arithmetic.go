package term

import "math/bits"

// Apply returns x op y, for an op from Add on, and words of at most 64 bits.
// A constant or a Linear goes second, except in a Sub, and outermost in a sum.
func (b *Builder) Apply(op Op, x, y *Term) *Term {
	if x.Width != y.Width || x.Width > 64 {
		panic("term: operands of two widths, or too wide")
	}
	if op != Sub && (x.Op == Const || x.Op == Linear && y.Op != Const) {
		x, y = y, x
	}
	switch all := ones(y.Width); {
	case (op == And || op == Mul) && y.Is(0), op == Or && y.Is(all):
		return y
	case op == And && y.Is(all), (op == Or || op == Xor || op == Add) && y.Is(0):
		return x
	case (op == And || op == Or) && x == y:
		return x
	case (op == Xor || op == Sub) && x == y && !(b.Opaque && x.Data):
		return b.Const(x.Width, 0)
	case b.KeepSums && x.Data:
	case op == Sub && y.IsLinear():
		return b.Apply(Add, x, b.Apply(Mul, y, b.Const(y.Width, all)))
	case op == Mul && x.IsLinear() && y.Op == Const:
		return b.linear(x.Width, x.K*y.K, scaled(x.Multiples(), func(k int64) int64 { return k * int64(y.K) }))
	case op == Add && x.IsLinear() && y.IsLinear():
		return b.sum(x, y)
	case op == Add && x.Op == Add && x.B.IsLinear() && y.IsLinear():
		return b.Apply(Add, x.A, b.sum(x.B, y))
	}
	return b.intern(expression{Op: op, Width: x.Width, A: x, B: y})
}

// Plus returns t + k.
func (b *Builder) Plus(t *Term, k int64) *Term { return b.Apply(Add, t, b.Const(t.Width, uint64(k))) }

// Not flips each bit of t.
func (b *Builder) Not(t *Term) *Term {
	if t.Op == Xor && t.B.Is(ones(t.Width)) {
		return t.A
	}
	return b.Apply(Xor, t, b.Const(t.Width, ones(t.Width)))
}

func (b *Builder) withBit(op Op, width int, x, y, bit *Term) *Term {
	if x.Width != y.Width || x.Width > 64 || bit.Width != 1 {
		panic("term: operands of the wrong widths")
	}
	return b.intern(expression{Op: op, Width: width, A: x, B: y, C: bit})
}

// AddCarry returns x + y + carry.
func (b *Builder) AddCarry(x, y, carry *Term) *Term {
	if carry.Is(0) {
		return b.Apply(Add, x, y)
	}
	return b.withBit(AddCarry, x.Width, x, y, carry)
}

// SubBorrow returns x - y - borrow.
func (b *Builder) SubBorrow(x, y, borrow *Term) *Term {
	if borrow.Is(0) {
		return b.Apply(Sub, x, y)
	}
	return b.withBit(SubBorrow, x.Width, x, y, borrow)
}

// Carry returns the bit that x + y + carry carries out.
func (b *Builder) Carry(x, y, carry *Term) *Term { return b.withBit(Carry, 1, x, y, carry) }

// Borrow returns the bit that x - y - borrow borrows.
func (b *Builder) Borrow(x, y, borrow *Term) *Term { return b.withBit(Borrow, 1, x, y, borrow) }

// Less returns the bit x < y, unsigned.
func (b *Builder) Less(x, y *Term) *Term { return b.Borrow(x, y, b.Const(1, 0)) }

// SignedLess returns the bit x < y.
func (b *Builder) SignedLess(x, y *Term) *Term { return b.withBit(SignedLess, 1, x, y, b.Const(1, 0)) }

// IsZero returns the bit t = 0.
func (b *Builder) IsZero(t *Term) *Term { return b.intern(expression{Op: IsZero, Width: 1, A: t}) }

// Product returns the unsigned product of two words of at most 64 bits, whole.
func (b *Builder) Product(x, y *Term) *Term {
	return b.intern(expression{Op: Product, Width: x.Width + y.Width, A: x, B: y})
}

// SignedProduct returns the signed product of two words of at most 32 bits, at twice their width.
func (b *Builder) SignedProduct(x, y *Term) *Term {
	return b.Apply(Mul, b.SignExtend(x, 2*x.Width), b.SignExtend(y, 2*y.Width))
}

// SignedHigh is the high word of the signed product of two words of 64 bits.
var SignedHigh = &Func{"signedHigh", 64, func(a, b, _ Wide) Wide {
	high, _ := bits.Mul64(a[0], b[0])
	return Wide{high - a[0]>>63*b[0] - b[0]>>63*a[0]}
}}

// RoundedProduct returns the low w bits of (xy + 2^(w-2)) >> (w-1), for signed words of w bits.
func (b *Builder) RoundedProduct(x, y *Term) *Term {
	w := x.Width
	return b.Slice(b.Apply(Add, b.SignedProduct(x, y), b.Const(2*w, 1<<(w-2))), w-1, w)
}

// fold returns the value of an expression whose operands are constants, or else nil.
func (b *Builder) fold(e expression) *Term {
	if e.A.Op != Const && e.A.Width <= 64 || e.Op == Load || e.Op == Concat || e.Op == Call && e.Func.Apply == nil {
		return nil
	}
	x, okX := e.A.Value()
	y, okY := e.B.Value()
	z, okZ := e.C.Value()
	if !okX || !okY || !okZ {
		return nil
	}
	var v Wide
	switch e.Op {
	case Call:
		v = e.Func.Apply(x, y, z)
	case Product:
		v[1], v[0] = bits.Mul64(x[0], y[0])
	case AddCarry:
		v[0] = x[0] + y[0] + z[0]
	case SubBorrow:
		v[0] = x[0] - y[0] - z[0]
	case Carry:
		_, v[0] = bits.Add64(x[0]|^ones(e.A.Width), y[0], z[0])
	case Borrow:
		_, v[0] = bits.Sub64(x[0], y[0], z[0])
	case SignedLess:
		_, v[0] = bits.Sub64(x[0]^1<<(e.A.Width-1), y[0]^1<<(e.A.Width-1), 0)
	case IsZero:
		_, v[0] = bits.Sub64(x[0]|x[1], 1, 0)
	default:
		e.operation().apply(v[:1], x[:1], y[:1])
	}
	return b.wide(e.Width, v)
}
