package bignum

import "github.com/ctcrypto/ctcrypto/internal/ct"

// Inverse sets z to 1/x mod m, and returns whether there is such a number. If
// not, z is meaningless. Neither x nor z is in Montgomery form.
func (m *Modulus) Inverse(z, x Nat) ct.Choice {
	ct.ClearSlots()
	m.check(len(z), len(x), len(x))
	return invertOdd(z, x, m.Nat())
}

// InverseMod sets z to 1/x mod m, where m is not zero but may be even, and is
// as long as z. It returns whether x is odd and coprime to m; if not, z is
// meaningless. The work grows with the length of x, which may differ from m's.
func (z Nat) InverseMod(x, m Nat) ct.Choice {
	ct.ClearSlots()
	if len(z) != len(m) || len(m) > MaxLimbs || len(x) > MaxLimbs {
		panic(wrongLength)
	}
	var space [MaxLimbs]uint
	var productSpace [2 * MaxLimbs]uint
	y, product := Nat(space[:len(x)]), Nat(productSpace[:len(x)+len(m)])
	// Swap the roles: if y = -1/m mod x, then 1 + my is a multiple of x, and
	// the cofactor is the inverse.
	y.Mod(m, x)
	coprime := invertOdd(y, y, x) & x.IsOdd()
	y.Sub(x, y)
	product.Mul(m, y)
	product.Add(product, Nat{1})
	DivMod(product, nil, product, x)
	z.Mod(product, m) // which matters only if x or m is 1
	clear(y)
	clear(product)
	return coprime
}

// GCD sets z to the greatest common divisor of x and y, which may be even or
// zero. All have one length, of at most MaxLimbs.
func (z Nat) GCD(x, y Nat) {
	ct.ClearSlots()
	n := len(z)
	if len(x) != n || len(y) != n || n > MaxLimbs {
		panic(wrongLength)
	}
	var space [2][MaxLimbs]uint
	a, b := Nat(space[0][:n]), Nat(space[1][:n])
	xTwos, yTwos := x.TrailingZeros(), y.TrailingZeros()
	a.Rsh(x, xTwos) // a count out of range does no harm to zero
	b.Rsh(y, yTwos)
	swap := a.Less(b)
	z.Select(swap, b, a)
	b.Select(swap, a, b)
	gcdOdd(z, z, b)
	z.Lsh(z, ct.Select(ct.Less(uint64(xTwos), uint64(yTwos)), xTwos, yTwos))
	clear(a)
	clear(b)
}
