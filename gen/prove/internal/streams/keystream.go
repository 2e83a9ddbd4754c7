package streams

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/arx"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

const blockSize = 64

// A Keystream is the specification's, from one block on. An offset in it is a Linear or a
// constant of 64 bits, and may be negative. Its methods may split a range.
type Keystream struct {
	m     *machine.Machine
	Forms *arx.Normalizer

	counter *term.Term // the first block's, in 32 bits
	block   func(counter *term.Term) [16]*term.Term
	blocks  map[*term.Term][16]*term.Term // by counter
}

// ChaCha returns the keystream whose block i has the number counter + i, modulo 2^32.
func ChaCha(m *machine.Machine, key, nonce machine.Bytes, counter *term.Term, rounds int) *Keystream {
	k, n := [8]*term.Term(m.Lanes(key, 4)), [3]*term.Term(m.Lanes(nonce, 4))
	return newKeystream(m, counter, func(counter *term.Term) [16]*term.Term {
		return spec.ChaChaBlock(&m.Builder, k, counter, n, rounds)
	})
}

// salsa returns the keystream whose block i has i added to the low half of the counter, with no carry.
func salsa(m *machine.Machine, key, nonce machine.Bytes, counter *term.Term, rounds int) *Keystream {
	k, n := [8]*term.Term(m.Lanes(key, 4)), m.Lanes(nonce, 4)
	return newKeystream(m, m.Slice(counter, 0, 32), func(low *term.Term) [16]*term.Term {
		return spec.SalsaBlock(&m.Builder, k, [4]*term.Term{n[0], n[1], low, m.Slice(counter, 32, 32)}, rounds)
	})
}

func newKeystream(m *machine.Machine, counter *term.Term, block func(*term.Term) [16]*term.Term) *Keystream {
	return &Keystream{m, arx.New(&m.Builder), counter, block, map[*term.Term][16]*term.Term{}}
}

// Bytes returns a part of the keystream.
func (k *Keystream) Bytes(offset *term.Term, size int) (v machine.Bytes) {
	m := k.m
	skip := int(m.Known(m.Slice(offset, 0, 6)))
	counter := m.Apply(term.Add, k.counter, m.Slice(m.Form(m.Slice(offset, 6, 32)), 0, 32))
	for ; len(v) < skip+size; counter = m.Plus(counter, 1) {
		words, ok := k.blocks[counter]
		if !ok {
			words = k.block(counter)
			k.blocks[counter] = words
		}
		v = append(v, machine.Join(words[:]...)...)
	}
	return v[skip:][:size]
}

// Is reports whether t, of whole bytes, is the keystream at an offset.
func (k *Keystream) Is(t, offset *term.Term) bool {
	return k.Forms.Equal(t, k.m.Word(k.Bytes(offset, t.Width/8)))
}

// require refuses unless got is want, which depends on the keystream at an offset.
func (k *Keystream) require(name string, offset *term.Term, got, want machine.Bytes) {
	m := k.m
	for i := 0; i < len(got); i += 4 {
		end := min(i+4, len(got))
		if g, w := m.Word(got[i:end]), m.Word(want[i:end]); !k.Forms.Equal(g, w) {
			at, _ := m.Bounds(m.Plus(offset, int64(i)))
			m.Blame(k.Forms.Stray(g, w), "value: %s is wrong at byte %d", name, at)
		}
	}
}

// XOR requires each byte that is stored in dst to be that of src, XOR the keystream's that is skip further on.
func (k *Keystream) XOR(dst, src *machine.Array, skip int64) {
	m := k.m
	dst.Reread = func(offset *term.Term, size int) (v machine.Bytes) {
		text, stream := src.Original(offset, size), k.Bytes(m.Plus(offset, skip), size)
		for i := 0; i < size; i += 4 {
			end := min(i+4, size)
			v = append(v, machine.Join(m.Apply(term.Xor, m.Word(text[i:end]), m.Word(stream[i:end])))...)
		}
		return v
	}
	dst.Stored = func(offset *term.Term, v machine.Bytes) { k.require(dst.Name, offset, v, dst.Reread(offset, len(v))) }
}
