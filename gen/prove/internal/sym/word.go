package sym

import "math/big"

func (m *Machine) needBit(v *Value, what string) {
	if !m.Fits(v, 1) {
		m.Fail("no overflow: %s may be neither 0 nor 1", what)
	}
}

// AddCarry adds the w-bit words a and b and the bit c.
func (m *Machine) AddCarry(a, b, c *Value, w int) (sum, carry *Value) {
	m.needBit(c, "the carry in")
	carry, sum = m.Split(m.Add(m.Add(a, b), c), w)
	return sum, carry
}

// SubBorrow subtracts the w-bit word b and the bit c from the w-bit word a.
func (m *Machine) SubBorrow(a, b, c *Value, w int) (diff, borrow *Value) {
	m.needBit(c, "the borrow in")
	q, diff := m.Split(m.Sub(m.Sub(a, b), c), w)
	return diff, m.Sub(m.Uint(0), q)
}

// MulWide multiplies the w-bit words a and b.
func (m *Machine) MulWide(a, b *Value, w int) (hi, lo *Value) { return m.Split(m.Mul(a, b), w) }

// Not returns the complement of the w-bit word a.
func (m *Machine) Not(a *Value, w int) *Value { return m.Sub(m.Const(ones(w)), a) }

// operands orders the operands of a bitwise operation so that a constant, if
// there is one, comes second.
func (m *Machine) operands(a, b *Value) (*Value, *Value) {
	if a.lo.Sign() < 0 || b.lo.Sign() < 0 {
		m.Fail("an operand of a bitwise operation may be negative")
	}
	if a.single() {
		return b, a
	}
	return a, b
}

// And returns a & b. One must be a constant with a single run of ones.
func (m *Machine) And(a, b *Value) *Value {
	a, b = m.operands(a, b)
	switch {
	case a.single():
		return m.Const(new(big.Int).And(a.lo, b.lo))
	case a.Same(b):
		return a
	case b.hi.Sign() == 0:
		return m.Uint(0)
	case b.single():
		from, to := int(b.lo.TrailingZeroBits()), b.lo.BitLen()
		if new(big.Int).Sub(pow2(to), pow2(from)).Cmp(b.lo) == 0 {
			q, _ := m.Split(m.Wrap(a, to), from)
			return m.Shl(q, from)
		}
	}
	m.Fail("not understood: AND with something other than a mask")
	return nil
}

// disjoint reports whether it can prove that a and b have no bit in common.
func (m *Machine) disjoint(a, b *Value) bool {
	below := func(low, high *Value) bool {
		k := high.forms[byQuotients].twos(low.hi.BitLen())
		return low.hi.Sign() == 0 || k > 0 && m.Fits(low, k)
	}
	return below(a, b) || below(b, a)
}

// Or returns a | b. If their bits may overlap, only its width is known.
func (m *Machine) Or(a, b *Value) *Value {
	a, b = m.operands(a, b)
	switch {
	case a.single():
		return m.Const(new(big.Int).Or(a.lo, b.lo))
	case a.Same(b):
		return a
	case m.disjoint(a, b):
		return m.Add(a, b)
	}
	return m.unknown(ones(max(a.hi.BitLen(), b.hi.BitLen())))
}

// Xor returns a ^ b, where that is a sum, a complement or a constant.
func (m *Machine) Xor(a, b *Value) *Value {
	a, b = m.operands(a, b)
	switch w := b.hi.BitLen(); {
	case a.single():
		return m.Const(new(big.Int).Xor(a.lo, b.lo))
	case a.Same(b):
		return m.Uint(0)
	case m.disjoint(a, b):
		return m.Add(a, b)
	case b.lo.Cmp(ones(w)) == 0 && m.Fits(a, w):
		return m.Not(a, w)
	}
	m.Fail("not understood: XOR of overlapping bits")
	return nil
}

// Select returns ifZero or ifOne. The proof is repeated for each value that
// the bit may have.
func (m *Machine) Select(bit, ifZero, ifOne *Value) *Value {
	m.needBit(bit, "the condition")
	if m.tighten(bit, 1); !bit.single() {
		m.learn(bit, m.choose())
	}
	if bit.lo.Sign() == 0 {
		return ifZero
	}
	return ifOne
}

// Mask returns the w-bit word with every bit equal to bit.
func (m *Machine) Mask(bit *Value, w int) *Value { return m.Select(bit, m.Uint(0), m.Const(ones(w))) }
