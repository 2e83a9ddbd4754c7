package simd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A Byte is one byte of a term. The zero Byte is undefined.
type Byte struct {
	of    *term.Term
	index int
}

// Bytes are a vector or a part of memory, least significant first.
type Bytes []Byte

// Join lays lanes side by side.
func Join(lanes ...*term.Term) (v Bytes) {
	for _, t := range lanes {
		for i := range t.Width / 8 {
			v = append(v, Byte{t, i})
		}
	}
	return v
}

func (m *Machine) defined(v Bytes) Bytes {
	if slices.Contains(v, Byte{}) {
		m.Refuse("memory: a value is used that was never written")
	}
	return v
}

// Lanes cuts v into words of that many bytes.
func (m *Machine) Lanes(v Bytes, size int) (lanes []*term.Term) {
	for rest := range slices.Chunk(m.defined(v), size) {
		parts := make([]*term.Term, 0, 8)
		for len(rest) > 0 {
			first, n := rest[0], 1
			for n < len(rest) && rest[n] == (Byte{first.of, first.index + n}) {
				n++
			}
			parts, rest = append(parts, m.Slice(first.of, 8*first.index, 8*n)), rest[n:]
		}
		lanes = append(lanes, m.Concatenate(parts))
	}
	return lanes
}

type binary func(x, y *term.Term) *term.Term

func (m *Machine) op(op term.Op) binary {
	return func(x, y *term.Term) *term.Term { return m.Apply(op, x, y) }
}

// zip applies f to the lanes of a and b.
func (m *Machine) zip(size int, a, b Bytes, f binary) Bytes {
	x, y := m.Lanes(a, size), m.Lanes(b, size)
	for i := range x {
		x[i] = f(x[i], y[i])
	}
	return Join(x...)
}

// shift moves each lane by the same count.
func (m *Machine) shift(size int, v Bytes, f func(*term.Term, uint64) *term.Term, count uint64) Bytes {
	return m.zip(size, v, v, func(x, _ *term.Term) *term.Term { return f(x, count) })
}

// gather makes a vector of that many bytes, whose lane i is lane from(i) of source,
// or zero where that is negative.
func (m *Machine) gather(bytes, size int, source Bytes, from func(i int) int) Bytes {
	v := make(Bytes, 0, bytes)
	for i := range bytes / size {
		if j := from(i); j < 0 {
			v = append(v, m.zeros(size)...)
		} else {
			v = append(v, source[j*size:][:size]...)
		}
	}
	return v
}

// indexes reads lanes that must be known.
func (m *Machine) indexes(v Bytes, size int) (known []int) {
	for _, t := range m.Lanes(v, size) {
		known = append(known, int(m.known(t)))
	}
	return known
}

func (m *Machine) zeros(n int) Bytes { return slices.Repeat(Join(m.Const(8, 0)), n) }

// setVector writes v to register n, and clears the rest of it.
func (m *Machine) setVector(n int, v Bytes) { m.vectors[n] = slices.Concat(v, m.zeros(64-len(v))) }

// numbered returns the letter and number of a register, whose letter must be one of those given.
func (m *Machine) numbered(r asmparse.Reg, letters string, count int) (letter byte, n int) {
	n, err := strconv.Atoi(r.Name[1:])
	m.require(err == nil && n < count && strings.Contains(letters, r.Name[:1]))
	return r.Name[0], n
}
