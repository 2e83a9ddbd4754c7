package scans

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// hcPick claims that a, b and c are the entries at i, j and k, modulo 1024.
func hcPick(m *machine.Machine) {
	table := m.Array("table")
	l := newLookUp(m, table)
	m.AtReturn = func() {
		for _, names := range [][2]string{{"a", "i"}, {"b", "j"}, {"c", "k"}} {
			got, index := m.Result(names[0]), m.Slice(m.Argument(names[1]), 0, 10)
			if !l.equal(got, m.Pick(index, original(m, table, 4)), m.Argument(names[1])) {
				m.Blame(got, "value: %s is not table[%s]", names[0], names[1])
			}
		}
	}
}

// hcSum claims that h replaces each of the first n words, and that those from the next multiple of 16 stay.
func hcSum(m *machine.Machine) {
	table, words := m.Array("table"), m.Array("words")
	l, proved := newLookUp(m, table), map[int]*term.Term{}
	// Each addend has an index of its own.
	var equal func(got, want, x *term.Term) bool
	equal = func(got, want, x *term.Term) bool {
		if want.Op == term.Add {
			return got.Op == term.Add && (equal(got.B, want.B, x) && equal(got.A, want.A, x) || equal(got.A, want.B, x) && equal(got.B, want.A, x))
		}
		return l.equal(got, want, x)
	}
	twoOn := shift{&words.Func, 8, map[[2]*term.Term]bool{}}
	m.AtReturn = func() {
		least, most := m.Bounds(m.Count("n"))
		before := original(m, words, 4)
		for i, got := range m.Lanes(words.Contents(0, 4*len(before)), 4) {
			if int64(i) >= (least+15)&^15 && got != before[i] {
				m.Blame(got, "value: words[%d] is changed", i)
			} else if int64(i) >= most || proved[i] == got {
				continue
			}
			// What holds of one word, for all contents, holds of another if every read moves with it.
			if !twoOn.maps(proved[i-2], got) && !equal(got, spec.HC(&m.Builder, original(m, table, 4), before[i]), before[i]) {
				m.Blame(got, "value: words[%d] is not h of what it was", i)
			}
			proved[i] = got
		}
	}
}

// A shift moves each read of an array on by some bytes.
type shift struct {
	array *term.Func
	by    uint64
	done  map[[2]*term.Term]bool
}

// maps reports whether the shift makes b of a.
func (s shift) maps(a, b *term.Term) bool {
	switch {
	case a == nil || b == nil || !a.Data || a.Op == term.Input || a.Op == term.Load && a.Func != s.array:
		return a == b
	case a.Op != b.Op || a.Width != b.Width || a.K != b.K || a.Func != b.Func:
		return false
	case a.Op == term.Load:
		return a.A.Op == term.Const && b.A.Is(a.A.K+s.by)
	}
	same, ok := s.done[[2]*term.Term{a, b}]
	if !ok {
		same = s.maps(a.A, b.A) && s.maps(a.B, b.B) && s.maps(a.C, b.C) && slices.EqualFunc(a.Options, b.Options, s.maps)
		s.done[[2]*term.Term{a, b}] = same
	}
	return same
}
