package main

// The kernels that drop low bits, or restore them. None divides.

// compress estimates ⌈2^d·x/q⌋ as that or one less, and lets the remainder decide.
func (m *machine) compress() {
	row := m.tableFor(m.param("d"), 1, 11)
	ratio := row(16, func(d, _ int) int64 { return 1 << (d + 12) / m.q })
	power := row(16, func(d, _ int) int64 { return 1 << d })
	mask := row(16, func(d, _ int) int64 { return 1<<d - 1 })
	m.apply(m.q-1, func(x *value) *value {
		y := m.op(highProduct, 16, m.shl(x, 3), ratio)
		room := m.mulSub(m.add(m.mul(y, m.constant(m.q)), m.constant(m.q/2)), x, power)
		return m.op(and, 16, m.add(y, m.shr(room, 15)), mask)
	})
}

func (m *machine) decompress() {
	scale := m.tableFor(m.param("d"), 1, 11)(16, func(d, _ int) int64 { return 1 << (15 - d) })
	m.apply(1<<11-1, func(y *value) *value { return m.op(highProduct, 16, m.mul(y, scale), m.constant(m.q)) })
}

// split stores high and r - high·unit for each coefficient r.
func (m *machine) split(f func(r *value) (high, rest *value)) {
	highs, lows, in := m.param("high"), m.param("low"), m.param("in")
	m.each(func(i int) {
		high, rest := f(m.loadVector(in, i, 0, m.q-1))
		m.store(high, highs, i*m.size())
		m.store(m.canonical(m.bound(rest, -m.q, m.q-1)), lows, i*m.size())
	}, highs, lows, in)
}

func (m *machine) power2Round() {
	const d = 13
	m.split(func(r *value) (high, rest *value) {
		high = m.shr(m.add(r, m.constant(1<<(d-1)-1)), d)
		return high, m.sub(r, m.shl(high, d))
	})
}

// decompose follows its reference.
func (m *machine) decompose() {
	row := m.tableFor(m.param("rounding"), 0, 1)
	of := func(f func(steps, gamma2 int64) int64) *value {
		return row(32, func(rounding, _ int) int64 {
			steps := []int64{44, 16}[rounding]
			return f(steps, (m.q-1)/(2*steps))
		})
	}
	bias := of(func(_, gamma2 int64) int64 { return gamma2 - 1 })
	reciprocal := of(func(_, gamma2 int64) int64 { return 1<<35/(2*gamma2) + 1 })
	steps := of(func(steps, _ int64) int64 { return steps })
	unit := of(func(_, gamma2 int64) int64 { return 2 * gamma2 })
	m.split(func(r *value) (high, rest *value) {
		high = m.shr(m.mul(m.shr(m.add(r, bias), 9), reciprocal), 26)
		high = m.min(high, m.sub(high, steps))
		return high, m.mulSub(r, high, unit)
	})
}
