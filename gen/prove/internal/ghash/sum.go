package ghash

import (
	"cmp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// An element is a constant of POLYVAL's field. The element y is x^64.
type element = term.Wide

var (
	one, y, ySquared = element{1}, element{0, 1}, spec.TimesX(element{0, 1 << 63})
	overY            = spec.Dot.Apply(y, one, element{})
	overYSquared     = spec.Dot.Apply(one, one, element{})
)

func plus(a, b element) element { return element{a[0] ^ b[0], a[1] ^ b[1]} }

// A monomial is the value in the field of a term of 64 or 128 bits, or 1 if that is nil, times
// K^power, where K is H/y², and times the high word of an entry of the table, unless that is 0.
type monomial struct {
	*term.Term
	power, entry int32
}

type summand struct {
	monomial
	times element
}

// A sum is a linear combination of monomials. It rewrites each term into its operands, the
// latest first, so that what cancels does so early. Every rule is an identity in the field.
type sum struct {
	m       *machine.Machine
	h       *term.Term
	entries map[*term.Term]entryWord
	highest int32 // the highest entry whose value the sum relies on

	pending  []summand // in order
	leaves   map[monomial]element
	words    *words
	products map[[2]element]element
}

// An entryWord is the low half of entry n of the table, or its high half, or the XOR of both.
// The entry is y²·K^n.
type entryWord struct {
	n         int32
	low, high bool
}

func newSum(m *machine.Machine, h *term.Term) *sum {
	return &sum{
		m: m, h: h, entries: map[*term.Term]entryWord{},
		leaves: map[monomial]element{}, words: newWords(m), products: map[[2]element]element{},
	}
}

// learn takes it as known that two words are entry n.
func (s *sum) learn(n int, low, high *term.Term) {
	s.entries[low], s.entries[high] = entryWord{n: int32(n), low: true}, entryWord{n: int32(n), high: true}
}

func (s *sum) multiply(a, b element) element {
	product, ok := s.products[[2]element{a, b}]
	if !ok {
		for i, shifted := 0, a; i < 128; i, shifted = i+1, spec.TimesX(shifted) {
			if b[i/64]>>(i%64)&1 == 1 {
				product = plus(product, shifted)
			}
		}
		s.products[[2]element{a, b}] = product
	}
	return product
}

// reset makes the sum zero.
func (s *sum) reset() {
	s.pending, s.highest = s.pending[:0], 0
	clear(s.leaves)
}

// add adds t·K^power·times.
func (s *sum) add(t *term.Term, power int, times element) {
	s.push(summand{monomial{t, int32(power), 0}, times}, t)
}

// push adds x, with t in place of its term.
func (s *sum) push(x summand, t *term.Term) {
	if x.Term = t; t.Is(0) {
		return
	}
	i, found := slices.BinarySearchFunc(s.pending, x.monomial, func(a summand, b monomial) int {
		if a.Term != b.Term {
			return int(a.ID) - int(b.ID)
		}
		return int(cmp.Or(a.power-b.power, a.entry-b.entry))
	})
	if found {
		s.pending[i].times = plus(s.pending[i].times, x.times)
	} else {
		s.pending = slices.Insert(s.pending, i, x)
	}
}

func (s *sum) scaled(x summand, by element) summand {
	x.times = s.multiply(x.times, by)
	return x
}

// keep adds x, with t in place of its term, and does not rewrite it.
func (s *sum) keep(x summand, t *term.Term) {
	x.Term = t
	if times := plus(s.leaves[x.monomial], x.times); times == (element{}) {
		delete(s.leaves, x.monomial)
	} else {
		s.leaves[x.monomial] = times
	}
}

// isZero reports whether the sum is zero for all data, and needs no entry above the limit for
// that. A term is of lower degree than the modulus, so two that are congruent are equal.
func (s *sum) isZero(limit int) bool { return s.degree() < 0 && int(s.highest) <= limit }

// degree returns the highest power of K in the sum, or -1 if all cancels.
func (s *sum) degree() int {
	for len(s.pending) > 0 {
		x := s.pending[len(s.pending)-1]
		if s.pending = s.pending[:len(s.pending)-1]; x.times != (element{}) {
			s.rewrite(x)
		}
	}
	degree := -1
	for x := range s.leaves {
		degree = max(degree, int(x.power))
	}
	return degree
}

func isProduct(t *term.Term) bool { return t.Func == term.Carryless || t.Func == spec.Dot }

func (s *sum) rewrite(x summand) {
	switch m, t := s.m, x.Term; {
	case t.Op == term.Xor:
		s.push(x, t.A)
		s.push(x, t.B)
	case t.Op == term.Slice && isProduct(t.A) && t.K == 64:
		s.keep(x, t)
	case t.Op == term.Slice && isProduct(t.A) && t.K == 0: // low = whole + y·high
		s.push(x, t.A)
		s.keep(s.scaled(x, y), m.Slice(t.A, 64, 64))
	case t.Func == term.Carryless:
		s.carryless(x)
	case t.Func == spec.Dot && t.B == s.h:
		x.power++
		s.push(x, t.A)
	case t.Func == spec.Dot:
		if c, ok := t.B.Value(); ok {
			s.push(s.scaled(s.scaled(x, c), overYSquared), t.A)
		} else {
			s.keep(x, t)
		}
	case t.Width == 128:
		s.push(x, m.Slice(t, 0, 64))
		s.push(s.scaled(x, y), m.Slice(t, 64, 64))
	case t.Op == term.Const:
		s.keep(s.scaled(x, element{t.K}), nil)
	default:
		if a, b := s.words.split(t); a == t && b.Is(0) {
			s.keep(x, t)
		} else {
			s.push(x, a)
			s.push(x, b)
		}
	}
}

// carryless rewrites a product of two words, of which one is a constant or from the table.
func (s *sum) carryless(x summand) {
	a, b := x.A, x.B
	if a.Op == term.Const || b.Op != term.Const && s.entryIn(a) > s.entryIn(b) {
		a, b = b, a
	}
	switch {
	case a.Is(0) || b.Is(0):
	case a.Width != 64 || b.Width != 64:
		s.keep(x, x.Term)
	case b.Op == term.Const:
		s.push(s.scaled(x, element{b.K}), a)
	case x.entry != 0 || s.entryIn(b) == 0:
		s.keep(x, x.Term)
	case s.entries[b].n != 0:
		s.timesEntry(x, a, s.entries[b])
	default:
		s.timesEntry(x, a, s.entries[b.A])
		s.timesEntry(x, a, s.entries[b.B])
	}
}

// entryIn returns the entry of which t is a word or the XOR of two words, or else 0.
func (s *sum) entryIn(t *term.Term) int32 {
	n := s.entries[t].n
	if n == 0 && t.Op == term.Xor {
		if n = s.entries[t.A].n; n != s.entries[t.B].n {
			return 0
		}
	}
	return n
}

// timesEntry adds x, with the product of t and w in place of its term.
func (s *sum) timesEntry(x summand, t *term.Term, w entryWord) {
	s.highest = max(s.highest, w.n)
	high := x
	if high.entry = w.n; w.high {
		s.push(high, t)
	}
	if w.low { // low = y²·K^n + y·high
		x.power += w.n
		s.push(s.scaled(x, ySquared), t)
		s.push(s.scaled(high, y), t)
	}
}
