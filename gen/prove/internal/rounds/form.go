// Package rounds proves the kernels of AES and of its modes without a MAC.
//
// A word is brought to a normal form: an XOR of pieces of inputs, and of encryptions. A chain
// of rounds counts as an encryption if it has the specification's shape, with its keys.
package rounds

import (
	"cmp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Cipher has the normal forms of one run, under the round keys in its array keys.
type Cipher struct {
	m *machine.Machine
	// Rename, if it is set, may give another name to the encryption of a block.
	Rename func(block *term.Term) *term.Term

	bytewise      bool // SubShift is taken apart, for KeyExpansion
	subShift, mix *term.Func
	spec          func(*term.Builder, *term.Term, []*term.Term) *term.Term
	forms         map[piece]form
	chains        map[*term.Term]chain
	names         map[*term.Term]*term.Term
	shapes        map[*term.Term]int // of the specification, and its rounds
}

// New returns the Cipher of a run that encrypts.
func New(m *machine.Machine) *Cipher {
	return &Cipher{
		m: m, subShift: term.SubShift, mix: term.MixColumns, spec: spec.Cipher,
		forms: map[piece]form{}, chains: map[*term.Term]chain{}, names: map[*term.Term]*term.Term{},
	}
}

func newInverse(m *machine.Machine) *Cipher {
	c := New(m)
	c.subShift, c.mix, c.spec = term.InvSubShift, term.InvMixColumns, spec.EqInvCipher
	return c
}

// A piece is some bits of a term, at most 64.
type piece struct {
	of         *term.Term
	low, width int
}

// A form is the XOR of a constant and of distinct terms, which are in order.
type form struct {
	terms []*term.Term
	k     uint64
}

// order is by name where it can be, so that it is the same in each pass of a loop.
func order(a, b *term.Term) int {
	name := func(t *term.Term) string {
		if t.Op == term.Slice {
			t = t.A
		}
		if t.Func == nil {
			return ""
		}
		return t.Func.Name
	}
	return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a.ID, b.ID))
}

func (f form) xor(g form) form {
	all, sum := slices.Concat(f.terms, g.terms), form{k: f.k ^ g.k}
	slices.SortFunc(all, order)
	for _, t := range all {
		if n := len(sum.terms) - 1; n >= 0 && sum.terms[n] == t {
			sum.terms = sum.terms[:n]
		} else {
			sum.terms = append(sum.terms, t)
		}
	}
	return sum
}

func (c *Cipher) term(f form, width int) *term.Term {
	t := c.m.Const(width, 0)
	for _, x := range f.terms {
		t = c.m.Apply(term.Xor, t, x)
	}
	return c.m.Apply(term.Xor, t, c.m.Const(width, f.k))
}

// Normal returns the normal form of a word of up to 64 bits, or of a block.
func (c *Cipher) Normal(t *term.Term) *term.Term {
	if t.Width == 128 {
		return c.m.Concat(c.term(c.form(t, 0, 64), 64), c.term(c.form(t, 64, 64), 64))
	}
	return c.term(c.form(t, 0, t.Width), t.Width)
}

func (c *Cipher) form(t *term.Term, low, width int) form {
	switch {
	case t.Op == term.Const:
		return form{k: t.K >> low & (1<<width - 1)}
	case t.Op == term.Slice:
		return c.form(t.A, low+int(t.K), width)
	case t.Op == term.Concat && low >= t.A.Width:
		return c.form(t.B, low-t.A.Width, width)
	case t.Op == term.Concat && low+width <= t.A.Width:
		return c.form(t.A, low, width)
	}
	f, ok := c.forms[piece{t, low, width}]
	if !ok {
		f = c.derive(t, low, width)
		c.forms[piece{t, low, width}] = f
	}
	return f
}

func (c *Cipher) derive(t *term.Term, low, width int) form {
	m := c.m
	switch {
	case t.Op == term.Xor:
		return c.form(t.A, low, width).xor(c.form(t.B, low, width))
	case t.Func == term.SubShift && c.bytewise && low%8 == 0 && width == 8:
		return c.form(m.Call(term.Sbox, m.Slice(t.A, 5*low%128, 8)), 0, 8)
	case t.Func == term.Sbox:
		t = m.Call(term.Sbox, c.Normal(t.A))
	case t.Func == c.subShift && !c.bytewise:
		if named := c.name(t); named != nil {
			return c.form(named, low, width)
		}
	}
	return form{terms: []*term.Term{m.Slice(t, low, width)}}
}

// A chain describes a call of SubShift on what earlier rounds gave.
type chain struct {
	first *term.Term // what the first SubShift got
	shape *term.Term // lists what was added after each MixColumns, or 0
}

var (
	link = &term.Func{Name: "link", Width: 64}
	// The specification's function of a block, and of the number of rounds.
	encryption = &term.Func{Name: "AES", Width: 128}
)

func (c *Cipher) chain(s *term.Term) chain {
	if ch, ok := c.chains[s]; ok {
		return ch
	}
	m := c.m
	ch := chain{c.Normal(s.A), m.Number(0)}
	for _, t := range c.form(s.A, 0, 64).terms {
		if mixed := t.A; t.Op == term.Slice && mixed.Func == c.mix && mixed.A.Func == c.subShift {
			ch = c.chain(mixed.A)
			ch.shape = m.Call(link, ch.shape, c.Normal(spec.XorBlocks(&m.Builder, s.A, mixed)))
			break
		}
	}
	c.chains[s] = ch
	return ch
}

func (c *Cipher) key(round int) *term.Term {
	return c.m.Word(c.m.Array("keys").Original(c.m.Number(int64(16*round)), 16))
}

// name returns a last SubShift as an encryption without its last key, or nil if it is not one.
func (c *Cipher) name(s *term.Term) *term.Term {
	m := c.m
	if c.shapes == nil {
		c.shapes = map[*term.Term]int{}
		var keys []*term.Term
		for round := range 15 {
			if keys = append(keys, c.key(round)); round >= 10 && round%2 == 0 {
				// The result is its last SubShift, XORed with the last key.
				last := c.spec(&m.Builder, m.Junk(128), keys).A.A.A
				c.shapes[c.chain(last).shape] = round
			}
		}
	}
	if t, ok := c.names[s]; ok {
		return t
	}
	var named *term.Term
	ch := c.chain(s)
	if rounds := c.shapes[ch.shape]; rounds != 0 {
		named = m.Call(encryption, c.Normal(spec.XorBlocks(&m.Builder, ch.first, c.key(0))), m.Number(int64(rounds)))
		if c.Rename != nil {
			named = c.Rename(named)
		}
		named = spec.XorBlocks(&m.Builder, named, c.key(rounds))
	}
	c.names[s] = named
	return named
}

// Encryption returns the name of the specification's result for a block.
func (c *Cipher) Encryption(block *term.Term) *term.Term {
	t := c.m.Call(encryption, c.Normal(block), c.m.Number(int64(c.m.Known(c.m.Count("rounds")))))
	if c.Rename != nil {
		return c.Rename(t)
	}
	return t
}

// Block returns the block whose encryption has t at bit low, or nil if there is none.
func (c *Cipher) Block(t *term.Term, low int) *term.Term {
	e := c.Normal(t)
	if e.Op != term.Slice || int(e.K) != low || e.A.Func != encryption || e.A.B.K != c.m.Known(c.m.Count("rounds")) {
		return nil
	}
	return e.A.A
}

// Same reports whether two equally long strings of bytes have the same normal forms.
func (c *Cipher) Same(got, want machine.Bytes) bool {
	for len(got) > 0 {
		n := min(8, len(got))
		if !c.same(got[:n], want[:n]) {
			for i := range n {
				if !c.same(got[i:i+1], want[i:i+1]) {
					return false
				}
			}
		}
		got, want = got[n:], want[n:]
	}
	return true
}

func (c *Cipher) same(a, b machine.Bytes) bool { return c.Normal(c.m.Word(a)) == c.Normal(c.m.Word(b)) }
