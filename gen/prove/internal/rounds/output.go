package rounds

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// This file names the output of counter mode, for a kernel that goes on to hash it.

// keystream(n, rounds) is the encryption of counter block n.
var keystream = &term.Func{Name: "keystream", Width: 128}

// Output returns the bytes that Stored accepts at an offset. It is the other hook of dst.
func (c *Counter) Output(offset *term.Term, size int) (v machine.Bytes) {
	m := c.m
	start, rounds := int(m.Known(m.Slice(offset, 0, 4))), m.Number(int64(m.Known(m.Count("rounds"))))
	first := m.Form(m.Right(m.Plus(offset, int64(-start)), 4))
	for at := start &^ 7; at < start+size; at += 8 {
		text := m.Load(&m.Array("src").Func, m.Plus(offset, int64(at-start)), 8)
		key := m.Slice(m.Call(keystream, m.Plus(first, int64(at/16)), rounds), at%16*8, 64)
		v = append(v, machine.Join(m.Apply(term.Xor, text, key))...)
	}
	return v[start%8:][:size]
}

// Named restates a slice of a last round, or of an encryption, one step nearer to Output's terms.
func (c *Counter) Named(t *term.Term) *term.Term {
	switch e := t.A; {
	case t.Op != term.Slice:
	case e.Func == c.subShift:
		return c.Normal(t)
	case e.Func == encryption && c.numbers[e.A] != nil:
		return c.m.Slice(c.m.Call(keystream, c.numbers[e.A], e.B), int(t.K), t.Width)
	}
	return t
}

// Keystream returns the encryption of counter block n, as Holds accepts it.
func (c *Counter) Keystream(n *term.Term) *term.Term { return c.Encryption(c.block(n)) }
