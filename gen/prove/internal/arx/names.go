package arx

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// This file keeps the forms of a function with no sums small, by a fresh name for each step's words.

// names has the words that atoms stand for.
type names struct {
	byAtoms map[uint64][]atom // by a hash that no rotation changes
	meaning map[atom]*word
	lost    *term.Term // the first whose form grew too large
}

// NewNaming returns a Normalizer for words of 64 bits, on which [Normalizer.Name] may be called.
func NewNaming(b *term.Builder) *Normalizer {
	n := New(b)
	n.leafBits, n.names = 64, &names{byAtoms: map[uint64][]atom{}, meaning: map[atom]*word{}}
	return n
}

// Name makes an atom stand for t, of 64 bits. A later term that is a rotation of t, plus a
// constant, is written with that atom.
func (n *Normalizer) Name(t *term.Term) {
	if w := n.word(t); len(w.variableParts()) > 1 {
		a, hash := n.newAtom(nil), w.hashOfAtoms()
		n.names.meaning[a], n.names.byAtoms[hash] = w, append(n.names.byAtoms[hash], a)
		n.forms[t.ID] = a.word(64)
	}
}

// named returns a word that equals w, the form of t, with a name if one fits.
func (n *Normalizer) named(t *term.Term, w *word) *word {
	const maxParts = 64
	if len(w.parts) > maxParts {
		if n.names.lost == nil {
			n.names.lost = t
		}
		return n.bitsOf(leaf{of: t}, 0, t.Width)
	} else if w.width != 64 || len(w.variableParts()) < 2 {
		return w
	}
	for _, a := range n.names.byAtoms[w.hashOfAtoms()] {
		meaning := n.names.meaning[a]
		r := int(w.variableParts()[0].monomial[0]-meaning.variableParts()[0].monomial[0]) & 63
		if rest := xor(w, meaning.rotated(r)); len(rest.variableParts()) == 0 {
			return xor(a.word(64).rotated(r), rest)
		}
	}
	return w
}

// asFactor returns w, with the meaning for its name if it multiplies a word that this shares a variable with.
func (n *Normalizer) asFactor(w, other *word) *word {
	if n.names == nil || w.width != 64 || w.support()&other.support() == 0 {
		return w
	}
	x, y := w.variableParts(), other.variableParts()
	if len(x) != 1 || len(y) != 1 || x[0].monomial[1] != 0 || x[0].mask != ones(64) {
		return w
	}
	a, r := x[0].monomial[0].atom(), int(x[0].monomial[0]&63)
	if meaning := n.names.meaning[a]; meaning != nil {
		for _, p := range meaning.parts {
			if p.monomial[0].atom() == y[0].monomial[0].atom() || p.monomial[1].atom() == y[0].monomial[0].atom() {
				return xor(xor(w, a.word(64).rotated(r)), meaning.rotated(r))
			}
		}
	}
	return w
}

// A Rotation is a word of 64 bits, rotated right.
type Rotation struct {
	Of    Form
	Right int
}

// Rotations writes t as the XOR of a constant and rotations of atoms of 64 bits, or returns none.
func (n *Normalizer) Rotations(t *term.Term) (all []Rotation, k uint64) {
	for _, p := range n.word(t).parts {
		switch v := p.monomial[0]; {
		case v == 0:
			k = p.mask
		case p.monomial[1] != 0 || p.mask != ones(64) || v&wide == 0:
			return nil, 0
		default:
			all = append(all, Rotation{Form{low: n.intern(v.atom().word(64))}, int(v & 63)})
		}
	}
	return all, k
}

// variableParts returns all but the constant.
func (w *word) variableParts() []part {
	if len(w.parts) > 0 && w.parts[0].monomial[0] == 0 {
		return w.parts[1:]
	}
	return w.parts
}

func (w *word) hashOfAtoms() (hash uint64) {
	for _, p := range w.variableParts() {
		hash = mix(hash, uint64(p.monomial[0].atom())<<32|uint64(p.monomial[1].atom()))
	}
	return hash
}

// rotated rotates a word of 64 bits right.
func (w *word) rotated(r int) *word {
	if r == 0 {
		return w
	}
	return xor(w.moved(-r, 64), w.moved(64-r, 64))
}
