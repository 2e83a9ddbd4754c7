package rounds

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bdd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims has those of the key schedule and the cipher, and of the counters.
var Claims = []machine.Claim{
	claim("AES", `expand`, expand),
	claim("AES", `invert`, invert),
	claim("AES", `encrypt`, func(m *machine.Machine) { eachBlock(New(m)) }),
	claim("AES", `decrypt`, func(m *machine.Machine) { eachBlock(newInverse(m)) }),
	claim("AES", `cbcEncrypt`, cbcEncrypt),
	claim("AES", `cbcDecrypt`, cbcDecrypt),
	claim("counters", `ctr`, ctr),
	claim("counters", `countGCM`, countGCM),
	claim("counters", `(sivCrypt|countSIV)`, sivCrypt),
	claim("counters", `sivDerive`, sivDerive),
}

func claim(family, prefix string, f func(*machine.Machine)) machine.Claim {
	return machine.Claim{Functions: `aesct\.` + prefix + `\w+`, Family: family, Prove: func(k *machine.Kernel) error { return k.Prove(f) }}
}

// require refuses a run unless an array of fixed size has those bytes at an offset.
func (c *Cipher) require(name string, offset int, want machine.Bytes) {
	got := c.m.Array(name).Contents(offset, len(want))
	for i := range want {
		if word := i &^ 7; !c.Same(got[i:i+1], want[i:i+1]) {
			c.m.Blame(c.m.Word(got[word:min(word+8, len(got))]), "value: byte %d of %s is not the standard's", offset+i, name)
		}
	}
}

// expand: keys starts with the KeyExpansion of key.
func expand(m *machine.Machine) {
	c := New(m)
	c.bytewise = true
	m.AtReturn = func() {
		key := m.Array("key").Original(m.Number(0), int(m.Known(m.Count("len(key)"))))
		c.require("keys", 0, machine.Join(spec.KeyExpansion(&m.Builder, m.Lanes(key, 4))...))
	}
}

// invert: inverse starts with the keys of the Equivalent Inverse Cipher.
func invert(m *machine.Machine) {
	c := New(m)
	m.AtReturn = func() {
		w := m.Array("keys").Original(m.Number(0), 16*int(m.Known(m.Count("rounds"))+1))
		c.require("inverse", 0, machine.Join(spec.KeyExpansionEIC(&m.Builder, m.Lanes(w, 16))...))
	}
}

// blocks makes each block of dst, at an offset, be want(offset).
func (c *Cipher) blocks(want func(offset *term.Term) *term.Term) {
	m := c.m
	m.AtReturn = m.Array("dst").RequireFull
	m.Array("dst").Stored = func(offset *term.Term, v machine.Bytes) {
		for i := 0; i < len(v); i += 16 {
			if at := m.Plus(offset, int64(i)); len(v)%16 != 0 || m.Known(m.Slice(at, 0, 4)) != 0 || !c.Same(v[i:][:16], machine.Join(want(at))) {
				least, _ := m.Bounds(at)
				m.Refuse("value: the block for dst[%d:] is not the standard's", least)
			}
		}
	}
}

func (c *Cipher) source(offset *term.Term) *term.Term {
	return c.m.Word(c.m.Array("src").Original(offset, 16))
}

// eachBlock: each block of dst is the cipher of that of src.
func eachBlock(c *Cipher) {
	c.blocks(func(at *term.Term) *term.Term { return c.Encryption(c.source(at)) })
}

// chained is for CBC (SP 800-38A, section 6.2). The IV is the block of ciphertext before the
// first, and at the end iv has the last.
func (c *Cipher) chained(ciphertext *term.Func) {
	m := c.m
	m.Array("iv").Initial = machine.Join(m.Load(ciphertext, m.Number(-16), 16))
	m.AtReturn = func() {
		m.Array("dst").RequireFull()
		c.require("iv", 0, machine.Join(m.Load(ciphertext, m.Plus(m.Count("len(src)"), -16), 16)))
	}
	m.AtLoop = func(string) { m.ReplaceAll(c.Normal) }
}

// cbcDecrypt: P[j] = CIPH⁻¹(C[j]) ⊕ C[j-1].
func cbcDecrypt(m *machine.Machine) {
	c := newInverse(m)
	c.blocks(func(at *term.Term) *term.Term {
		return spec.XorBlocks(&m.Builder, c.Encryption(c.source(at)), c.source(m.Plus(at, -16)))
	})
	c.chained(&m.Array("src").Func)
}

// cbcEncrypt: C[j] = CIPH(P[j] ⊕ C[j-1]).
func cbcEncrypt(m *machine.Machine) {
	c, ciphertext := New(m), &term.Func{Name: "the ciphertext"}
	rounds := m.Known(m.Count("rounds"))
	c.Rename = func(e *term.Term) *term.Term {
		for _, t := range c.form(e.A, 0, 64).terms {
			if at := t.A; t.Func == &m.Array("src").Func && m.Slice(at, 0, 4).Is(0) && e.B.K == rounds &&
				e.A == c.Normal(spec.XorBlocks(&m.Builder, c.source(at), m.Load(ciphertext, m.Plus(at, -16), 16))) {
				return m.Load(ciphertext, at, 16)
			}
		}
		return e
	}
	c.blocks(func(at *term.Term) *term.Term { return m.Load(ciphertext, at, 16) })
	c.chained(ciphertext)
}

func (c *Counter) fill() {
	c.m.Array("dst").Stored, c.m.AtReturn = c.Stored, c.m.Array("dst").RequireFull
}

// ctr: dst is src in counter mode, from the number in counter.
func ctr(m *machine.Machine) {
	first := m.Word(m.Array("counter").Original(m.Number(0), 16))
	c := NewCounter(New(m), func(n *term.Term) *term.Term { return spec.CounterCTR(&m.Builder, first, n) }, Significance(m.Array("counter"), 0, 16))
	c.fill()
	m.Peel, m.AtLoop = 1, func(string) { m.ReplaceAll(c.joinCarries()) }
}

// blocksDone returns the whole blocks in the argument done, as 64 bits.
func blocksDone(m *machine.Machine) *term.Term {
	return m.Right(m.ZeroExtend(m.Argument("done"), 64), 4)
}

// NewSIV returns the Counter of GCM-SIV, from the tag at the start of s, after done bytes.
func NewSIV(c *Cipher) *Counter {
	m := c.m
	tag, done := m.Word(m.Array("s").Original(m.Number(0), 16)), blocksDone(m)
	return NewCounter(c, func(n *term.Term) *term.Term {
		return spec.CounterSIV(&m.Builder, tag, m.Apply(term.Add, done, n))
	}, Significance(m.Array("s"), 0, 4))
}

// NewGCM returns the Counter of GCM, from the block J0 at the start of s, after done bytes.
func NewGCM(c *Cipher) *Counter {
	m := c.m
	j0, done := m.Word(m.Array("s").Original(m.Number(0), 16)), blocksDone(m)
	return NewCounter(c, func(n *term.Term) *term.Term {
		return spec.CounterGCM(&m.Builder, j0, m.Apply(term.Add, done, m.Plus(n, 1)))
	}, Significance(m.Array("s"), 12, -4))
}

// countGCM: dst is src in GCM's counter mode.
func countGCM(m *machine.Machine) { NewGCM(New(m)).fill() }

// sivCrypt: dst is src in GCM-SIV's counter mode.
func sivCrypt(m *machine.Machine) { NewSIV(New(m)).fill() }

// sivDerive: derived has the message's keys, and s gets the nonce, padded with zeros, in its last block.
func sivDerive(m *machine.Machine) {
	c := New(m)
	bits := bdd.New(&m.Builder, func(*term.Term, int) int { return 0 })
	m.AtReturn = func() {
		nonce := m.Array("nonce").Original(m.Number(0), 12)
		for i, half := range m.Lanes(m.Array("derived").Contents(0, 48), 8) {
			if block := c.Block(half, 0); block == nil || !bits.Equal(block, spec.DeriveSIV(&m.Builder, m.Word(nonce), i)) {
				m.Blame(half, "value: bytes %d to %d of derived are not the standard's", 8*i, 8*i+7)
			}
		}
		c.require("s", 0, slices.Concat(m.Array("s").Original(m.Number(0), 48), nonce, m.Zeros(4)))
	}
}
