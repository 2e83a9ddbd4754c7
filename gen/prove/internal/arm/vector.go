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
	switch op := in.Op; {
	case op == "VMOV" && len(in.Args) == 3 && in.Args[0].Kind == neon.Core:
		v := m.read(in, 2)
		m.write(in, 0, v[:4])
		m.write(in, 1, v[4:])
	case op == "VSWP":
		x, y := m.read(in, 0), m.read(in, 1)
		m.write(in, 0, y)
		m.write(in, 1, x)
	case op == "VTRN" || op == "VZIP" || op == "VUZP":
		both := slices.Concat(m.read(in, 0), m.read(in, 1))
		m.write(in, 0, m.Permute(op, 0, in.Bits/8, both))
		m.write(in, 1, m.Permute(op, 1, in.Bits/8, both))
	default:
		v := m.permute(in)
		if v == nil {
			v = m.bitwise(in)
		}
		if v == nil {
			v = m.shift(in)
		}
		if v == nil {
			v = m.lanewise(in)
		}
		m.write(in, 0, v)
	}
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
		return between(1, last+1)
	case "VDUP":
		return slices.Repeat(m.read(in, 1)[:size], in.size(0)/size)
	case "VREV16", "VREV32", "VREV64":
		return m.Reverse(map[string]int{"VREV16": 2, "VREV32": 4, "VREV64": 8}[in.Op], size, m.read(in, 1))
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
	arg, last := func(i int) machine.Bytes { return m.read(in, i) }, len(in.Args)-1
	switch op := in.Op; op {
	case "VAND", "VBIC", "VORR", "VORN", "VEOR": // with an immediate, the destination is the other operand
		if op == "VEOR" && in.Args[1] == in.Args[2] {
			return m.Zeros(in.size(0))
		}
		return m.Zip(8, arg(last-1), arg(last), func(x, y *term.Term) *term.Term {
			z, _, _ := m.Compute(op[1:], x, y, false)
			return z
		})
	case "VMVN":
		return m.Map(8, arg(1), m.Not)
	case "VBSL":
		return m.Blend(arg(0), arg(1), arg(2))
	case "VBIT":
		return m.Blend(arg(2), arg(1), arg(0))
	case "VBIF":
		return m.Blend(arg(2), arg(0), arg(1))
	}
	return nil
}

// shift returns the result of a shift by a constant, or else nil.
func (m model) shift(in instruction) machine.Bytes {
	if len(in.Args) != 3 || in.Args[2].Kind != neon.Immediate {
		return nil
	}
	size, width, count, v := in.Bits/8, in.Bits, in.Args[2].Value, m.read(in, 1)
	right := func(x *term.Term) *term.Term {
		if in.Type[0] == 'S' {
			return m.SignedRight(x, count)
		}
		return m.Right(x, count)
	}
	switch k := int(count); in.Op {
	case "VSHL":
		return m.Map(size, v, func(x *term.Term) *term.Term { return m.Left(x, count) })
	case "VSHLL":
		m.Require(in.Type[0] != 'S')
		return m.Map(size, v, func(x *term.Term) *term.Term { return m.Left(m.ZeroExtend(x, 2*width), count) })
	case "VSHR":
		return m.Map(size, v, right)
	case "VSHRN":
		return m.Map(size, v, func(x *term.Term) *term.Term { return m.Slice(x, k, width/2) })
	case "VSRA":
		return m.Zip(size, m.read(in, 0), m.Map(size, v, right), m.Binary(term.Add))
	case "VSRI":
		return m.Zip(size, m.read(in, 0), v, m.InsertRight(k))
	}
	m.Require(in.Op == "VSLI" && count > 0)
	return m.Zip(size, m.read(in, 0), v, func(d, x *term.Term) *term.Term {
		return m.Concat(m.Slice(d, 0, int(count)), m.Slice(x, 0, width-int(count)))
	})
}

// lanewise returns the result of an instruction that computes with the lanes of two operands.
func (m model) lanewise(in instruction) machine.Bytes {
	m.Require(len(in.Args) == 3)
	size, width, x, y := in.Bits/8, in.Bits, m.read(in, 1), m.read(in, 2)
	if in.Args[2].Kind == neon.Lane {
		y = slices.Repeat(y, len(x)/size)
	}
	add := m.Binary(term.Add)
	widen := func(v machine.Bytes) machine.Bytes {
		return m.Map(size, v, func(t *term.Term) *term.Term { return m.ZeroExtend(t, 2*width) })
	}
	switch in.Op + "." + strings.TrimRight(in.Type, "0123456789") {
	case "VADD.I":
		return m.Zip(size, x, y, add)
	case "VSUB.I":
		return m.Zip(size, x, y, m.Binary(term.Sub))
	case "VMUL.I":
		return m.Zip(size, x, y, m.Binary(term.Mul))
	case "VPADD.I":
		both := slices.Concat(x, y)
		return m.Zip(size, m.Permute("VUZP", 0, size, both), m.Permute("VUZP", 1, size, both), add)
	case "VADDL.U":
		return m.Zip(2*size, widen(x), widen(y), add)
	case "VADDW.U":
		return m.Zip(2*size, x, widen(y), add)
	case "VMULL.U":
		return m.Zip(size, x, y, m.Product)
	case "VMLAL.U":
		return m.Zip(2*size, m.read(in, 0), m.Zip(size, x, y, m.Product), add)
	case "VMULL.P", "VMUL.P":
		m.Require(size == 1)
		return m.Zip(1, x, y, func(a, b *term.Term) *term.Term { return m.Slice(m.Call(term.Carryless, a, b), 0, 8*in.size(0)/len(x)) })
	case "VCEQ.I":
		return m.Zip(size, x, y, m.EqualMask)
	case "VTST.":
		return m.Zip(size, x, y, func(a, b *term.Term) *term.Term { return m.SignExtend(m.Not(m.IsZero(m.Apply(term.And, a, b))), width) })
	}
	m.Require(false)
	return nil
}
