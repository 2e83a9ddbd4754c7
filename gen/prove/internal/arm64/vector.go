package arm64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// vector runs an instruction on the vector registers.
func (m model) vector() {
	switch op, dst := m.In.Op, m.reg(m.last()); {
	case op == "FMOVD":
		if m.Operands(2); dst.Name[0] == 'F' {
			m.SetVector(m.whole(dst, "F"), machine.Join(m.get(0, 64)))
		} else {
			m.set(m.Word(m.Vector(m.whole(m.reg(0), "F"), 8)))
		}
	case op == "VMOV" && dst.HasElem:
		m.Operands(2)
		_, _, size := m.locate(dst)
		m.setElement(dst, m.oneLane(size))
	case op == "VMOV" && dst.Arrangement == "":
		m.Operands(2)
		m.set(m.Word(m.element(m.reg(0))))
	case op == "VADDV":
		m.Operands(2)
		n, a := m.arranged(m.reg(0))
		m.Require(a.bytes >= 4*a.lane)
		m.SetVector(m.whole(dst, "V"), machine.Join(m.sum(m.Lanes(m.Vector(n, a.bytes), a.lane)...)))
	case op == "VPMULL" || op == "VPMULL2":
		m.Operands(3)
		a := arrangement{8, 8}
		if dst.Arrangement == "H8" {
			a.lane = 1
		}
		if op == "VPMULL2" {
			a.bytes = 16
		}
		factors := func(i int) []*term.Term {
			return m.Lanes(machine.Join(m.Get(m.VectorPlace(m.like(i, a))+machine.Place(a.bytes/16))), a.lane)
		}
		products := factors(1)
		for i, y := range factors(0) {
			products[i] = m.Slice(m.Call(term.Carryless, products[i], y), 0, 16*a.lane)
		}
		m.SetVector(m.like(2, arrangement{16, 2 * a.lane}), machine.Join(products...))
	default:
		d, a := m.arranged(dst)
		m.Require(a.lane < a.bytes)
		v := m.permute(a)
		if v == nil {
			v = m.bitwise(a)
		}
		if v == nil {
			v = m.lanewise(a)
		}
		m.SetVector(d, v)
	}
}

// oneLane returns the first operand, a lane of that size or the low bytes of a general register.
func (m model) oneLane(size int) machine.Bytes {
	if !m.reg(0).HasElem {
		return machine.Join(m.get(0, 8*size))
	}
	v := m.element(m.reg(0))
	m.Require(len(v) == size)
	return v
}

func (m model) read(i int, a arrangement) machine.Bytes { return m.Vector(m.like(i, a), a.bytes) }

func (m model) sum(words ...*term.Term) *term.Term {
	t := words[0]
	for _, w := range words[1:] {
		t = m.Apply(term.Add, t, w)
	}
	return t
}

// both returns the second operand, and then the first.
func (m model) both(a arrangement) machine.Bytes {
	m.Operands(3)
	return slices.Concat(m.read(1, a), m.read(0, a))
}

// permute returns the result of an instruction that only moves lanes, or else nil.
func (m model) permute(a arrangement) machine.Bytes {
	n := a.bytes / a.lane
	switch op := m.In.Op; op {
	case "VMOV":
		m.Require(m.last() == 1 && a.lane == 1)
		return m.read(0, a)
	case "VMOVI":
		m.Require(m.last() == 1 && a.lane == 1)
		return m.Constant(slices.Repeat([]byte{byte(m.Immediate(0, 0, 255))}, n))
	case "VDUP":
		m.Operands(2)
		return slices.Repeat(m.oneLane(a.lane), n)
	case "VZIP1", "VZIP2", "VUZP1", "VUZP2", "VTRN1", "VTRN2":
		return m.Permute(op[:4], int(op[4]-'1'), a.lane, m.both(a))
	case "VREV32", "VREV64":
		group := map[string]int{"VREV32": 4, "VREV64": 8}[op]
		m.Require(m.last() == 1 && a.lane < group)
		return m.Reverse(group, a.lane, m.read(0, a))
	case "VEXT":
		m.Require(m.last() == 3 && a.lane == 1)
		return slices.Concat(m.read(2, a), m.read(1, a))[m.Immediate(0, 0, int64(n-1)):][:n]
	case "VTBL":
		numbers, has := m.list(1)
		m.Require(m.last() == 2 && len(numbers) == 1 && has == arrangement{16, 1} && a.lane == 1)
		return m.LookUp(m.Vector(numbers[0], 16), m.read(0, a))
	}
	return nil
}

// bitwise returns the result of an instruction that treats all bits alike, or else nil.
func (m model) bitwise(a arrangement) machine.Bytes {
	in := func(i int) machine.Bytes { m.Require(a.lane == 1); return m.read(i, a) }
	zip := func(op term.Op, x, y machine.Bytes) machine.Bytes { return m.Zip(8, x, y, m.Binary(op)) }
	blend := func(mask, set, unset machine.Bytes) machine.Bytes {
		m.Operands(3)
		return m.blend(mask, set, unset)
	}
	switch op := m.In.Op; op {
	case "VAND", "VORR", "VEOR":
		if m.Operands(3); op == "VEOR" && m.like(0, a) == m.like(1, a) {
			return m.Zeros(a.bytes)
		}
		return zip(map[string]term.Op{"VAND": term.And, "VORR": term.Or, "VEOR": term.Xor}[op], in(1), in(0))
	case "VBSL":
		return blend(in(2), in(1), in(0))
	case "VBIT":
		return blend(in(0), in(1), in(2))
	case "VBIF":
		return blend(in(0), in(2), in(1))
	case "VEOR3":
		m.Require(m.last() == 3 && a.bytes == 16)
		return zip(term.Xor, zip(term.Xor, in(2), in(1)), in(0))
	case "VBCAX":
		m.Require(m.last() == 3 && a.bytes == 16)
		return zip(term.Xor, in(2), m.Zip(8, in(1), in(0), m.andNot))
	}
	return nil
}

var laneOps = map[string]term.Op{"VADD": term.Add, "VSUB": term.Sub, "VUMIN": term.Min, "VUMAX": term.Max}

// lanewise returns the result of an instruction that computes with lanes.
func (m model) lanewise(a arrangement) machine.Bytes {
	op, width := m.In.Op, 8*a.lane
	zip := func(i, j int, f machine.Binary) machine.Bytes { return m.Zip(a.lane, m.read(i, a), m.read(j, a), f) }
	if op == "VXAR" {
		m.Require(m.last() == 3 && a.lane == 8)
		count := int(m.Immediate(0, 0, 63))
		return zip(2, 1, func(x, y *term.Term) *term.Term { return m.RotateRight(m.Apply(term.Xor, x, y), count) })
	}
	m.Operands(3)
	right := func(x *term.Term) *term.Term { return m.Right(x, m.Immediate(0, 1, int64(width))) }
	switch op {
	case "VADD", "VSUB", "VUMIN", "VUMAX":
		m.Require(a.lane < 8 || op[1] != 'U')
		return zip(1, 0, m.Binary(laneOps[op]))
	case "VADDP":
		even, odd := m.Permute("VUZP", 0, a.lane, m.both(a)), m.Permute("VUZP", 1, a.lane, m.both(a))
		return m.Zip(a.lane, even, odd, m.Binary(term.Add))
	case "VCMEQ":
		return zip(1, 0, m.equalMask)
	case "VRAX1":
		m.Require(a.lane == 8)
		return zip(1, 0, func(x, y *term.Term) *term.Term { return m.Apply(term.Xor, x, m.RotateRight(y, -1)) })
	case "VSHL":
		count := m.Immediate(0, 0, int64(width-1))
		return m.Map(a.lane, m.read(1, a), func(x *term.Term) *term.Term { return m.Left(x, count) })
	case "VUSHR":
		return m.Map(a.lane, m.read(1, a), right)
	case "VUSRA":
		return zip(2, 1, func(d, x *term.Term) *term.Term { return m.sum(d, right(x)) })
	case "VSRI":
		return zip(2, 1, m.InsertRight(int(m.Immediate(0, 1, int64(width-1)))))
	}
	m.Require(false)
	return nil
}

// andNot returns x without the bits of y.
func (m model) andNot(x, y *term.Term) *term.Term { return m.Apply(term.And, x, m.Not(y)) }

// blend takes each bit from set or from unset, as that of the mask is.
func (m model) blend(mask, set, unset machine.Bytes) machine.Bytes {
	return m.Zip(8, m.Zip(8, set, mask, m.Binary(term.And)), m.Zip(8, unset, mask, m.andNot), m.Binary(term.Or))
}

// equalMask returns all ones if x is y, and else zero.
func (m model) equalMask(x, y *term.Term) *term.Term {
	return m.SignExtend(m.IsZero(m.Apply(term.Xor, x, y)), x.Width)
}
