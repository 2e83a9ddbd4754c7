package main

import (
	"bytes"
	"fmt"
	"slices"
)

// A table is constant vectors in rows of one layout. A kernel points at one row:
// by a parameter, or by the turn of a loop.
type table struct {
	name    string
	rows    int
	base    scalar
	entries []*entry
	loaded  map[loadKey]*value
}

// An entry is a column of a table: for each row, the bytes that repeat across a vector.
type entry struct{ rows [][]byte }

type loadKey struct {
	loop *step
	*entry
}

// newTable starts a table, and points at its first row.
func (m *machine) newTable(name string, rows int) *table {
	t := &table{name: m.name + "_" + name, rows: rows, base: m.newScalar(), loaded: map[loadKey]*value{}}
	m.address(t, t.base)
	return t
}

// tableFor starts a table with a row for each value of index from first to last,
// and points at the row of the one that it has.
func (m *machine) tableFor(index scalar, first, last int) func(bits int, f func(index, lane int) int64) *value {
	t := m.newTable("rows", last-first+1)
	m.addScaled(t.base, index, t.rowSize)
	m.advance(t.base, func() int { return -first * t.rowSize() })
	return func(bits int, f func(index, lane int) int64) *value {
		return m.hoisted(t, m.column(t.rows, bits, func(row, lane int) int64 { return f(first+row, lane) }))
	}
}

// layout puts the long entries first, which keeps all of them aligned.
func (t *table) layout() []*entry {
	return slices.SortedStableFunc(slices.Values(t.entries), func(a, b *entry) int { return len(b.rows[0]) - len(a.rows[0]) })
}

func (t *table) offset(e *entry) (bytes int) {
	for _, other := range t.layout() {
		if other == e {
			break
		}
		bytes += len(other.rows[0])
	}
	return bytes
}

func (t *table) rowSize() int { return (t.offset(nil) + 31) &^ 31 }

func (t *table) data() (data []byte) {
	for row := range t.rows {
		for _, e := range t.layout() {
			data = append(data, e.rows[row]...)
		}
		data = append(data, make([]byte, (row+1)*t.rowSize()-len(data))...)
	}
	return data
}

// column makes an entry from each row's lanes of that many bits.
func (m *machine) column(rows, bits int, f func(row, lane int) int64) *entry {
	e, period := new(entry), m.shortestPeriod()
	for row := range rows {
		vector := make([]byte, m.size())
		for i := range vector {
			vector[i] = byte(f(row, 8*i/bits) >> (8 * i % bits))
		}
		for _, longer := range []int{16, m.size()} {
			if !bytes.Equal(vector[period:], vector[:len(vector)-period]) {
				period = max(period, longer)
			}
		}
		e.rows = append(e.rows, vector)
	}
	for row := range e.rows {
		e.rows[row] = e.rows[row][:period]
	}
	return e
}

// intern returns t's entry with e's contents.
func (t *table) intern(e *entry) *entry {
	for _, old := range t.entries {
		if slices.EqualFunc(old.rows, e.rows, bytes.Equal) {
			return old
		}
	}
	t.entries = append(t.entries, e)
	return e
}

// fetch loads an entry of the current row.
func (m *machine) fetch(t *table, e *entry) *value {
	e = t.intern(e)
	return m.load(t.base, func() int { return t.offset(e) }, len(e.rows[0]))
}

// hoisted is fetch for a row that the open loops do not change.
func (m *machine) hoisted(t *table, e *entry) *value {
	key := loadKey{m.outer, t.intern(e)}
	if t.loaded[key] == nil {
		m.hoist(func() { t.loaded[key] = m.fetch(t, e) })
	}
	return t.loaded[key]
}

// pattern returns a constant vector, by its lanes of that many bits.
func (m *machine) pattern(bits int, f func(lane int) int64) *value {
	return m.hoisted(m.pool, m.column(1, bits, func(_, lane int) int64 { return f(lane) }))
}

// constant returns c in each lane of a coefficient's width.
func (m *machine) constant(c int64) *value {
	v := m.pattern(m.bits, func(int) int64 { return c })
	v.lo, v.hi = c, c
	return v
}

// turns describes a loop whose constants differ from turn to turn. The body gets
// a function that loads them.
func (m *machine) turns(count int, body func(vector source)) {
	t := m.newTable(fmt.Sprint("turns", m.scalars), count)
	m.repeat(count, func() {
		body(func(f func(turn, lane int) int64) *value {
			e := m.column(count, m.bits, f)
			if !slices.ContainsFunc(e.rows, func(row []byte) bool { return !bytes.Equal(row, e.rows[0]) }) {
				return m.hoisted(m.pool, &entry{e.rows[:1]})
			}
			return m.fetch(t, e)
		})
		m.advance(t.base, t.rowSize)
	})
}

// A source loads a vector of coefficients that may depend on the turn of a loop.
type source func(f func(turn, lane int) int64) *value
