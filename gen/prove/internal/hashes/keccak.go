package hashes

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/arx"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

const lanes = 25

// absorption claims that each whole block of p is added to s, which is then permuted
// (FIPS 202, section 4). A rate of 0 permutes it once.
func absorption(m *machine.Machine) {
	rate := int(m.Known(m.Count("rate")))
	c := &chain{m: m, forms: arx.NewNaming(&m.Builder), start: initial(m, "s", 8)}
	c.step = func(state []*term.Term, n *term.Term) []*term.Term {
		state = slices.Clone(state)
		for i, word := range m.Lanes(m.Array("p").Original(times(m, n, rate), rate), 8) {
			state[i] = m.Apply(term.Xor, state[i], word)
		}
		return spec.Keccak(&m.Builder, state, c.forms.Name)
	}
	c.follow()
	m.AtReturn = func() {
		if rate == 0 {
			c.require("s", final(m, "s"), c.last(m.Number(1), 1))
		} else {
			c.require("s", final(m, "s"), c.last(m.Count("len(p)"), rate))
		}
	}
}

// squeezing claims that each stream is permuted once for each block, that the first rate bytes
// of those states go to out from stream·stride on, that no other byte of out is written, and
// that states gets the last ones. It assumes that stride is at least blocks·rate.
func squeezing(m *machine.Machine) {
	rate := int(m.Known(m.Count("rate")))
	length := func() *term.Term { return times(m, m.Count("blocks"), rate) }
	m.Raise("stride", length())

	saved := initial(m, "states", 8)
	streams := len(saved) / lanes
	// A kernel that can start from an origin keeps lane 0 of every stream, then lane 1, and so on.
	hasOrigin := slices.ContainsFunc(m.Kernel.Params, func(p machine.Param) bool { return p.Name == "from" })
	place := func(i int) int {
		if hasOrigin {
			return i%lanes*streams + i/lanes
		}
		return i
	}
	c := &chain{m: m, forms: arx.NewNaming(&m.Builder)}
	for i := range saved {
		if hasOrigin && !slices.Contains(m.Nil, "from") {
			c.start = append(c.start, originLane(m, i/lanes, i%lanes))
		} else {
			c.start = append(c.start, saved[place(i)])
		}
	}
	c.step = func(states []*term.Term, _ *term.Term) (next []*term.Term) {
		for state := range slices.Chunk(states, lanes) {
			next = append(next, spec.Keccak(&m.Builder, state, c.forms.Name)...)
		}
		return next
	}
	c.follow()

	out := m.Array("out")
	out.Stored = func(offset *term.Term, v machine.Bytes) {
		stream := 0
		for ; stream < streams-1 && !less(m, offset, m.Count("stride")); stream++ {
			offset = m.Apply(term.Sub, offset, m.Count("stride"))
		}
		if less(m, length(), m.Plus(offset, int64(len(v)))) {
			m.Refuse("value: out is written after the end of stream %d", stream)
		}
		at := int(m.Known(m.Apply(term.Sub, offset, times(m, m.Get(c.done), rate))))
		if at < 0 || at%8 != 0 || len(v)%8 != 0 || at%rate+len(v) > rate {
			m.Refuse("value: a store to out is not of whole lanes of a new block")
		}
		c.require("a store to out", v, c.after(at/rate + 1)[stream*lanes+at%rate/8:][:len(v)/8])
	}
	m.AtReturn = func() {
		for stream := range streams {
			start := times(m, m.Count("stride"), stream)
			if _, all := out.Written(start, m.Apply(term.Add, start, length())); !all {
				m.Refuse("value: not all of stream %d is written", stream)
			}
		}
		want := make([]*term.Term, len(saved))
		for i, lane := range c.last(m.Count("blocks"), 1) {
			want[place(i)] = lane
		}
		c.require("states", final(m, "states"), want)
	}
}

// originLane reads a keccak.origin: a shared state, what each of 8 streams adds to lane 4, and likewise to lane 8.
func originLane(m *machine.Machine, stream, lane int) *term.Term {
	from, row := initial(m, "from", 8), slices.Index([]int{4, 8}, lane)
	if row < 0 {
		return from[lane]
	}
	return m.Apply(term.Xor, from[lane], from[lanes+8*row+int(m.Known(m.Count("first")))+stream])
}
