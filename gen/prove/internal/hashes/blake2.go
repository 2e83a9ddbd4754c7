package hashes

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/arx"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// blake2 claims that s, a hash and a counter, is compressed with each block of p.
// Each block counts for step bytes, and has the flag last.
func blake2(m *machine.Machine) {
	step, last := m.Argument("step"), m.Argument("last")
	wordSize := step.Width / 8
	blockSize := 16 * wordSize
	c := &chain{m: m, forms: arx.New(&m.Builder), start: initial(m, "s", wordSize)}
	c.step = func(state []*term.Term, n *term.Term) []*term.Term {
		block := m.Lanes(m.Array("p").Original(times(m, n, blockSize), blockSize), wordSize)
		next := spec.BLAKE2(&m.Builder, [10]*term.Term(state), [16]*term.Term(block), step, last)
		return next[:]
	}
	c.follow()
	m.AtReturn = func() { c.require("s", final(m, "s"), c.last(m.Count("len(p)"), blockSize)) }
}
