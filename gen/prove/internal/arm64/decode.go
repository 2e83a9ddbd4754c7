package arm64

import (
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// decode runs a vector instruction that is given by its encoding (section C7.2).
func (m model) decode(word uint32) {
	rd, rn, rm := int(word&31), int(word>>5&31), int(word>>16&31)
	size := 1 << (word >> 22 & 3)
	is := func(mask, pattern uint32) bool { return word&mask == pattern }
	all := func(n int) machine.Bytes { return m.Vector(n, 16) }
	half := func(n int) machine.Bytes { return machine.Join(m.Get(m.VectorPlace(n) + machine.Place(word>>30&1))) }
	accumulate := func(products machine.Bytes) machine.Bytes {
		return m.Zip(2*size, all(rd), products, m.Binary(term.Add))
	}
	byElement := func() machine.Bytes {
		lane := all(rm)[4*(word>>10&2|word>>21&1):][:4]
		return m.Zip(4, half(rn), slices.Repeat(lane, 2), m.Product)
	}

	// These masks leave out the registers and the size; long leaves out the choice of a half too.
	const same, long = 0xff20fc00, 0xbf20fc00
	var v machine.Bytes
	switch shift := word >> 16 & 127; {
	case is(0xffe0fc00, 0x4e601c00): // BIC
		v = m.Zip(8, all(rn), all(rm), m.andNot)
	case is(0xff80fc00, 0x4f000400) && shift >= 8: // SSHR
		width := uint32(1) << (bits.Len32(shift) - 1)
		v = m.Map(int(width/8), all(rn), func(x *term.Term) *term.Term { return m.SignedRight(x, uint64(2*width-shift)) })
	case is(same, 0x6e204400): // USHL
		v = m.Zip(size, all(rn), all(rm), m.shiftByLane)
	case size != 2 && size != 4:
	case is(same, 0x4e209c00): // MUL
		v = m.Zip(size, all(rn), all(rm), m.Binary(term.Mul))
	case is(same, 0x6e209400): // MLS
		v = m.Zip(size, all(rd), m.Zip(size, all(rn), all(rm), m.Binary(term.Mul)), m.Binary(term.Sub))
	case is(same, 0x6e20b400): // SQRDMULH
		v = m.Zip(size, all(rn), all(rm), m.saturatedProduct)
	case is(long, 0x0e208000): // SMLAL, SMLAL2
		v = accumulate(m.Zip(size, half(rn), half(rm), m.SignedProduct))
	case is(long, 0x2e208000): // UMLAL, UMLAL2
		v = accumulate(m.Zip(size, half(rn), half(rm), m.Product))
	case is(long, 0x2e20c000): // UMULL, UMULL2
		v = m.Zip(size, half(rn), half(rm), m.Product)
	case is(0xbfc0f400, 0x2f802000): // UMLAL, UMLAL2 by element
		v = accumulate(byElement())
	case is(0xbfc0f400, 0x2f80a000): // UMULL, UMULL2 by element
		v = byElement()
	case is(0xff3ffc00, 0x0e212800): // XTN
		v = m.Gather(8, size, all(rn), func(i int) int { return 2 * i })
	}
	m.Require(v != nil)
	m.SetVector(rd, v)
}

// shiftByLane shifts x left by the low byte of y, or right if that is negative.
func (m model) shiftByLane(x, y *term.Term) *term.Term {
	by := func(count int8) *term.Term {
		if count < 0 {
			return m.Right(x, uint64(-int(count)))
		}
		return m.Left(x, uint64(count))
	}
	count := m.Slice(y, 0, 8)
	if !count.Data {
		return by(int8(m.Known(count)))
	}
	options := make([]*term.Term, 256)
	for i := range options {
		options[i] = by(int8(i))
	}
	return m.Pick(count, options)
}

// saturatedProduct is a rounded product. Only the square of the least number saturates.
func (m model) saturatedProduct(x, y *term.Term) *term.Term {
	least, product := m.Const(x.Width, 1<<(x.Width-1)), m.RoundedProduct(x, y)
	if x.Op == term.Const && x != least || y.Op == term.Const && y != least {
		return product
	}
	both := m.IsZero(m.Apply(term.Or, m.Apply(term.Xor, x, least), m.Apply(term.Xor, y, least)))
	return m.Select(both, m.Not(least), product)
}
