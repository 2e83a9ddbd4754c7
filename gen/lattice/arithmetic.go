package main

import "math/bits"

// dot sums the products in double lanes, and reduces once.
func (m *machine) dot() {
	out, a, b, terms := m.param("out"), m.param("a_base"), m.param("b_base"), m.param("a_len")
	nextA, nextB, count := m.newScalar(), m.newScalar(), m.newScalar()
	m.turns(m.vectors(), func(vector source) {
		// (a₀ + a₁X)(b₀ + b₁X) is a₀b₀ + a₁(γb₁) + (a₀b₁ + a₁b₀)X modulo X² - γ.
		var twist factor
		if m.bits == 16 {
			gammas := m.Gammas()
			twist = m.factor(vector, func(turn, lane int) int64 {
				return []int64{1, gammas[(turn*m.lanes()+lane)/2]}[lane%2]
			})
			twist.scaled(same) // outside the inner loop
		}
		s := m.newSums()
		m.field(nextA, a, 0, 64)
		m.field(nextB, b, 0, 64)
		m.field(count, terms, 0, 64)
		m.until(count, func() {
			x, y := m.loadVector(nextA, 0, 0, m.q-1), m.loadVector(nextB, 0, 0, m.q-1)
			if m.bits == 16 {
				s.add(x, m.times(y, twist), m.swapPairs(y))
			} else {
				s.add(x, y)
			}
			m.advance(nextA, fixed(n*m.bits/8))
			m.advance(nextB, fixed(n*m.bits/8))
		})

		// A sum is high·2^cut + low, and both fit a lane.
		most := m.maxTerms * int64(32/m.bits) * (m.q - 1) * (m.q - 1)
		cut := bits.Len64(uint64(most)) - (m.bits - 1)
		from := s.finish()
		high := m.bound(from(cut), -most>>cut, most>>cut)
		low := m.bound(m.mask(from(0), 1<<cut-1), 0, 1<<cut-1)
		m.store(m.canonical(m.add(m.times(high, m.fixedFactor(1<<cut%m.q)), low)), out, 0)
		for _, p := range []scalar{out, a, b} {
			m.advance(p, fixed(m.size()))
		}
	})
}

func same(lane int) int { return lane }

func (m *machine) addition()    { m.combine(m.add) }
func (m *machine) subtraction() { m.combine(m.sub) }

func (m *machine) combine(f func(a, b *value) *value) {
	out, a, b := m.param("out"), m.param("a"), m.param("b")
	m.each(func(i int) {
		m.store(m.canonical(f(m.loadVector(a, i, 0, m.q-1), m.loadVector(b, i, 0, m.q-1))), out, i*m.size())
	}, out, a, b)
}

func (m *machine) reduction() { m.apply(1<<12-1, m.canonical) }

func (m *machine) mirror() {
	b := m.bound(m.broadcast("b"), 0, m.q-1)
	m.apply(m.q-1, func(x *value) *value { return m.canonical(m.sub(b, x)) })
}

func (m *machine) norm() {
	in, greatest := m.param("in"), m.constant(0)
	m.each(func(i int) {
		x := m.loadVector(in, i, 0, m.q-1)
		m.raise(greatest, m.min(x, m.sub(m.constant(m.q), x)))
	}, in)
	m.resultGreatest("norm", greatest)
}

// binomial counts the bits of x with its high η flipped, which is η too many.
func (m *machine) binomial() {
	row := m.tableFor(m.param("eta"), 2, 3)
	flip := row(16, func(eta, _ int) int64 { return (1<<eta - 1) << eta })
	eta := m.bound(row(16, func(eta, _ int) int64 { return int64(eta) }), 2, 3)
	m.apply(63, func(x *value) *value {
		x = m.op(xor, 16, x, flip)
		x = m.sub(x, m.mask(m.shr(x, 1), 0b010101))
		ones := m.add(m.add(m.mask(x, 3), m.mask(m.shr(x, 2), 3)), m.shr(x, 4))
		return m.canonical(m.sub(m.bound(ones, 0, 6), eta))
	})
}
