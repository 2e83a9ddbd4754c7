package ghash

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A narrowTier is the kernels that share a table, and have no carry-less product of 64 bits.
// The table is a function of entries 1 and up, which are those of a [tier].
type narrowTier struct {
	entries int
	layOut  func(m *machine.Machine, entries []*term.Term) machine.Bytes
	hash    int // a hint: the vector register that has the hash, or the next entry
}

func narrowTierOf(m *machine.Machine) narrowTier {
	switch {
	case strings.HasSuffix(m.Kernel.Name, "NEON"):
		return narrowTier{4, copiesOfBytes, 3}
	case m.Kernel.Arch.Name == "386":
		return narrowTier{2, productsOfNibbles, 0}
	}
	return narrowTier{3, productsOfNibbles, 0}
}

// copiesOfBytes has a row for each 16 bits of an entry, the highest first. That has 8 copies of the
// low byte for each entry, from the last to the first. Then come the high bytes, and the XORs of the two.
func copiesOfBytes(m *machine.Machine, entries []*term.Term) (table machine.Bytes) {
	for low := 112; low >= 0; low -= 16 {
		for part := range 3 {
			for _, e := range slices.Backward(entries) {
				even, odd := m.Slice(e, low, 8), m.Slice(e, low+8, 8)
				b := [...]*term.Term{even, odd, m.Apply(term.Xor, even, odd)}[part]
				table = append(table, slices.Repeat(machine.Join(b), 8)...)
			}
		}
	}
	return table
}

// productsOfNibbles has 16 rows for each entry, and then 16 for the entry times x^4. Byte n
// of row r is byte r of its product by n.
func productsOfNibbles(m *machine.Machine, entries []*term.Term) (table machine.Bytes) {
	for _, e := range entries {
		for range 2 {
			products := []*term.Term{m.Const(128, 0)}
			for range 4 {
				for _, p := range products {
					products = append(products, spec.XorBlocks(&m.Builder, p, e))
				}
				top := m.SignExtend(m.Slice(e, 127, 1), 64)
				modulus := m.Concat(m.Apply(term.And, top, m.Const(64, ySquared[0])), m.Apply(term.And, top, m.Const(64, ySquared[1])))
				e = spec.XorBlocks(&m.Builder, m.Left(e, 1), modulus)
			}
			for i := range 16 * 16 {
				table = append(table, machine.Join(m.Slice(products[i%16], i/16*8, 8))...)
			}
		}
	}
	return table
}

// unknownEntries returns h, and an unknown for each later entry.
func (t narrowTier) unknownEntries(m *machine.Machine, h *term.Term) []*term.Term {
	entries := []*term.Term{h}
	for len(entries) < t.entries {
		entries = append(entries, m.Junk(128))
	}
	return entries
}

func (t narrowTier) held(m *machine.Machine) *term.Term { return m.Word(m.Vector(t.hash, 16)) }

func (t narrowTier) replace(m *machine.Machine, value *term.Term) {
	m.Replace(m.VectorPlace(t.hash), m.Slice(value, 0, 64))
	m.Replace(m.VectorPlace(t.hash)+1, m.Slice(value, 64, 64))
}

// fillTable claims that the table becomes that of the key h. Each entry gets its name once it is
// shown to be Dot of the one before and h.
func fillTable(m *machine.Machine) {
	t, q, named := narrowTierOf(m), newQuadratic(m), m.Ghost(m.Number(0))
	h := m.Word(m.Array("h").Original(m.Number(0), 16))
	entries := t.unknownEntries(m, h)
	m.AtLabel = func(label string) (joins bool) {
		n := int(m.Get(named).K)
		if label != "power" || n == len(entries) {
			return false
		}
		if got := t.held(m); n > 0 {
			q.start(got)
			if q.addInField(entries[n-1], h, overYSquared); !q.isZero() {
				m.Blame(m.Slice(got, 0, 64), "congruence: the table does not get H^%d", n+1)
			}
			t.replace(m, entries[n])
		}
		m.Replace(named, m.Number(int64(n+1)))
		return false
	}
	m.AtReturn = func() {
		want := m.Lanes(t.layOut(m, entries), 8)
		for i, got := range m.Lanes(m.Array("table").Contents(0, 8*len(want)), 8) {
			if !q.equal(got, want[i]) {
				m.Blame(got, "value: the table is wrong at offset %d", 8*i)
			}
		}
	}
}

// absorbNarrow is absorb for these kernels, which hold the hash in a block's byte order.
func absorbNarrow(f spec.FieldHash) func(*machine.Machine) {
	return func(m *machine.Machine) {
		t, q, out, table := narrowTierOf(m), newQuadratic(m), m.Array("y"), m.Array("table")
		c := startChain(m, f, out, 0, input(m, "data"))
		c.sum = newSum(m, m.Junk(128))
		entries := t.unknownEntries(m, c.sum.h)
		table.Initial = table.Original(m.Number(0), int(m.Known(table.Size())))
		copy(table.Initial, t.layOut(m, entries))

		// require refuses unless q, which is a block, is want. The sum writes that in powers
		// of K, and K^n is entry n over y².
		require := func(block, want *term.Term, what string) {
			c.sum.reset()
			c.sum.add(want, 0, one)
			known := c.sum.degree() <= len(entries)
			for x, times := range c.sum.leaves {
				if known = known && x.Term != nil && x.entry == 0; known && x.power == 0 {
					q.addInField(x.Term, m.Const(1, 1), times)
				} else if known {
					q.addInField(x.Term, entries[x.power-1], c.sum.multiply(times, overYSquared))
				}
			}
			if !known || !q.isZero() {
				m.Blame(m.Slice(block, 0, 64), "congruence: %s is not the specification's", what)
			}
		}
		m.AtLoop = func(string) {
			got, blocks := t.held(m), len(entries)
			for q.start(f.Element(&m.Builder, got)); blocks > 0 && !q.has(entries[blocks-1]); {
				blocks--
			}
			want, at, _ := c.advance(blocks)
			require(got, want, "the hash so far")
			t.replace(m, f.Element(&m.Builder, c.moveTo(at)))
		}
		m.AtLabel = func(label string) (joins bool) {
			if joins = strings.HasPrefix(label, "run"); joins {
				m.AtLoop(label)
			}
			return joins
		}
		m.AtReturn = func() {
			want, _ := c.all()
			got := m.Word(out.Contents(0, 16))
			q.start(f.Element(&m.Builder, got))
			require(got, want, "y")
		}
	}
}
