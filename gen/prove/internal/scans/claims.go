// Package scans proves the kernels that read a whole table to keep one entry.
// A table of fixed size is proved for each index in turn, and any other by induction.
package scans

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bdd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims are those of the family.
var Claims = []machine.Claim{
	claim(`internal/blowfish\.pick\w+`, blowfish),
	claim(`estream/hc\.pick\w+`, hcPick),
	claim(`estream/hc\.h\w+`, hcSum),
	claim(`internal/scan\.selectEdwardsAVX512`, edwards),
	{Functions: `internal/scan\.select(SSE2|AVX2|AVX512|NEON)`, Family: "scans", Prove: selectEntry},
}

func claim(functions string, hooks func(*machine.Machine)) machine.Claim {
	return machine.Claim{Functions: functions, Family: "scans", Prove: func(k *machine.Kernel) error { return k.Prove(hooks) }}
}

// newProver puts the bits of numbers in memory, of up to 32 bytes, in order.
func newProver(m *machine.Machine) *bdd.Prover {
	return bdd.New(&m.Builder, func(t *term.Term, bit int) int {
		if t.Op == term.Load {
			return int(t.A.K%32)*8 + bit
		}
		return 256 + bit
	})
}

// original returns the words that an array of fixed size had at the start.
func original(m *machine.Machine, a *machine.Array, size int) []*term.Term {
	return m.Lanes(a.Original(m.Number(0), int(m.Known(a.Size()))), size)
}

// blowfish claims that out has the four entries for x.
func blowfish(m *machine.Machine) {
	boxes := m.Array("boxes")
	l := newLookUp(m, boxes)
	m.AtReturn = func() {
		got := m.Lanes(m.Array("out").Contents(0, 16), 4)
		for j, want := range spec.Blowfish(&m.Builder, original(m, boxes, 4), m.Argument("x")) {
			if !l.equal(got[j], want, m.Argument("x")) {
				m.Blame(got[j], "value: out[%d] is not the entry for byte %[1]d of x", j)
			}
		}
	}
}

// edwards claims that each lane of out is the entry for its digit, if that is from -32 to 32
// in a lane that has a row, or 0 in any other.
func edwards(m *machine.Machine) {
	const lanes, entryWords, rowEntries = 8, 12, 32
	rows, identity := m.Array("rows"), m.Array("identity")
	l, proved := newLookUp(m, rows), map[[2]*term.Term]bool{}
	m.AtReturn = func() {
		words, got := original(m, rows, 8), m.Lanes(m.Array("out").Contents(0, 3*5*lanes*8), 8)
		for lane, digit := range original(m, m.Array("digits"), 1) {
			entries := [][]*term.Term{original(m, identity, 8)}
			for ; len(words) > 0 && len(entries) <= rowEntries; words = words[entryWords:] {
				entries = append(entries, words[:entryWords])
			}
			want, exists := spec.EdwardsEntry(&m.Builder, entries, digit)
			for d := range uint64(256) {
				given := l.given(digit, d, digit)
				for i := 0; i < 3*5 && !given(exists).Is(0); i++ {
					limb, wanted := got[i*lanes+lane], want[i/5][i%5]
					if !proved[[2]*term.Term{limb, wanted}] && !l.prover.Equal(given(limb), given(wanted)) {
						m.Blame(limb, "value: out[%d][%d][%d] is wrong for the digit %d", i/5, i%5, lane, int8(d))
					}
				}
			}
			for i := range 3 * 5 {
				proved[[2]*term.Term{got[i*lanes+lane], want[i/5][i%5]}] = true
			}
		}
	}
}
