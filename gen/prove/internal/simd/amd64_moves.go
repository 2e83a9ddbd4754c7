package simd

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// transfer runs an instruction that moves a vector or one piece of it, and reports whether it is one.
func (m *amd64) transfer() bool {
	switch m.in.Op {
	case "VMOVDQU", "VMOVDQU64", "VMOVDQA64":
		m.operands(2)
		register := 0
		if is[asmparse.Mem](m.Machine, 0) {
			register = 1
		}
		m.require(m.in.Op != "VMOVDQA64" || is[asmparse.Reg](m.Machine, 1-register)) // alignment is not followed
		_, size := m.vector(register)
		m.write(m.read(0, size))
	case "VMOVD":
		if m.operands(2); operand[asmparse.Reg](m.Machine, 0).Name[0] == 'X' {
			m.setWord(1, m.Lanes(m.read(0, 16)[:4], 4)[0])
		} else {
			m.require(m.size(2) == 16)
			m.write(append(Join(m.Slice(m.word(m.get(0)), 0, 32)), m.zeros(12)...))
		}
	case "VPBROADCASTD":
		if n := m.size(2) / 4; is[asmparse.Mem](m.Machine, 0) {
			m.write(slices.Repeat(m.load(0, 4), n))
		} else {
			m.write(slices.Repeat(m.read(0, 16)[:4], n))
		}
	case "VBROADCASTI128", "VBROADCASTI32X4":
		m.write(slices.Repeat(m.load(0, 16), m.size(2)/16))
	case "VINSERTI128", "VINSERTI32X4":
		v := slices.Clone(m.read(2, m.size(4)))
		copy(v[16*m.immediate(0, 0, int64(len(v)/16-1)):], m.read(1, 16))
		m.write(v)
	case "VEXTRACTI128", "VEXTRACTI32X4", "VEXTRACTI64X4":
		m.operands(3)
		piece := 16
		if m.in.Op == "VEXTRACTI64X4" {
			piece = 32
		}
		_, size := m.vector(1)
		m.write(m.read(1, size)[piece*int(m.immediate(0, 0, int64(size/piece-1))):][:piece])
	default:
		return false
	}
	return true
}

// shuffle runs an instruction that picks lanes, and reports whether it is one.
func (m *amd64) shuffle() bool {
	// Of two sources side by side, lane from(i, n) goes to lane i, where each has n.
	pick := func(size int, a, b Bytes, from func(i, n int) int) Bytes {
		return m.gather(len(a), size, slices.Concat(a, b), func(i int) int { return from(i, len(a)/size) })
	}
	blend := func(size int, a, b Bytes, mask uint64) Bytes {
		return pick(size, a, b, func(i, n int) int { return i + n*int(mask>>i&1) })
	}
	control := func() int { return int(m.immediate(0, 0, 255)) }
	switch m.in.Op {
	case "VPSHUFB":
		a, b := m.sources(3)
		index := m.indexes(b, 1)
		m.write(pick(1, a, nil, func(i, _ int) int {
			if index[i] >= 128 {
				return -1
			}
			return i&^15 + index[i]&15
		}))
	case "VPSHUFD":
		c, masked := control(), len(m.in.Args) == 4
		size := m.size(min(max(len(m.in.Args), 3), 4))
		v := pick(4, m.read(1, size), nil, func(i, _ int) int { return i&^3 + c>>(i%4*2)&3 })
		if masked {
			v = blend(4, m.read(3, size), v, m.known(m.mask(2)))
		}
		m.write(v)
	case "VSHUFPS":
		a, b := m.sources(4)
		c := control()
		m.write(pick(4, a, b, func(i, n int) int { return i%4/2*n + i&^3 + c>>(i%4*2)&3 }))
	case "VPUNPCKLDQ", "VPUNPCKHDQ":
		a, b := m.sources(3)
		first := map[string]int{"VPUNPCKHDQ": 2}[m.in.Op]
		m.write(pick(4, a, b, func(i, n int) int { return i%2*n + i&^3 + first + i%4/2 }))
	case "VPERM2I128":
		a, b := m.sources(4)
		c := control()
		m.require(len(a) == 32 && c&^0x33 == 0)
		m.write(pick(16, a, b, func(i, _ int) int { return c >> (4 * i) & 3 }))
	case "VPERMT2D":
		a, b := m.sources(3)
		index := m.indexes(a, 4)
		m.write(pick(4, m.read(2, len(b)), b, func(i, n int) int { return index[i] & (2*n - 1) }))
	case "VPBLENDW", "VPBLENDD":
		a, b := m.sources(4)
		m.write(blend(m.laneSize(), a, b, uint64(control())*0x101))
	case "VPBLENDMW", "VPBLENDMD":
		size := m.size(4)
		m.write(blend(m.laneSize(), m.read(1, size), m.read(0, size), m.known(m.mask(2))))
	default:
		return false
	}
	return true
}
