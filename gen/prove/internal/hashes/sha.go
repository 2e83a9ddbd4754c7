package hashes

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/arx"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// compression claims that h goes through f with each whole block of p, as 16 big-endian words.
func compression(f func(b *term.Builder, hash, block []*term.Term) []*term.Term, wordSize int) func(*machine.Machine) {
	return func(m *machine.Machine) {
		blockSize := 16 * wordSize
		c := &chain{m: m, forms: arx.New(&m.Builder), start: initial(m, "h", wordSize), perPass: 2}
		c.step = func(hash []*term.Term, n *term.Term) []*term.Term {
			block := slices.Clone(m.Array("p").Original(times(m, n, blockSize), blockSize))
			for word := range slices.Chunk(block, wordSize) {
				slices.Reverse(word)
			}
			return f(&m.Builder, hash, m.Lanes(block, wordSize))
		}
		c.follow()
		m.AtReturn = func() { c.require("h", final(m, "h"), c.last(m.Count("len(p)"), blockSize)) }
	}
}

// iteration claims n steps of PBKDF2's loop (RFC 8018, section 5.2). Each replaces the digest
// in the first half of block by its HMAC, and adds that to total. The other half is the padding,
// which stays, and inner and outer are the hash values after HMAC's keys.
func iteration(m *machine.Machine) {
	block := initial(m, "block", 4)
	digest, padding := block[:8], block[8:]
	c := &chain{m: m, forms: arx.New(&m.Builder), start: slices.Concat(digest, initial(m, "total", 4))}
	c.step = func(state []*term.Term, _ *term.Term) []*term.Term {
		digest, total := state[:8], slices.Clone(state[8:])
		for _, keyed := range []string{"inner", "outer"} {
			digest = spec.SHA256(&m.Builder, initial(m, keyed, 4), slices.Concat(digest, padding))
		}
		for i := range total {
			total[i] = m.Apply(term.Xor, total[i], digest[i])
		}
		return slices.Concat(digest, total)
	}
	c.follow()
	m.AtReturn = func() {
		state := c.last(m.Count("n"), 1)
		c.require("block", final(m, "block"), slices.Concat(state[:8], padding))
		c.require("total", final(m, "total"), state[8:])
	}
}
