package machine

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Byte is one byte of a term.
type Byte struct {
	of    *term.Term
	index int
}

// Bytes are a vector or a part of memory, least significant first.
type Bytes []Byte

// Join lays lanes side by side.
func Join(lanes ...*term.Term) Bytes {
	v := make(Bytes, 0, len(lanes)*lanes[0].Width/8)
	for _, t := range lanes {
		for i := range t.Width / 8 {
			v = append(v, Byte{t, i})
		}
	}
	return v
}

// Word returns up to 16 bytes as one term.
func (m *Machine) Word(v Bytes) (t *term.Term) {
	if m.Opaque && slices.ContainsFunc(v, func(b Byte) bool { return b.of.Data }) {
		return m.Junk(8 * len(v))
	}
	for len(v) > 0 {
		first, n := v[0], 1
		for n < len(v) && v[n] == (Byte{first.of, first.index + n}) {
			n++
		}
		if piece := m.Slice(first.of, 8*first.index, 8*n); t == nil {
			t = piece
		} else {
			t = m.Concat(t, piece)
		}
		v = v[n:]
	}
	return t
}

// Lanes cuts v into words of that many bytes.
func (m *Machine) Lanes(v Bytes, size int) []*term.Term {
	lanes := make([]*term.Term, len(v)/size)
	for i := range lanes {
		lanes[i] = m.Word(v[i*size:][:size])
	}
	return lanes
}

// A Binary is an operation on two lanes.
type Binary func(x, y *term.Term) *term.Term

// Binary returns op as a function.
func (m *Machine) Binary(op term.Op) Binary {
	return func(x, y *term.Term) *term.Term { return m.Apply(op, x, y) }
}

// Zip applies f to the lanes of a and b.
func (m *Machine) Zip(size int, a, b Bytes, f Binary) Bytes {
	x, y := m.Lanes(a, size), m.Lanes(b, size)
	for i := range x {
		x[i] = f(x[i], y[i])
	}
	return Join(x...)
}

// Map applies f to the lanes of v.
func (m *Machine) Map(size int, v Bytes, f func(*term.Term) *term.Term) Bytes {
	x := m.Lanes(v, size)
	for i := range x {
		x[i] = f(x[i])
	}
	return Join(x...)
}

// Gather makes a vector of that many bytes, whose lane i is lane from(i) of source,
// or zero where that is negative.
func (m *Machine) Gather(bytes, size int, source Bytes, from func(i int) int) Bytes {
	v := make(Bytes, 0, bytes)
	for i := range bytes / size {
		if j := from(i); j < 0 {
			v = append(v, m.Zeros(size)...)
		} else {
			v = append(v, source[j*size:][:size]...)
		}
	}
	return v
}

// Zeros returns that many bytes of zero.
func (m *Machine) Zeros(n int) Bytes {
	v, zero := make(Bytes, n), m.Number(0)
	for i := range v {
		v[i] = Byte{zero, i % 8}
	}
	return v
}

// Constant returns the bytes as a vector.
func (m *Machine) Constant(data []byte) (v Bytes) {
	for word := range slices.Chunk(data, 8) {
		var k uint64
		for i, b := range word {
			k |= uint64(b) << (8 * i)
		}
		v = append(v, Join(m.Const(8*len(word), k))...)
	}
	return v
}

// bytesAt reads from places that each have grain bytes.
func (m *Machine) bytesAt(first Place, grain, offset, size int) Bytes {
	v := make(Bytes, size)
	for i := range v {
		if at := offset + i; i == 0 || at%grain == 0 {
			v[i] = Byte{m.Get(first + Place(at/grain)), at % grain}
		} else {
			v[i] = Byte{v[i-1].of, at % grain}
		}
	}
	return v
}

func (m *Machine) setBytesAt(first Place, grain, offset int, v Bytes) {
	for len(v) > 0 {
		p, start := first+Place(offset/grain), offset%grain
		n := min(grain-start, len(v))
		word := v[:n]
		if n < grain {
			word = Join(m.Get(p))
			copy(word[start:], v[:n])
		}
		m.Set(p, m.Word(word))
		v, offset = v[n:], offset+n
	}
}
