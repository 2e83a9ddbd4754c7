package arx

import "slices"

// A sum is k plus its addends, modulo 2^width. Their words are interned, and ascend by id.
type sum struct {
	width   int
	k       uint64
	addends []addend
	value   *word // of an interned sum
}

type addend struct {
	word  *word
	times uint64 // not zero
}

// plus returns s + times·o.
func (s *sum) plus(o *sum, times uint64) *sum {
	p, all := s.addends, make([]addend, 0, len(s.addends)+len(o.addends))
	for _, a := range o.addends {
		for len(p) > 0 && p[0].word.id < a.word.id {
			all, p = append(all, p[0]), p[1:]
		}
		if a.times *= times; len(p) > 0 && p[0].word == a.word {
			a.times, p = a.times+p[0].times, p[1:]
		}
		if a.times &= ones(s.width); a.times != 0 {
			all = append(all, a)
		}
	}
	return &sum{width: s.width, k: (s.k + times*o.k) & ones(s.width), addends: append(all, p...)}
}

// value returns the word that s is.
func (n *Normalizer) value(s *sum) *word {
	if len(s.addends) == 0 {
		return constant(s.width, s.k)
	} else if len(s.addends) == 1 && s.addends[0].times == 1 && s.k == 0 {
		return s.addends[0].word
	}
	hash := s.k
	for _, a := range s.addends {
		hash = mix(mix(hash, uint64(a.word.id)), a.times)
	}
	for _, o := range n.sums[hash] {
		if o.k == s.k && slices.Equal(o.addends, s.addends) {
			return o.value
		}
	}
	w := n.newAtom(s).word(s.width)
	if s.width == 64 && n.isCounter(s) {
		// Its low half is the sum of its addends' low halves.
		low := &sum{width: 32, k: s.k & ones(32)}
		for _, a := range s.addends {
			low = low.plus(n.asSum(a.word.moved(0, 32)), a.times)
		}
		w = xor(n.value(low).moved(0, 64), w.moved(-32, 32).moved(32, 64))
	}
	s.value, n.sums[hash] = n.intern(w), append(n.sums[hash], s)
	s.value.sum = s
	return s.value
}

// isCounter reports whether s has few addends, which are made of leaves alone.
func (n *Normalizer) isCounter(s *sum) bool {
	return len(s.addends) <= 4 && !slices.ContainsFunc(s.addends, func(a addend) bool {
		return slices.ContainsFunc(a.word.parts, func(p part) bool { return p.monomial[1] != 0 || n.atoms[p.monomial[0].atom()] != nil })
	})
}

// asSum returns a sum that equals w.
func (n *Normalizer) asSum(w *word) *sum {
	if w = n.intern(w); w.sum != nil {
		return w.sum
	}
	switch {
	case len(w.parts) == 0 || len(w.parts) == 1 && w.parts[0].monomial[0] == 0:
		w.sum = &sum{width: w.width, k: w.support()}
	case len(w.parts) > 1 && slices.ContainsFunc(w.parts, func(p part) bool { return p.monomial[1] != 0 }):
		w.sum = n.expand(w)
	}
	if w.sum == nil {
		w.sum = &sum{width: w.width, addends: []addend{{w, 1}}}
	}
	return w.sum
}

// expand writes a function of a few variables as a sum of their products, by x ^ y = x + y - 2xy.
// So a choice or a majority may be added whole, or in halves that share no bit.
// It returns nil if there are too many variables.
func (n *Normalizer) expand(w *word) *sum {
	s := &sum{width: w.width}
	for left := w.support(); left != 0; {
		// Take all the places that have the same polynomial as the lowest.
		places, lowest, all := left, left&-left, monomial{}
		var polynomial []multiple
		for _, p := range w.parts {
			if p.mask&lowest == 0 {
				places &^= p.mask
				continue
			}
			var ok bool
			if all, ok = all.times(p.monomial); !ok {
				return nil
			}
			places, polynomial = places&p.mask, withXor(polynomial, p.monomial)
		}
		for _, a := range polynomial {
			s = s.plus(n.asSum(&word{width: w.width, parts: []part{{a.monomial, places}}, origin: w.origin}), a.times)
		}
		left &^= places
	}
	return s
}

// A multiple is a product of bits, times a number.
type multiple struct {
	monomial
	times uint64
}

// withXor returns p + m - 2pm. Together they must have few enough variables for one monomial.
func withXor(p []multiple, m monomial) (result []multiple) {
	add := func(m monomial, times uint64) {
		if i := slices.IndexFunc(result, func(a multiple) bool { return a.monomial == m }); i >= 0 {
			result[i].times += times
		} else {
			result = append(result, multiple{m, times})
		}
	}
	add(m, 1)
	for _, a := range p {
		product, _ := a.monomial.times(m)
		add(a.monomial, a.times)
		add(product, -(2 * a.times))
	}
	return result
}
