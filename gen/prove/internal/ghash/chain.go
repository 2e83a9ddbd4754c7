package ghash

import (
	"math"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A part is a string of bytes that is padded with zeros to whole blocks, and hashed.
type part struct {
	length string                                       // a count
	bytes  func(offset *term.Term, size int) *term.Term // at most a block
	arrays []*machine.Array                             // that a kernel goes through side by side; the part is as long as the first

	// If the part is encrypted or decrypted, these check and replace the keystream for its last bytes.
	hasKeystream func(offset, rest *term.Term) bool
	setKeystream func(offset, rest *term.Term)
}

// input returns a slice as a part.
func input(m *machine.Machine, name string) part {
	a := m.Array(name)
	load := func(offset *term.Term, size int) *term.Term { return m.Load(&a.Func, offset, size) }
	return part{length: "len(" + name + ")", bytes: load, arrays: []*machine.Array{a}}
}

// hashAt(i, offset) is the specification's hash, as an element, after the parts before part i and
// the blocks of that one before the offset. At the very start it is whatever the caller gives.
var hashAt = &term.Func{Name: "hashAt", Width: 128}

// A position is the operands of hashAt.
type position struct{ part, offset *term.Term }

// A chain follows the hash of some parts through a kernel.
type chain struct {
	m *machine.Machine
	tier
	function     spec.FieldHash
	parts        []part
	sum          *sum
	part, offset machine.Place // the last position that was given its name
	steps        map[[2]*term.Term]*term.Term
}

// startChain starts from the block at an offset of an array. The chain still needs a sum.
func startChain(m *machine.Machine, f spec.FieldHash, a *machine.Array, offset int, parts ...part) *chain {
	zero := m.Number(0)
	a.Initial = a.Original(zero, int(m.Known(a.Size())))
	copy(a.Initial[offset:], machine.Join(f.Element(&m.Builder, m.Call(hashAt, zero, zero))))
	return &chain{m: m, function: f, parts: parts, part: m.Ghost(zero), offset: m.Ghost(zero), steps: map[[2]*term.Term]*term.Term{}}
}

// newChain is startChain for a kernel of a tier. It sets AtLoop and AtLabel.
func newChain(m *machine.Machine, f spec.FieldHash, a *machine.Array, offset int, parts ...part) *chain {
	c := startChain(m, f, a, offset, parts...)
	c.tier = tierOf(m)
	c.sum = c.assumeTable(m)
	m.AtLoop = func(string) { c.nameHash() }
	c.joinPaths()
	return c
}

// advance returns the specification's hash and its position that many blocks on, or else at
// the end, and how many blocks that took.
func (c *chain) advance(blocks int) (hash *term.Term, at position, taken int) {
	m := c.m
	i, offset := int(m.Known(m.Get(c.part))), m.Get(c.offset)
	hash = m.Call(hashAt, m.Number(int64(i)), offset)
	for ; ; i, offset = i+1, m.Number(0) {
		rest := m.Apply(term.Sub, m.Count(c.parts[i].length), offset)
		least, _ := m.Bounds(rest)
		if wanted := int64(blocks-taken) * 16; least <= wanted && m.Decide(m.SignedLess(m.Number(wanted), rest)) {
			least = wanted + 1
		} else if least <= wanted {
			least = int64(m.Known(rest))
		}
		for ; taken < blocks && least > 0; taken, least = taken+1, least-16 {
			hash, offset = c.next(hash, c.parts[i].bytes(offset, int(min(least, 16)))), m.Plus(offset, 16)
		}
		if least > 0 || i == len(c.parts)-1 {
			return hash, position{m.Number(int64(i)), offset}, taken
		}
	}
}

// next hashes up to a block of bytes.
func (c *chain) next(hash, bytes *term.Term) *term.Term {
	key := [2]*term.Term{hash, bytes}
	if c.steps[key] == nil {
		c.steps[key] = c.function.Step(&c.m.Builder, c.sum.h, hash, c.m.ZeroExtend(bytes, 128))
	}
	return c.steps[key]
}

// all returns the specification's hash of all the parts, and how many blocks that took.
func (c *chain) all() (hash *term.Term, blocks int) {
	hash, _, blocks = c.advance(math.MaxInt32)
	return hash, blocks
}

// require refuses unless got is want, with no entry of the table above the limit.
func (c *chain) require(got, want *term.Term, limit int, what string) {
	c.sum.reset()
	c.sum.add(got, 0, one)
	c.requireSum(got, want, 0, limit, what)
}

// requireSum refuses unless the sum so far is want·K^power.
func (c *chain) requireSum(blamed, want *term.Term, power, limit int, what string) {
	if c.sum.add(want, power, one); c.sum.degree() >= 0 {
		c.m.Blame(c.m.Slice(blamed, 0, 64), "congruence: %s is not the specification's", what)
	} else if !c.sum.isZero(limit) {
		c.m.Refuse("bound: %s needs H^%d, which the table may lack", what, c.sum.highest)
	}
}

// hashPlaces returns where the kernel keeps the halves of the hash.
func (c *chain) hashPlaces() (low, high machine.Place) {
	p := c.m.VectorPlace(c.hash)
	if c.swaps && c.function == spec.GHASH {
		return p + 1, p
	}
	return p, p + 1
}

func (c *chain) heldHash() *term.Term {
	low, high := c.hashPlaces()
	return c.m.Concat(c.m.Get(low), c.m.Get(high))
}

func (c *chain) replaceHash(t *term.Term) {
	low, high := c.hashPlaces()
	c.m.Replace(low, c.m.Slice(t, 0, 64))
	c.m.Replace(high, c.m.Slice(t, 64, 64))
}

// moveTo returns the name of the hash at a position, from which the chain goes on.
func (c *chain) moveTo(at position) *term.Term {
	c.m.Replace(c.part, at.part)
	c.m.Replace(c.offset, at.offset)
	return c.m.Call(hashAt, at.part, at.offset)
}

// nameHash replaces the hash by its name. Its degree tells how many blocks it has gained.
func (c *chain) nameHash() {
	got := c.heldHash()
	c.sum.reset()
	c.sum.add(got, 0, one)
	want, at, blocks := c.advance(max(c.sum.degree(), 0))
	c.requireSum(got, want, 0, blocks, "the hash so far")
	c.replaceHash(c.moveTo(at))
}

// absorb claims that y becomes the hash of data, going on from y.
func absorb(f spec.FieldHash) func(*machine.Machine) {
	return func(m *machine.Machine) {
		out := m.Array("y")
		c := newChain(m, f, out, 0, input(m, "data"))
		m.AtReturn = func() {
			want, blocks := c.all()
			c.require(f.Element(&m.Builder, m.Word(out.Contents(0, 16))), want, blocks, "y")
		}
	}
}
