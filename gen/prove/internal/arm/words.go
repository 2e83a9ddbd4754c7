package arm

import (
	"slices"
	"strconv"
	"sync"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

// An instruction is one that is given by its encoding. Its operands are in Arm's order.
type instruction struct{ *neon.Instruction }

var decoded sync.Map // from a word to its instruction

// word runs an instruction that is given by its encoding.
func (m model) word(word uint32) {
	known, ok := decoded.Load(word)
	if !ok {
		in, err := neon.Decode(word)
		m.Require(err == nil && in.Cond == "")
		known, _ = decoded.LoadOrStore(word, instruction{in})
	}
	switch in := known.(instruction); {
	case in.Mem != nil:
		m.transferVectors(in)
	case in.Op == "UMAAL":
		r := func(i int) *term.Term { return m.Register(core(in.Args[i].N)) }
		sum := m.Apply(term.Add, m.Product(r(2), r(3)), m.ZeroExtend(r(0), 64))
		m.assignPair(core(in.Args[0].N), core(in.Args[1].N), m.Apply(term.Add, sum, m.ZeroExtend(r(1), 64)))
	default:
		m.vector(in)
	}
}

func core(n int) string { return "R" + strconv.Itoa(n) }

// size returns the bytes that operand i has. An immediate fills the destination.
func (in instruction) size(i int) int {
	switch in.Args[i].Kind {
	case neon.Core:
		return 4
	case neon.Lane:
		return in.Bits / 8
	case neon.Q:
		return 16
	case neon.Immediate:
		return in.size(0)
	}
	return 8
}

func (m model) double(n int) machine.Place { return m.VectorPlace(0) + machine.Place(n) }

// read returns operand i.
func (m model) read(in instruction, i int) machine.Bytes {
	switch o, size := in.Args[i], in.size(i); o.Kind {
	case neon.Core:
		return machine.Join(m.Register(core(o.N)))
	case neon.Immediate:
		return slices.Repeat(machine.Join(m.Const(in.Bits, o.Value)), 8*size/in.Bits)
	case neon.Q:
		return m.Vector(o.N, 16)
	default:
		m.Require(o.Kind != neon.S)
		return machine.Join(m.Get(m.double(o.N)))[o.Index*size:][:size]
	}
}

// write sets all of operand i, and nothing else.
func (m model) write(in instruction, i int, v machine.Bytes) {
	o := in.Args[i]
	switch m.Require(len(v) == in.size(i) && o.Kind != neon.S); o.Kind {
	case neon.Core:
		m.assign(core(o.N), m.Word(v))
	case neon.Q:
		m.SetVector(o.N, v)
	case neon.Lane:
		whole := machine.Join(m.Get(m.double(o.N)))
		copy(whole[o.Index*len(v):], v)
		m.Set(m.double(o.N), m.Word(whole))
	default:
		m.Set(m.double(o.N), m.Word(v))
	}
}
