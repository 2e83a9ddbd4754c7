// Package blake2 proves the kernels of BLAKE2s and BLAKE2b.
package blake2

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/arx"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims says that the state s, hash and counter, is compressed with each block of p in turn.
var Claims = []machine.Claim{{Functions: `internal/hashes/blake2\.blake2[sb]\w+`, Family: "blake2", Prove: func(k *machine.Kernel) error {
	return k.Prove(claim)
}}}

// A chain names the state after each number of blocks.
type chain struct {
	*machine.Machine
	forms *arx.Normalizer
	size  int            // of a word
	names [10]*term.Func // of the number of blocks
	done  machine.Place  // how many blocks the named state has had
}

func claim(m *machine.Machine) {
	c := &chain{Machine: m, forms: arx.New(&m.Builder), size: m.Argument("step").Width / 8, done: m.Ghost(m.Number(0))}
	for i := range c.names {
		c.names[i] = &term.Func{Name: fmt.Sprint("state", i), Width: 8 * c.size}
	}
	first := c.after(m.Number(0))
	m.Array("s").Initial = machine.Join(first[:]...)
	m.AtLoop, m.AtReturn = c.atLoop, c.atReturn
}

func (c *chain) after(blocks *term.Term) (state [10]*term.Term) {
	for i, name := range c.names {
		state[i] = c.Call(name, blocks)
	}
	return state
}

// next is the definition of after(blocks + 1).
func (c *chain) next(blocks *term.Term) [10]*term.Term {
	block := c.Array("p").Original(c.Apply(term.Mul, blocks, c.Number(int64(16*c.size))), 16*c.size)
	return spec.BLAKE2(&c.Builder, c.after(blocks), [16]*term.Term(c.Lanes(block, c.size)), c.Argument("step"), c.Argument("last"))
}

// atLoop names the words of the next state, wherever they are.
func (c *chain) atLoop(string) {
	done := c.Get(c.done)
	names, named := map[arx.Form]*term.Term{}, c.after(c.Plus(done, 1))
	for i, word := range c.next(done) {
		names[c.forms.Form(word)] = named[i]
	}
	for _, places := range c.Storage() {
		for p := places.First; p < places.End; p++ {
			lanes := c.Lanes(machine.Join(c.Peek(p)), c.size)
			for i, lane := range lanes {
				if name := names[c.forms.Form(lane)]; name != nil {
					lanes[i] = name
					c.Replace(p, c.Concatenate(lanes))
					c.Replace(c.done, c.Plus(done, 1))
				}
			}
		}
	}
}

func (c *chain) atReturn() {
	blocks := c.Form(c.Right(c.Count("len(p)"), map[int]uint64{4: 6, 8: 7}[c.size]))
	want := c.next(c.Plus(blocks, -1)) // the contract has a block at least
	for i, got := range c.Lanes(c.Array("s").Contents(0, len(want)*c.size), c.size) {
		if !c.forms.Equal(got, want[i]) {
			c.Blame(c.forms.Stray(got, want[:]...), "value: word %d of s is wrong", i)
		}
	}
}
