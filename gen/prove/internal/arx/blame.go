package arx

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// Stray returns the first term on the way to got that has no counterpart on the way to any of
// want, or else got. It is for blame only.
func (n *Normalizer) Stray(got *term.Term, want ...*term.Term) *term.Term {
	if n.names != nil && n.names.lost != nil {
		return n.names.lost
	}
	seen := map[*word]bool{nil: true}
	widths := map[int]bool{} // of want's words: any other is only lanes side by side
	var first *term.Term
	var visit func(w *word, stray bool)
	visit = func(w *word, stray bool) {
		if seen[w] {
			return
		}
		seen[w] = true
		for _, p := range w.parts {
			for _, v := range p.monomial {
				if s := n.atoms[v.atom()]; s != nil {
					visit(s.value, stray)
				}
			}
		}
		if w.sum != nil {
			for _, a := range w.sum.addends {
				visit(a.word, stray)
			}
		}
		if !stray {
			widths[w.width] = true
		} else if widths[w.width] && w.origin != nil && (first == nil || w.origin.ID < first.ID) {
			first = w.origin
		}
	}
	for i, t := range append(want[:len(want):len(want)], got) {
		f := n.Form(t)
		visit(f.low, i == len(want))
		visit(f.high, i == len(want))
	}
	if first == nil {
		return got
	}
	return first
}
