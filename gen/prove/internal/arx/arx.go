// Package arx is a normal form for words that are made of sums, rotations and bitwise operations.
//
// Each bit of a word is a polynomial over GF(2) in the bits of atoms. That equates the ways to
// write a rotation, a choice or a majority, in lanes of any size. An atom is an input, or a sum:
// a constant plus multiples of words, in which order and grouping play no part.
//
// Terms that have the same form are equal for all values of their inputs and counts.
package arx

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// A Normalizer remembers the forms of one Builder's terms.
type Normalizer struct {
	// Meaning, if it is set, may give a term that equals a Call. Otherwise a Call is an atom.
	Meaning func(call *term.Term) *term.Term

	b      *term.Builder
	forms  []*word // by the ID of a term
	words  map[uint64][]*word
	sums   map[uint64][]*sum
	leaves map[leaf]atom
	atoms  []*sum // by atom, and nil for a leaf
	count  int    // of interned words

	leafBits int
	names    *names // or nil
}

// A leaf names 32 or 64 bits of something that is neither a sum nor bitwise.
type leaf struct {
	op       term.Op
	f        *term.Func
	of       *term.Term
	width    int
	operands [3]Form
	index    int
}

// A Form is comparable. Two terms that have the same one are equal.
type Form struct{ low, high *word }

// New returns a Normalizer for the terms of b, which must not be Opaque.
func New(b *term.Builder) *Normalizer {
	return &Normalizer{b: b, leafBits: 32, words: map[uint64][]*word{}, sums: map[uint64][]*sum{}, leaves: map[leaf]atom{}, atoms: []*sum{nil}}
}

// Equal reports whether two terms have the same form.
func (n *Normalizer) Equal(a, b *term.Term) bool { return a == b || n.Form(a) == n.Form(b) }

// Form returns the normal form of t.
func (n *Normalizer) Form(t *term.Term) Form {
	if t.Width <= 64 {
		return Form{low: n.intern(n.word(t))}
	}
	return Form{n.Form(n.b.Slice(t, 0, 64)).low, n.Form(n.b.Slice(t, 64, t.Width-64)).low}
}

// word returns the form of a term of at most 64 bits.
func (n *Normalizer) word(t *term.Term) *word {
	if int(t.ID) < len(n.forms) && n.forms[t.ID] != nil {
		return n.forms[t.ID]
	}
	w := n.derive(t)
	if n.names != nil {
		w = n.named(t, w)
	}
	if w.origin == nil {
		w.origin = t
	}
	if missing := int(t.ID) + 1 - len(n.forms); missing > 0 {
		n.forms = append(n.forms, make([]*word, missing)...)
	}
	n.forms[t.ID] = w
	return w
}

func (n *Normalizer) derive(t *term.Term) *word {
	switch t.Op {
	case term.Const:
		return constant(t.Width, t.K)
	case term.Slice:
		if t.A.Width > 64 {
			return n.opaque(t.A, int(t.K), t.Width)
		}
		return n.word(t.A).moved(-int(t.K), t.Width)
	case term.Concat:
		return xor(n.word(t.A).moved(0, t.Width), n.word(t.B).moved(t.A.Width, t.Width))
	case term.Xor:
		return xor(n.word(t.A), n.word(t.B))
	case term.And, term.Or:
		x, y := n.word(t.A), n.word(t.B)
		x, y = n.asFactor(x, y), n.asFactor(y, x)
		if both := and(x, y); both != nil && t.Op == term.And {
			return both
		} else if both != nil {
			return xor(xor(x, y), both)
		}
	case term.Linear:
		s := &sum{width: t.Width, k: t.K}
		for _, m := range t.Multiples() {
			s = s.plus(n.asSum(n.bitsOf(leaf{of: n.b.Variable(m.Of)}, 0, t.Width)), uint64(m.Times))
		}
		return n.value(s)
	case term.Add:
		x, y := n.word(t.A), n.word(t.B)
		if x.support()&y.support() == 0 {
			return xor(x, y)
		} else if x.equal(y) {
			return x.moved(1, t.Width)
		}
		return n.value(n.asSum(x).plus(n.asSum(y), 1))
	case term.Sub:
		return n.value(n.asSum(n.word(t.A)).plus(n.asSum(n.word(t.B)), ones(64)))
	case term.Mul:
		if t.B.Op == term.Const {
			return n.value((&sum{width: t.Width}).plus(n.asSum(n.word(t.A)), t.B.K))
		}
	case term.AddCarry:
		if c := t.C; t.Width == 32 && c.Op == term.Carry && c.A.Width == 32 && c.C.Is(0) { // the high half of a counter
			return n.word(n.b.Apply(term.Add, n.b.Concat(c.A, t.A), n.b.Concat(c.B, t.B))).moved(-32, 32)
		}
		return n.word(n.b.Apply(term.Add, n.b.Apply(term.Add, t.A, t.B), n.b.ZeroExtend(t.C, t.Width)))
	}
	return n.opaque(t, 0, t.Width)
}

// opaque returns some bits of a term that is known only to be a function of its operands.
func (n *Normalizer) opaque(t *term.Term, low, width int) *word {
	switch {
	case t.Op == term.Input || t.Op == term.Pick:
		return n.bitsOf(leaf{of: t}, low, width)
	case t.Op == term.Load && t.A.IsLinear():
		// All loads whose offsets differ by a constant share their leaves.
		return n.bitsOf(leaf{op: t.Op, f: t.Func, of: n.b.Plus(t.A, -t.A.Signed())}, 8*int(t.A.Signed())+low, width)
	case t.Op == term.Call && n.Meaning != nil:
		if meaning := n.Meaning(t); meaning != nil {
			return n.word(n.b.Slice(meaning, low, width))
		}
	}
	l := leaf{op: t.Op, f: t.Func, width: t.Width}
	for i, operand := range [...]*term.Term{t.A, t.B, t.C} {
		if operand != nil {
			l.operands[i] = n.Form(operand)
		}
	}
	return n.bitsOf(l, low, width)
}

// bitsOf returns some bits of the thing whose leaves are l with each index.
func (n *Normalizer) bitsOf(l leaf, low, width int) *word {
	w, size := constant(width, 0), n.leafBits
	for l.index = (low &^ (size - 1)) / size; size*l.index < low+width; l.index++ {
		if n.leaves[l] == 0 {
			n.leaves[l] = n.newAtom(nil)
		}
		w = xor(w, n.leaves[l].word(size).moved(size*l.index-low, width))
	}
	return w
}

func (n *Normalizer) newAtom(s *sum) atom {
	if len(n.atoms) == maxAtoms {
		panic("arx: too many atoms")
	}
	n.atoms = append(n.atoms, s)
	return atom(len(n.atoms) - 1)
}
