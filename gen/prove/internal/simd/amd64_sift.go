package simd

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// sift runs one of the instructions with which a sampler gathers the words that it
// keeps, and reports whether it is one. Their masks and indexes may depend on the data.
func (m *amd64) sift() bool {
	// A word's sign, or its low half.
	part := func(v Bytes, low, width int) (parts []*term.Term) {
		for _, word := range m.Lanes(v, 4) {
			parts = append(parts, m.Slice(word, low, width))
		}
		return parts
	}
	first := func() Bytes {
		m.operands(2)
		_, size := m.vector(0)
		return m.read(0, size)
	}
	switch m.in.Op {
	case "VMOVMSKPS":
		m.setWord(1, m.Concatenate(part(first(), 31, 1)))
	case "VPMOVD2M":
		m.masks[m.maskRegister(1)] = m.ZeroExtend(m.Concatenate(part(first(), 31, 1)), 64)
	case "VPMOVDW":
		m.write(Join(part(first(), 0, 16)...))
	case "VPACKUSDW":
		a, b := m.sources(3)
		var words Bytes
		for i := 0; i < len(a); i += 16 {
			words = slices.Concat(words, a[i:][:16], b[i:][:16])
		}
		if slices.ContainsFunc(part(words, 16, 16), func(high *term.Term) bool { return !high.Is(0) }) {
			m.Refuse("overflow: a word may saturate")
		}
		m.write(Join(part(words, 0, 16)...))
	case "VPMOVZXBD":
		words := m.Lanes(m.load(0, m.size(2)/4), 1)
		for i, b := range words {
			words[i] = m.ZeroExtend(b, 32)
		}
		m.write(Join(words...))
	case "VPERMD":
		indexes, b := m.sources(3)
		words := m.Lanes(b, 4)
		m.write(m.zip(4, indexes, indexes, func(index, _ *term.Term) *term.Term {
			return m.Pick(m.Apply(term.And, index, m.Const(32, uint64(len(words)-1))), words)
		}))
	case "VPCOMPRESSD":
		size := m.size(3)
		words, out := m.Lanes(m.read(0, size), 4), m.Lanes(m.read(2, size), 4)
		counts := m.counts(m.mask(1), len(words))
		for j, old := range out {
			// The word that goes to j comes after all those at which at most j are kept.
			index := m.Const(32, 0)
			for _, count := range counts {
				index = m.Apply(term.Add, index, m.Right(m.Apply(term.Sub, count, m.Const(32, uint64(j+1))), 31))
			}
			out[j] = m.Pick(index, append(slices.Clip(words), old))
		}
		m.write(Join(out...))
	default:
		return false
	}
	return true
}

// counts returns, for each i below n, how many of t's bits up to bit i are set.
func (m *amd64) counts(t *term.Term, n int) (counts []*term.Term) {
	count := m.Const(32, 0)
	for i := range n {
		count = m.Apply(term.Add, count, m.ZeroExtend(m.Slice(t, i, 1), 32))
		counts = append(counts, count)
	}
	return counts
}
