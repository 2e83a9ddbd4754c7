package scans

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bdd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A column has the questions about one word of an entry. They name neither the word nor the size
// of an entry, so one builder serves all sizes, and each question is answered once.
type column struct {
	term.Builder
	prover        *bdd.Prover
	digit, chosen *term.Term   // chosen is the word of entry digit-1
	others        []*term.Term // stand for words of which nothing is known
	zeroUntil     bool         // whether a register is zero until the chosen entry comes
}

// after returns what a register holds after some entries, and a bit that says whether that is known.
func (c *column) after(entries *term.Term, zeroUntil bool) (value, known *term.Term) {
	value, past := spec.Scan(&c.Builder, c.chosen, c.ZeroExtend(c.digit, 64), entries)
	if known = c.Less(entries, c.Const(64, 1<<31)); !zeroUntil {
		known = c.Apply(term.And, known, past)
	}
	return value, known
}

// A scan is the proof for one size of entry.
type scan struct {
	*machine.Machine
	c     *column
	digit *term.Term
	size  int64 // of an entry, in bytes
	// kept has a function for each loop. Of a number of entries, an offset in an entry, and a
	// number that tells registers apart, it is any word that agrees with column.after.
	kept map[string]*term.Func
}

// selectEntry claims that out is entry digit-1, or zeros for the digit 0, if the
// table has fewer than 2^31 entries and the digit is at most their number.
func selectEntry(k *machine.Kernel) error {
	c := &column{zeroUntil: !strings.HasSuffix(k.Name, "AVX512")}
	c.digit, c.chosen = c.Input(31, 0), c.Input(64, 0)
	c.prover = bdd.New(&c.Builder, func(t *term.Term, bit int) int {
		if t == c.digit {
			return bit
		}
		return 64 // above the counts, so that all bits of a word share their comparisons
	})
	return k.Prove(func(m *machine.Machine) {
		out := m.Array("out")
		s := scan{m, c, m.Junk(31), out.Size().Signed(), map[string]*term.Func{}}
		m.SetArgument("digit", m.ZeroExtend(s.digit, 64))
		m.Peel, m.AtLoop, out.Stored, m.AtReturn = 1, s.atLoop, s.stored, out.RequireFull
	})
}

// divide takes a number of bytes apart, into whole entries and a rest.
func (s scan) divide(bytes *term.Term) (entries, rest *term.Term) {
	var whole []term.Multiple
	for _, x := range bytes.Multiples() {
		if x.Times%s.size == 0 {
			whole = append(whole, term.Multiple{Of: x.Of, Times: x.Times / s.size})
		}
	}
	less := func(entries *term.Term) *term.Term {
		return s.Apply(term.Sub, bytes, s.Apply(term.Mul, entries, s.Number(s.size)))
	}
	least, _ := s.Bounds(less(s.Linear(0, whole...)))
	entries = s.Linear(least/s.size, whole...)
	return entries, less(entries)
}

func (s scan) stored(offset *term.Term, v machine.Bytes) {
	entries, rest := s.divide(s.Array("table").Size())
	if least, most := s.Bounds(rest); least < 0 || most >= s.size {
		s.Refuse("value: out is written before the table's end is found")
	}
	s.Require(len(v)%8 == 0)
	for i, got := range s.Lanes(v, 8) {
		want := int64(s.Known(offset)) + 8*int64(i)
		if at, ok := s.holds(got, entries, false); !ok || at != want {
			s.Blame(got, "value: out[%d] is not that word of the digit's entry", want/8)
		}
	}
}

// atLoop names each word of a vector that holds what it should after the entries so far.
func (s scan) atLoop(label string) {
	pointers := map[string][2]string{"amd64": {"AX", "SI"}, "arm64": {"R5", "R1"}}[s.Kernel.Arch.Name]
	next, first := s.Peek(s.RegisterPlace(pointers[0])), s.Peek(s.RegisterPlace(pointers[1]))
	if !next.IsLinear() || !first.IsLinear() {
		return
	} else if s.kept[label] == nil {
		s.kept[label] = &term.Func{Name: "kept", Width: 64}
	}
	entries, _ := s.divide(s.Apply(term.Sub, next, first))
	for p := s.VectorPlace(0); p < s.VectorPlace(32); p++ {
		if at, ok := s.holds(s.Peek(p), entries, s.c.zeroUntil); ok {
			s.Replace(p, s.Call(s.kept[label], entries, s.Number(at), s.Plus(first, int64(p)<<32)))
		}
	}
}

// holds reports whether t agrees with column.after, for the word at some offset in an entry.
func (s scan) holds(t, entries *term.Term, zeroUntil bool) (at int64, ok bool) {
	if !t.Data || t.Op == term.Input {
		return 0, false
	}
	c, table, others, done := s.c, &s.Array("table").Func, 0, map[*term.Term]*term.Term{}
	at, ok = -1, true
	// other returns a new unknown for a word at an offset, which must be the same for all.
	other := func(offset *term.Term) *term.Term {
		ok = ok && offset.Op == term.Const && (at < 0 || at == offset.Signed())
		if at, others = offset.Signed(), others+1; others > len(c.others) {
			c.others = append(c.others, c.Input(64, 0))
		}
		return c.others[others-1]
	}
	var restate func(t *term.Term) *term.Term
	restate = func(t *term.Term) (u *term.Term) {
		switch u = done[t]; {
		case u != nil:
		case t.IsLinear():
			u = c.Slice(c.Linear(t.Signed(), t.Multiples()...), 0, t.Width)
		case t == s.digit:
			u = c.digit
		case t.Op == term.Load && t.Func == table && t.Width == 64:
			entry, offset := s.divide(t.A)
			u = c.Select(c.IsZero(c.Apply(term.Sub, c.ZeroExtend(c.digit, 64), c.Plus(restate(entry), 1))), c.chosen, other(offset))
		case t.Op == term.Call && t.Func.Name == "kept":
			value, known := c.after(restate(t.A), c.zeroUntil)
			u = c.Select(known, value, other(t.B))
		case t.Op == term.Load || t.Op == term.Input:
			u, ok = c.Const(t.Width, 0), false
		default:
			u = c.Remake(t, restate)
		}
		done[t] = u
		return u
	}
	got := restate(t)
	value, known := c.after(restate(entries), zeroUntil)
	return at, ok && at >= 0 && c.prover.Equal(c.Select(known, got, value), value)
}
