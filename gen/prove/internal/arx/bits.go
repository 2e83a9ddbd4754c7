package arx

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// An atom is a number from 1 up, for an unknown of at most 64 bits.
type atom uint32

const maxAtoms = 1 << 25

// A variable is an atom, rotated: atom<<7 | wide | r. Its bit i is the atom's bit i + r,
// modulo 64 if it is wide and otherwise modulo 32. So a bit of an atom has one name in each place.
type variable uint32

const wide = 1 << 6

func (v variable) atom() atom { return atom(v >> 7) }

// A monomial is the AND of its variables, which descend. Zeros fill it.
type monomial [4]variable

func (m *monomial) compare(o *monomial) int {
	for i := range m {
		if m[i] != o[i] {
			return int(m[i]) - int(o[i])
		}
	}
	return 0
}

func descending(a, b variable) int { return int(b) - int(a) }

// A part is a monomial in the places that a mask has, and zero in the others.
type part struct {
	monomial
	mask uint64
}

// A word is the XOR of its parts, whose monomials ascend and whose masks are not zero.
type word struct {
	width  int
	parts  []part
	origin *term.Term // the first that had it

	interned *word // the one word that stands for all with these parts, once it is known
	id       int   // of that one
	sum      *sum  // likewise: what it adds to a sum, once that is known
}

func ones(width int) uint64 { return 1<<width - 1 }

func constant(width int, k uint64) *word {
	if k == 0 {
		return &word{width: width}
	}
	return &word{width: width, parts: []part{{mask: k}}}
}

func (a atom) word(width int) *word {
	v := variable(a << 7)
	if width > 32 {
		v |= wide
	}
	return &word{width: width, parts: []part{{monomial{v}, ones(width)}}}
}

// support has the bits that may be set.
func (w *word) support() (mask uint64) {
	for i := range w.parts {
		mask |= w.parts[i].mask
	}
	return mask
}

func (w *word) equal(o *word) bool { return w.width == o.width && slices.Equal(w.parts, o.parts) }

// moved shifts w left, or right if the count is negative, into a word of that width.
func (w *word) moved(count, width int) *word {
	if count == 0 && w.support() <= ones(width) {
		return &word{width: width, parts: w.parts}
	}
	shift := func(mask uint64) uint64 { return mask << max(count, 0) >> max(-count, 0) & ones(width) }
	size := 0
	for i := range w.parts {
		if shift(w.parts[i].mask) != 0 {
			size++
		}
	}
	parts := make([]part, 0, size)
	for _, p := range w.parts {
		if p.mask = shift(p.mask); p.mask == 0 {
			continue
		}
		for i := 0; i < len(p.monomial) && p.monomial[i] != 0; i++ {
			v := p.monomial[i]
			period := 31 | v&wide>>1
			p.monomial[i] = v&^period | (v-variable(count))&period
		}
		if p.monomial[1] != 0 {
			slices.SortFunc(p.monomial[:], descending)
		}
		parts = append(parts, p)
		for i := len(parts) - 1; i > 0 && parts[i-1].compare(&parts[i].monomial) > 0; i-- {
			parts[i-1], parts[i] = parts[i], parts[i-1]
		}
	}
	return &word{width: width, parts: parts}
}

func xor(x, y *word) *word {
	p, q := x.parts, y.parts
	if len(p) == 0 {
		return y
	} else if len(q) == 0 {
		return x
	}
	parts := make([]part, 0, len(p)+len(q))
	for len(p) > 0 && len(q) > 0 {
		switch order := p[0].compare(&q[0].monomial); {
		case order < 0:
			parts, p = append(parts, p[0]), p[1:]
		case order > 0:
			parts, q = append(parts, q[0]), q[1:]
		default:
			if mask := p[0].mask ^ q[0].mask; mask != 0 {
				parts = append(parts, part{p[0].monomial, mask})
			}
			p, q = p[1:], q[1:]
		}
	}
	return &word{width: x.width, parts: append(append(parts, p...), q...)}
}

// and returns nil if the product is too large.
func and(x, y *word) *word {
	const maxParts = 1 << 10
	if x.support()&y.support() == 0 {
		return constant(x.width, 0)
	}
	var all []part
	for _, p := range x.parts {
		for _, q := range y.parts {
			if p.mask&q.mask == 0 {
				continue
			}
			m, ok := p.times(q.monomial)
			if !ok || len(all) == maxParts {
				return nil
			}
			all = append(all, part{m, p.mask & q.mask})
		}
	}
	slices.SortFunc(all, func(p, q part) int { return p.compare(&q.monomial) })
	parts := all[:0]
	for _, p := range all {
		if last := len(parts) - 1; last >= 0 && parts[last].monomial == p.monomial {
			parts[last].mask ^= p.mask
		} else {
			parts = append(parts, p)
		}
	}
	return &word{width: x.width, parts: slices.DeleteFunc(parts, func(p part) bool { return p.mask == 0 })}
}

// times reports whether the product has few enough variables.
func (m monomial) times(o monomial) (monomial, bool) {
	for _, v := range o {
		if v == 0 || slices.Contains(m[:], v) {
			continue
		} else if m[len(m)-1] != 0 {
			return m, false
		}
		m[len(m)-1] = v
		slices.SortFunc(m[:], descending)
	}
	return m, true
}

// mix is a step of a hash, which only chooses the bucket to search.
func mix(hash, x uint64) uint64 { return (hash ^ hash>>29 ^ x) * 0x9e3779b97f4a7c15 }

func (n *Normalizer) intern(w *word) *word {
	if w.interned != nil {
		return w.interned
	}
	hash := uint64(w.width)
	for i := range w.parts {
		p := &w.parts[i]
		hash = mix(mix(hash, uint64(p.monomial[0])<<32|uint64(p.monomial[1])), p.mask)
	}
	if i := slices.IndexFunc(n.words[hash], w.equal); i >= 0 {
		w.interned = n.words[hash][i]
		w.parts = w.interned.parts
	} else {
		n.count++
		w.interned, w.id, n.words[hash] = w, n.count, append(n.words[hash], w)
	}
	return w.interned
}
