package scans

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bdd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A lookUp compares two terms for each value of an index in turn. The masks are then
// constants, and little is left for the diagrams.
type lookUp struct {
	*machine.Machine
	prover  *bdd.Prover
	table   *machine.Array
	slices  map[piece]*term.Term
	entries map[*term.Term]bool
}

type piece struct {
	of         *term.Term
	low, width int
}

func newLookUp(m *machine.Machine, table *machine.Array) lookUp {
	return lookUp{m, newProver(m), table, map[piece]*term.Term{}, map[*term.Term]bool{}}
}

// equal reports whether got is want, a Pick whose index is some bits of the Input or Load x.
func (l lookUp) equal(got, want, x *term.Term) bool {
	got = l.slice(got, 0, got.Width)
	for i, entry := range want.Options {
		if !l.prover.Equal(l.given(want.A, uint64(i), x)(got), entry) {
			return false
		}
	}
	return true
}

// slice is Slice, with the other lanes of bitwise operations left out all the way down.
func (l lookUp) slice(t *term.Term, low, width int) *term.Term {
	key := piece{t, low, width}
	if l.slices[key] != nil {
		return l.slices[key]
	}
	switch t = l.Slice(t, low, width); {
	case t.Op == term.Slice && (t.A.Op == term.And || t.A.Op == term.Or || t.A.Op == term.Xor):
		t = l.Apply(t.A.Op, l.slice(t.A.A, int(t.K), width), l.slice(t.A.B, int(t.K), width))
	case t.Op == term.Slice && t.A.Op == term.Load:
		t = l.Slice(l.Slice(t.A, int(t.K)&^7, (int(t.K)%8+width+7)&^7), int(t.K)%8, width)
	case t.Op == term.Pick:
		t = l.Pick(l.slice(t.A, 0, t.A.Width), t.Options)
	default:
		t = l.Remake(t, func(u *term.Term) *term.Term { return l.slice(u, 0, u.Width) })
	}
	l.slices[key] = t
	return t
}

// given returns a function that simplifies terms, in the case that some bits of x have a value.
func (l lookUp) given(index *term.Term, value uint64, x *term.Term) (simple func(*term.Term) *term.Term) {
	// start returns where a part of x starts in it, and -1 for any other term.
	start := func(t *term.Term) (low int) {
		if t.Op == term.Slice {
			low, t = int(t.K), t.A
		}
		if t == x {
			return low
		} else if t.Op == term.Load && t.Func == x.Func && t.A.Op == term.Const && t.A.K-x.A.K < uint64(x.Width/8) {
			return low + 8*int(t.A.K-x.A.K)
		}
		return -1
	}
	low, done := start(index), map[*term.Term]*term.Term{}
	fixed := l.Const(index.Width, value)
	if low > 0 {
		fixed = l.Concat(l.Slice(x, 0, low), fixed)
	}
	if fixed.Width < x.Width {
		fixed = l.Concat(fixed, l.Slice(x, fixed.Width, x.Width-fixed.Width))
	}
	simple = func(t *term.Term) (u *term.Term) {
		if u = done[t]; u != nil {
			return u
		} else if !t.Data {
			return t
		}
		switch at := start(t); {
		case at >= 0 && at+t.Width <= x.Width:
			u = l.Slice(fixed, at, t.Width)
		case t.Op == term.And && simple(l.mask(t)).Is(0):
			u = l.Const(t.Width, 0)
		case t.Op == term.And:
			u = l.and(simple(t.A), simple(t.B))
		case t.Op == term.Select && simple(t.A).Op == term.Const:
			u = simple([]*term.Term{t.C, t.B}[simple(t.A).K])
		case t.Op == term.Pick && simple(t.A).Op == term.Const:
			u = simple(t.Options[simple(t.A).K])
		default:
			u = l.Remake(t, simple)
		}
		done[t] = u
		return u
	}
	return simple
}

// mask returns the operand that is likelier to be one.
func (l lookUp) mask(t *term.Term) *term.Term {
	if l.fromTable(t.A) {
		return t.B
	}
	return t.A
}

// fromTable guesses whether t depends on the table.
func (l lookUp) fromTable(t *term.Term) bool {
	if t == nil {
		return false
	}
	is, ok := l.entries[t]
	if !ok {
		is = t.Op == term.Pick || t.Func == &l.table.Func || l.fromTable(t.A) || l.fromTable(t.B) || l.fromTable(t.C)
		l.entries[t] = is
	}
	return is
}

// and applies a constant mask to each part of a Concat.
func (l lookUp) and(t, mask *term.Term) *term.Term {
	if t.Op == term.Const {
		t, mask = mask, t
	}
	if t.Op != term.Concat || mask.Op != term.Const {
		return l.Apply(term.And, t, mask)
	}
	return l.Concat(l.and(t.A, l.Slice(mask, 0, t.A.Width)), l.and(t.B, l.Slice(mask, t.A.Width, t.B.Width)))
}
