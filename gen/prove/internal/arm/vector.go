package arm

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

// vector runs an instruction that computes on the vector registers.
func (m model) vector(in instruction) {
	m.Require(!strings.Contains(in.Type, "F"))
	if in.Op == "VUZP" {
		both := slices.Concat(m.read(in, 0), m.read(in, 1))
		m.write(in, 0, m.Permute(in.Op, 0, in.Bits/8, both))
		m.write(in, 1, m.Permute(in.Op, 1, in.Bits/8, both))
		return
	}
	for _, group := range [...]func(instruction) machine.Bytes{m.permute, m.bitwise, m.shift, m.lanewise} {
		if v := group(in); v != nil {
			m.write(in, 0, v)
			return
		}
	}
	m.Require(false)
}

// permute returns the result of an instruction that only moves lanes, or else nil.
func (m model) permute(in instruction) machine.Bytes {
	size, last := in.Bits/8, len(in.Args)-1
	between := func(first, end int) (v machine.Bytes) {
		for i := first; i < end; i++ {
			v = append(v, m.read(in, i)...)
		}
		return v
	}
	switch in.Op {
	case "VMOV":
		m.Require(last == 1)
		return m.read(in, 1)
	case "VDUP":
		return slices.Repeat(m.read(in, 1)[:size], in.size(0)/size)
	case "VREV32", "VREV64":
		return m.Reverse(map[string]int{"VREV32": 4, "VREV64": 8}[in.Op], size, m.read(in, 1))
	case "VEXT":
		return between(1, 3)[in.Args[3].Value:][:in.size(0)]
	case "VTBL":
		return m.LookUp(between(1, last), m.read(in, last))
	case "VMOVN":
		return m.Gather(8, size/2, m.read(in, 1), func(i int) int { return 2 * i })
	}
	return nil
}

// bitwise returns the result of an instruction that treats all bits alike, or else nil.
func (m model) bitwise(in instruction) machine.Bytes {
	if !slices.Contains([]string{"VAND", "VBIC", "VORR", "VEOR"}, in.Op) {
		return nil
	} else if in.Op == "VEOR" && in.Args[1] == in.Args[2] {
		return m.Zeros(in.size(0))
	}
	last := len(in.Args) - 1 // with an immediate, the destination is the other operand
	return m.Zip(8, m.read(in, last-1), m.read(in, last), func(x, y *term.Term) *term.Term {
		z, _, _ := m.Compute(in.Op[1:], x, y, false)
		return z
	})
}

// shift returns the result of a shift by a constant, or else nil.
func (m model) shift(in instruction) machine.Bytes {
	if len(in.Args) != 3 || in.Args[2].Kind != neon.Immediate {
		return nil
	}
	size, width, count, v := in.Bits/8, in.Bits, in.Args[2].Value, m.read(in, 1)
	right := func(x *term.Term) *term.Term { return m.Right(x, count) }
	m.Require(in.Type[0] != 'S')
	switch in.Op {
	case "VSHL":
		return m.Map(size, v, func(x *term.Term) *term.Term { return m.Left(x, count) })
	case "VSHR":
		return m.Map(size, v, right)
	case "VSRA":
		return m.Zip(size, m.read(in, 0), m.Map(size, v, right), m.Binary(term.Add))
	case "VSRI":
		return m.Zip(size, m.read(in, 0), v, m.InsertRight(int(count)))
	}
	m.Require(in.Op == "VSLI" && count > 0)
	return m.Zip(size, m.read(in, 0), v, func(d, x *term.Term) *term.Term {
		return m.Concat(m.Slice(d, 0, int(count)), m.Slice(x, 0, width-int(count)))
	})
}

// lanewise returns the result of an instruction that computes with the lanes of two operands, or else nil.
func (m model) lanewise(in instruction) machine.Bytes {
	m.Require(len(in.Args) == 3)
	size, width, x, y := in.Bits/8, in.Bits, m.read(in, 1), m.read(in, 2)
	if in.Args[2].Kind == neon.Lane {
		y = slices.Repeat(y, len(x)/size)
	}
	add := m.Binary(term.Add)
	switch in.Op + "." + strings.TrimRight(in.Type, "0123456789") {
	case "VADD.I":
		return m.Zip(size, x, y, add)
	case "VMUL.I":
		return m.Zip(size, x, y, m.Binary(term.Mul))
	case "VADDW.U":
		return m.Zip(2*size, x, m.Map(size, y, func(t *term.Term) *term.Term { return m.ZeroExtend(t, 2*width) }), add)
	case "VMULL.U":
		return m.Zip(size, x, y, m.Product)
	case "VMLAL.U":
		return m.Zip(2*size, m.read(in, 0), m.Zip(size, x, y, m.Product), add)
	case "VMULL.P":
		m.Require(size == 1)
		return m.Zip(1, x, y, func(a, b *term.Term) *term.Term { return m.Slice(m.Call(term.Carryless, a, b), 0, 16) })
	}
	return nil
}
