package simd

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// arm64 is the meaning of each instruction. Go writes Arm's operands in reverse.
// Only whole vectors of 16 bytes are known.
type arm64 struct{ *Machine }

func (m arm64) step() {
	switch op := m.in.Op; op {
	case "MOVD":
		if m.operands(2); is[asmparse.Imm](m.Machine, 0) {
			m.set(1, m.source(0))
		} else if addr, ok := m.in.Args[0].(asmparse.Addr); ok {
			m.set(1, m.table(addr.Mem))
		} else {
			m.move(8)
		}
	case "MOVWU", "MOVW":
		m.require(op == "MOVWU" || is[asmparse.Mem](m.Machine, 1)) // MOVW extends the sign in a register
		m.move(4)
	case "MOVHU":
		m.loadWord(2)
	case "MOVBU":
		m.loadWord(1)
	case "ADD", "SUB", "MUL":
		m.require(len(m.in.Args) == 2 || len(m.in.Args) == 3)
		o := map[string]term.Op{"ADD": term.Add, "SUB": term.Sub, "MUL": term.Mul}[op]
		m.set(len(m.in.Args)-1, m.arithmetic(o, m.get(1), m.source(0)))
	case "UBFX":
		m.operands(4)
		low := m.immediate(0, 0, 63)
		field := m.Slice(m.word(m.get(1)), int(low), int(m.immediate(2, 1, int64(64-low))))
		m.setWord(3, field)
	case "CBNZ":
		m.operands(2)
		m.jumpIf(m.known(m.word(m.get(0))) != 0, 1)
	case "FMOVQ", "FMOVD":
		size := map[string]int{"FMOVQ": 16, "FMOVD": 8}[op]
		whole := func(i int) int {
			_, n := m.numbered(operand[asmparse.Reg](m.Machine, i), "F", 32)
			return n
		}
		if m.operands(2); is[asmparse.Mem](m.Machine, 0) {
			m.setVector(whole(1), m.load(0, size))
		} else {
			m.store(1, m.v(whole(0))[:size])
		}
	case "WORD":
		m.operands(1)
		m.decode(uint32(m.immediate(0, 0, math.MaxUint32)))
	case "VADDV":
		m.operands(2)
		n, size := m.arranged(operand[asmparse.Reg](m.Machine, 0))
		_, d := m.numbered(operand[asmparse.Reg](m.Machine, 1), "V", 32)
		sum := m.Const(8*size, 0)
		for _, lane := range m.Lanes(m.v(n), size) {
			sum = m.Apply(term.Add, sum, lane)
		}
		m.setVector(d, Join(sum))
	case "VMOV":
		m.operands(2)
		if from := operand[asmparse.Reg](m.Machine, 0); from.HasElem {
			_, n := m.numbered(from, "V", 32)
			m.require(from.Arrangement == "S" && from.Elem >= 0 && from.Elem < 4)
			m.setWord(1, m.Lanes(m.v(n), 4)[from.Elem])
			return
		}
		fallthrough
	default:
		d, size := m.arranged(operand[asmparse.Reg](m.Machine, len(m.in.Args)-1))
		m.setVector(d, m.compute(size))
	}
}

func (m arm64) source(i int) Scalar {
	if is[asmparse.Imm](m.Machine, i) {
		return m.Number(m.immediate(i, math.MinInt32, math.MaxInt32))
	}
	if s, ok := m.in.Args[i].(asmparse.Shifted); ok && s.Op == "<<" {
		return Scalar{Word: m.Left(m.word(m.register(s.Reg.Name)), uint64(s.Amount))}
	}
	return m.get(i)
}

func (m arm64) v(n int) Bytes { return m.vectors[n][:16] }

// arranged returns the number of a vector register, and the size of its lanes.
func (m arm64) arranged(r asmparse.Reg) (n, size int) {
	_, n = m.numbered(r, "V", 32)
	size = map[string]int{"B16": 1, "H8": 2, "S4": 4, "D2": 8}[r.Arrangement]
	m.require(size != 0 && !r.HasElem)
	return n, size
}

// compute returns the result of a vector instruction whose lanes have that size.
func (m arm64) compute(size int) Bytes {
	value := func(r asmparse.Reg) Bytes {
		n, has := m.arranged(r)
		m.require(has == size)
		return m.v(n)
	}
	read := func(i int) Bytes { return value(operand[asmparse.Reg](m.Machine, i)) }
	lanewise := func(op term.Op, size int) Bytes {
		m.operands(3)
		return m.zip(size, read(1), read(0), m.op(op))
	}
	pick := func(from func(i int) int) Bytes {
		m.operands(3)
		return m.gather(16, size, slices.Concat(read(1), read(0)), from)
	}
	n, second := 16/size, map[byte]int{'2': 1}[m.in.Op[len(m.in.Op)-1]]
	switch op := m.in.Op; op {
	case "VADD", "VSUB", "VUMIN", "VUMAX":
		return lanewise(map[string]term.Op{"VADD": term.Add, "VSUB": term.Sub, "VUMIN": term.Min, "VUMAX": term.Max}[op], size)
	case "VAND", "VORR", "VEOR":
		return lanewise(map[string]term.Op{"VAND": term.And, "VORR": term.Or, "VEOR": term.Xor}[op], 8)
	case "VADDP":
		return m.zip(size, pick(func(i int) int { return 2 * i }), pick(func(i int) int { return 2*i + 1 }), m.op(term.Add))
	case "VSHL":
		m.operands(3)
		return m.shift(size, read(1), m.Left, m.immediate(0, 0, int64(8*size-1)))
	case "VUSHR":
		m.operands(3)
		return m.shift(size, read(1), m.Right, m.immediate(0, 1, int64(8*size)))
	case "VMOV":
		m.operands(2)
		return read(0)
	case "VMOVI":
		m.operands(2)
		m.immediate(0, 0, 0)
		return m.zeros(16)
	case "VDUP":
		m.operands(2)
		return slices.Repeat(Join(m.Slice(m.word(m.get(0)), 0, 8*size)), n)
	case "VZIP1", "VZIP2":
		return pick(func(i int) int { return i%2*n + second*n/2 + i/2 })
	case "VUZP1", "VUZP2":
		return pick(func(i int) int { return 2*i + second })
	case "VTRN1", "VTRN2":
		return pick(func(i int) int { return i%2*n + i&^1 + second })
	case "VREV32":
		m.require(len(m.in.Args) == 2 && size < 4)
		return m.gather(16, size, read(0), func(i int) int { return i ^ (4/size - 1) })
	case "VEXT":
		m.require(len(m.in.Args) == 4 && size == 1)
		return slices.Concat(read(2), read(1))[m.immediate(0, 0, 15):][:16]
	case "VTBL":
		table := operand[asmparse.RegList](m.Machine, 1).Regs
		m.require(len(m.in.Args) == 3 && len(table) == 1 && size == 1)
		options := append(m.Lanes(value(table[0]), 1), m.Const(8, 0))
		return m.zip(1, read(0), read(0), func(index, _ *term.Term) *term.Term {
			return m.Pick(m.Apply(term.Min, index, m.Const(8, 16)), options)
		})
	}
	m.require(false)
	return nil
}

// decode runs an instruction that is given by its encoding (Arm's manual, section C7.2).
func (m arm64) decode(word uint32) {
	rd, size := int(word&31), 1<<(word>>22&3)
	d, a, b := m.v(rd), m.v(int(word>>5&31)), m.v(int(word>>16&31))
	if shift := word >> 16 & 127; word&0xff80fc00 == 0x4f000400 && shift >= 8 { // SSHR
		width := uint32(1) << (bits.Len32(shift) - 1)
		m.setVector(rd, m.shift(int(width/8), a, m.SignedRight, uint64(2*width-shift)))
		return
	}
	const mul, mls, sqrdmulh, ushl, smlal, smlal2 = 0x4e209c00, 0x6e209400, 0x6e20b400, 0x6e204400, 0x0e208000, 0x4e208000
	opcode := word & 0xff20fc00
	m.require(size == 2 || size == 4 || opcode == ushl)
	switch opcode {
	case mul:
		d = m.zip(size, a, b, m.op(term.Mul))
	case mls:
		d = m.zip(size, d, m.zip(size, a, b, m.op(term.Mul)), m.op(term.Sub))
	case sqrdmulh:
		d = m.zip(size, a, b, func(x, y *term.Term) *term.Term {
			if m.known(y) == 1<<(y.Width-1) { // only that number's square saturates
				m.Refuse("overflow: a product may saturate")
			}
			return m.RoundedProduct(x, y)
		})
	case ushl:
		d = m.zip(size, a, b, func(x, y *term.Term) *term.Term {
			count := int64(int8(m.known(y)))
			if count < 0 {
				return m.Right(x, uint64(-count))
			}
			return m.Left(x, uint64(count))
		})
	case smlal, smlal2:
		half := 8 * (word >> 30)
		d = m.zip(2*size, d, m.zip(size, a[half:][:8], b[half:][:8], m.SignedProduct), m.op(term.Add))
	default:
		m.require(false)
	}
	m.setVector(rd, d)
}
