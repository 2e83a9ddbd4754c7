package ghash

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A tier is the kernels that share a layout of ghash.Powers. Entry 1 is H, and entry n + 1
// is Dot(entry n, H).
type tier struct {
	entries int
	// Entry n has its halves and their XOR at these offsets, less n steps. If fold is 0, there is no XOR.
	low, high, fold, step int
	lanes                 int // blocks in a vector
	hints
}

// hints say where to look. If one is wrong, the proof fails or is slow.
type hints struct {
	hash, sums   int              // vector registers: the hash, and the first of Karatsuba's low, middle and high sums
	swaps        bool             // whether GHASH keeps its high half first
	state, power string           // the registers that point to s, and to the next entry
	last         int              // the last piece of a part is shorter than this
	labels       [stages][]string // where paths may join
}

// reduced is the label after additional data that has a reduction of its own.
const reduced = "hash_rest_done"

// labels is given those after the loop that only hashes whole blocks, after the additional data
// of a short message, and after the whole blocks that are encrypted.
func labels(hashed, short, crypted string) [stages][]string {
	return [...][]string{{hashed, hashed + "_2"}, {reduced, short}, {hashed + "_3", crypted}}
}

func onAMD64(entries, fold, lanes, last int, hashed, crypted string) tier {
	return tier{
		entries: entries, low: 576, high: 584, fold: fold, step: 16, lanes: lanes,
		hints: hints{hash: 9, sums: 10, state: "R13", power: "R9", last: last, labels: labels(hashed, "tail", crypted)},
	}
}

var onARM64 = tier{
	entries: 17, low: 144, high: 288, fold: 432, step: 8, lanes: 1,
	hints: hints{
		hash: 11, sums: 12, swaps: true, state: "R10", power: "R7", last: 16,
		labels: labels("hash_block_done", "hash_partial_done_2", "blocks_done"),
	},
}

var tiers = map[string]tier{
	"SSE":    onAMD64(16, 320, 1, 16, "hash_vector_done", "vectors_done"),
	"AVX2":   onAMD64(32, 0, 2, 16, "hash_block_done", "block_done"),
	"AVX512": onAMD64(36, 0, 4, 64, "hash_vector_done", "vectors_done"),
	"PMULL":  onARM64,
	"EOR3":   onARM64,
}

// on386 takes only whole blocks, so it has too few paths to join.
var on386 = tier{entries: 8, low: 576, high: 584, fold: 320, step: 16, lanes: 1, hints: hints{hash: 0}}

func tierOf(m *machine.Machine) tier {
	if m.Kernel.Arch.Name == "386" {
		return on386
	}
	for suffix, t := range tiers {
		if strings.HasSuffix(m.Kernel.Name, suffix) {
			return t
		}
	}
	m.Refuse("not understood: which table %s has", m.Kernel.Name)
	return tier{}
}

// assumeTable puts the entries of some key in the table, and anything in its other bytes.
// The sum keeps track of which entries it relies on.
func (t tier) assumeTable(m *machine.Machine) *sum {
	s, table := newSum(m, m.Junk(128)), m.Array("table")
	table.Initial = table.Original(m.Number(0), int(m.Known(table.Size())))
	for n := 1; n <= t.entries; n++ {
		set := func(offset int, word *term.Term) { copy(table.Initial[offset-n*t.step:], machine.Join(word)) }
		low, high := m.Junk(64), m.Junk(64)
		s.learn(n, low, high)
		set(t.low, low)
		set(t.high, high)
		if t.fold != 0 {
			fold := m.Junk(64)
			s.entries[fold] = entryWord{int32(n), true, true}
			set(t.fold, fold)
		}
	}
	return s
}

// powers claims that the table gets as many entries of the key h as there are blocks, or all.
func powers(m *machine.Machine) {
	t, table := tierOf(m), m.Array("table")
	h := m.Word(m.Array("h").Original(m.Number(0), 16))
	m.AtReturn = func() {
		_, most := m.Bounds(m.Count("blocks"))
		s, want := newSum(m, h), h
		for n := 1; n <= int(min(most, int64(t.entries))); n++ {
			word := func(offset int) *term.Term { return m.Word(table.Contents(offset-n*t.step, 8)) }
			low, high := word(t.low), word(t.high)
			s.add(m.Concat(low, high), 0, one)
			if s.add(want, 0, one); !s.isZero(n - 1) {
				m.Blame(low, "congruence: the table does not get H^%d", n)
			}
			if t.fold != 0 {
				s.add(word(t.fold), 0, one)
				if s.add(m.Apply(term.Xor, low, high), 0, one); !s.isZero(n - 1) {
					m.Blame(word(t.fold), "value: the table does not get the XOR of the halves of H^%d", n)
				}
			}
			s.learn(n, low, high)
			want = m.Call(spec.Dot, want, h)
		}
	}
}
