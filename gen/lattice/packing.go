package main

import "math/bits"

// Packing works on words: a word of ML-KEM holds two coefficients of d bits, and one
// of ML-DSA a coefficient of an even d. So four words always fill a whole number of
// bytes, the stride, and have twice that many bits each.

// A layout loads constants that depend on the stride.
type layout func(bits int, f func(stride, lane int) int64) *value

// strideOf reads the parameter d.
func (m *machine) strideOf() (scalar, layout) {
	stride := m.param("d")
	if m.bits == 32 {
		m.field(stride, stride, 1, 63)
	}
	return stride, m.tableFor(stride, 1, m.maxWordBits/2)
}

func (m *machine) fixedStride(bytes int) (scalar, layout) {
	stride := m.newScalar()
	m.set(stride, bytes)
	return stride, func(bits int, f func(stride, lane int) int64) *value {
		return m.pattern(bits, func(lane int) int64 { return f(bytes, lane) })
	}
}

// readWords moves each field to the bottom of a word, with other bits above it.
func (m *machine) readWords(in, stride scalar, row layout) *value {
	start := func(stride, word int) int { return word % 4 * 2 * stride }
	x := m.op(shuffleBytes, 8, m.loadPieces(in, stride), row(8, func(stride, i int) int64 { return int64(start(stride, i/4)/8 + i%4) }))
	return m.op(right, 32, x, row(32, func(stride, word int) int64 { return m.rightCount(start(stride, word) % 8) }))
}

func (m *machine) unpack() {
	out, in := m.param("out"), m.param("in")
	stride, row := m.strideOf()
	mask := row(m.bits, func(stride, _ int) int64 { return 1<<(stride*m.bits/16) - 1 })
	m.each(func(i int) {
		x := m.readWords(in, stride, row)
		if m.bits == 16 {
			second := m.op(right, 32, x, row(32, func(d, _ int) int64 { return m.rightCount(d) }))
			x = m.op(or, 32, m.lowHalves(32, x), m.shift(left, 32, second, 16))
		}
		m.store(m.op(and, m.bits, x, mask), out, i*m.size())
	}, out)
}

func (m *machine) lowHalves(bits int, x *value) *value {
	return m.op(and, bits, x, m.pattern(bits, func(int) int64 { return 1<<(bits/2) - 1 }))
}

func (m *machine) pack() {
	out, in := m.param("out"), m.param("in")
	stride, row := m.strideOf()
	m.each(func(i int) {
		x := m.loadVector(in, i, 0, 0)
		for lane := 2 * m.bits; lane <= 64; lane *= 2 { // join the fields of a lane's halves
			length := row(lane, func(stride, _ int) int64 { return int64(stride * lane / 32) })
			x = m.op(or, lane, m.lowHalves(lane, x), m.op(left, lane, m.shift(right, lane, x, lane/2), length))
		}
		// The second 64-bit lane starts at bit 4·stride, and may share a byte with the first.
		x = m.op(left, 64, x, row(64, func(stride, lane int) int64 { return int64(lane % 2 * 4 * stride % 8) }))
		place := func(lane int) *value {
			return m.op(shuffleBytes, 8, x, row(8, func(stride, i int) int64 {
				if at := i%16 - lane*stride/2; at >= 0 && at < 8 {
					return int64(8*lane + at)
				}
				return 128
			}))
		}
		m.storePieces(m.op(or, 8, place(0), place(1)), out, stride)
	}, in)
}

// sample reads candidates of that many bits, sixteen in a turn, and keeps their low
// bits where verdicts sets a bit of mask.
func (m *machine) sample(fieldBits, lowBits int, verdicts func(mask scalar, first int, x *value)) {
	out, in, count, mask := m.param("out"), m.param("in"), m.newScalar(), m.newScalar()
	stride, row := m.fixedStride(fieldBits / 2)
	m.set(count, 0)
	m.repeat(m.candidates/16, func() {
		for first := 0; first < 16; first += m.size() / 4 {
			x := m.op(and, 32, m.readWords(in, stride, row), row(32, func(_, _ int) int64 { return 1<<lowBits - 1 }))
			verdicts(mask, first, x)
			m.keepWords(out, count, mask, x)
		}
	})
	m.result("n", count)
}

func (m *machine) uniform() {
	m.sample(m.candidateBits, bits.Len64(uint64(m.q)), func(mask scalar, _ int, x *value) {
		m.signs(mask, m.op(minus, 32, x, m.pattern(32, func(int) int64 { return m.q })))
	})
}

func (m *machine) keepNibbles() {
	keep, sixteen := m.param("keep"), m.newScalar()
	m.sample(4, 4, func(mask scalar, first int, _ *value) {
		if first == 0 {
			m.loadMask(sixteen, keep)
			m.advance(keep, fixed(2))
		}
		m.field(mask, sixteen, first, m.size()/4)
	})
}

// chosen lists the set bits of a mask, lowest first.
func chosen(mask int) (indexes []int) {
	for ; mask != 0; mask &= mask - 1 {
		indexes = append(indexes, bits.TrailingZeros(uint(mask)))
	}
	return indexes
}
