package armbase

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Permute returns the first (0) or the second (1) half of what ZIP, UZP or TRN makes
// of two vectors that are side by side, with lanes of that size.
func (m Model) Permute(op string, half, size int, both machine.Bytes) machine.Bytes {
	n := len(both) / 2 / size
	return m.Gather(n*size, size, both, func(i int) int {
		switch op {
		case "VZIP":
			return i%2*n + half*n/2 + i/2
		case "VUZP":
			return 2*i + half
		}
		return i%2*n + i&^1 + half
	})
}

// Reverse reverses the lanes in each group of bytes.
func (m Model) Reverse(group, size int, v machine.Bytes) machine.Bytes {
	return m.Gather(len(v), size, v, func(i int) int { return i ^ (group/size - 1) })
}

// LookUp takes zero for each index that is beyond the table.
func (m Model) LookUp(table, indexes machine.Bytes) (v machine.Bytes) {
	var options []*term.Term
	last := uint64(len(table))
	table = append(table, m.Zeros(1)...)
	for _, index := range m.Lanes(indexes, 1) {
		if !index.Data {
			v = append(v, table[min(m.Known(index), last)])
			continue
		}
		if options == nil {
			options = m.Lanes(table, 1)
		}
		v = append(v, machine.Join(m.Pick(m.Apply(term.Min, index, m.Const(8, last)), options))...)
	}
	return v
}

// InsertRight shifts x right, and fills it with the top bits of d.
func (m Model) InsertRight(count int) machine.Binary {
	return func(d, x *term.Term) *term.Term {
		m.Require(count < x.Width)
		return m.Concat(m.Slice(x, count, x.Width-count), m.Slice(d, x.Width-count, count))
	}
}
