package ghash

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rounds"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The blocks of aesct's gcmState and sivState.
const (
	stateCounter = 16 * iota
	stateHash
	stateTag
	stateNonce
)

// A message is one call's part of a message. It goes on from the hash in s, after done bytes
// of text, and makes the tag of a message that ends here and has aadTotal bytes of additional data.
type message struct {
	*chain
	counter *rounds.Counter
	state   *machine.Array
	spare   []*term.Term // unknown words
}

// An operation says what a kernel does with src.
type operation int

const (
	hashOnly   operation = iota
	hashInput            // and put it through counter mode, into dst
	hashOutput           // of counter mode
)

func newMessage(m *machine.Machine, f spec.FieldHash, counter *rounds.Counter, op operation) *message {
	g, text, dst := &message{counter: counter, state: m.Array("s")}, input(m, "src"), m.Array("dst")
	if op == hashOutput {
		text.bytes = func(offset *term.Term, size int) *term.Term { return m.Word(counter.Output(offset, size)) }
	}
	if op != hashOnly {
		text.arrays, text.hasKeystream, text.setKeystream = append(text.arrays, dst), g.hasKeystream, g.setKeystream
	}
	g.chain = newChain(m, f, g.state, stateHash, input(m, "aad"), text)
	g.sum.words.named = counter.Named
	dst.Stored, dst.Reread = counter.Stored, counter.Output
	for range 2 * g.lanes {
		g.spare = append(g.spare, m.Junk(64))
	}
	return g
}

// hasKeystream reports whether vector 0 has the keystream for the blocks from an offset on.
func (g *message) hasKeystream(offset, rest *term.Term) bool {
	m, size := g.m, g.keystreamSize(rest)
	return g.counter.Holds(offset, m.Zip(8, m.Vector(0, size), m.Array("src").Original(offset, size), m.Binary(term.Xor)))
}

// setKeystream puts it there, and unknowns above it.
func (g *message) setKeystream(offset, rest *term.Term) {
	m, words := g.m, g.keystreamSize(rest)/8
	for i, word := range g.spare {
		if i < words {
			word = m.Slice(g.counter.Keystream(m.Plus(m.Form(m.Right(offset, 4)), int64(i/2))), i%2*64, 64)
		}
		m.Replace(m.VectorPlace(0)+machine.Place(i), word)
	}
}

func (g *message) keystreamSize(rest *term.Term) int {
	_, most := g.m.Bounds(rest)
	return int(min(most+15, int64(g.last))) &^ 15
}

func (g *message) block(offset int) *term.Term { return g.m.Word(g.state.Contents(offset, 16)) }

func (g *message) given(offset int) *term.Term { return g.m.Word(g.state.Initial[offset:][:16]) }

// requireHash refuses unless got is the hash of the whole message, with its lengths.
func (g *message) requireHash(got *term.Term) {
	m := g.m
	hash, blocks := g.all()
	lengths := g.function.Lengths(&m.Builder, m.Argument("aadTotal"), m.Apply(term.Add, m.Argument("done"), m.Count("len(src)")))
	g.require(got, g.next(hash, lengths), blocks+1, "the hash in the tag")
}

// requireRest checks all but the tag: dst is full, and s keeps those blocks. If the text is one
// or more whole strides, s has the hash to go on from.
func (g *message) requireRest(kept ...int) {
	m := g.m
	m.Array("dst").RequireFull()
	for _, offset := range kept {
		if g.block(offset) != g.given(offset) {
			m.Blame(g.block(offset), "value: the block at offset %d of s is changed", offset)
		}
	}
	length, stride := m.Count("len(src)"), int64(8*16*g.lanes)
	divides := func(n int64) bool { return m.Decide(m.IsZero(m.Apply(term.And, length, m.Number(n-1)))) }
	if divides(int64(g.last)) && divides(stride) && !m.Decide(m.IsZero(length)) {
		want, blocks := g.all()
		g.require(g.function.Element(&m.Builder, g.block(stateHash)), want, blocks, "the hash in s")
	}
}

// gcm claims steps 3 to 6 of GCM-AE, or 4 to 7 of GCM-AD (SP 800-38D, section 7).
// It takes it that done is below 2^36, as any plaintext's length is (section 5.2.1.1).
func gcm(op operation) func(*machine.Machine) {
	return func(m *machine.Machine) {
		m.SetArgument("done", m.ZeroExtend(m.Junk(36), 64))
		g := newMessage(m, spec.GHASH, rounds.NewGCM(rounds.New(m)), op)
		m.AtReturn = func() {
			mask := g.counter.Encryption(g.given(stateCounter))
			g.requireHash(spec.GHASH.Element(&m.Builder, spec.XorBlocks(&m.Builder, g.block(stateTag), mask)))
			g.requireRest(stateCounter)
		}
	}
}

// siv claims the tag of a plaintext (RFC 8452, sections 4 and 5). If that is the output, it is src decrypted.
func siv(op operation) func(*machine.Machine) {
	return func(m *machine.Machine) {
		g, whole := newMessage(m, spec.POLYVAL, rounds.NewSIV(rounds.New(m)), op), m.Junk(128)
		readsNonce := func(o asmparse.Operand) bool {
			mem, ok := o.(asmparse.Mem)
			return ok && mem.Offset == stateNonce && mem.Base == g.hints.state
		}
		m.Before = func() { // By then the hash is complete, and gets the name whole.
			if slices.ContainsFunc(m.In.Args, readsNonce) && g.heldHash() != whole {
				g.requireHash(g.heldHash())
				g.replaceHash(whole)
			}
		}
		want, proved := spec.TagBlockSIV(&m.Builder, whole, g.given(stateNonce)), map[*term.Term]bool{}
		m.AtReturn = func() {
			for i, half := range m.Lanes(g.state.Contents(stateTag, 16), 8) {
				block := g.counter.Block(half, 64*i)
				if block == nil || !proved[block] && !g.counter.Bits.Equal(block, want) {
					m.Blame(half, "value: the tag is not the encryption of the hash and the nonce")
				}
				proved[block] = true
			}
			g.requireRest(stateCounter, stateNonce)
		}
	}
}
