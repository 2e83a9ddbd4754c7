package simd

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// amd64 is the meaning of each instruction. Go writes Intel's operands in reverse.
type amd64 struct {
	*Machine
	flagged *term.Term    // what the zero flag tests, or nil if that is not followed
	masks   [8]*term.Term // K0 to K7
}

// onlyAVX512 lists the known mnemonics that AVX2 lacks.
var onlyAVX512 = strings.Fields(`KMOVD KMOVW VMOVDQU64 VMOVDQA64 VPANDQ VPORQ VPXORQ VPBLENDMW VPBLENDMD VPERMT2D
	VBROADCASTI32X4 VINSERTI32X4 VEXTRACTI32X4 VEXTRACTI64X4 VPMOVD2M VPMOVDW VPCOMPRESSD`)

func (m *amd64) step() {
	m.require(m.kernel.AVX512 || !slices.Contains(onlyAVX512, m.in.Op))
	switch m.in.Op {
	case "MOVQ", "MOVL":
		size := m.laneSize()
		if !is[asmparse.Imm](m.Machine, 0) {
			m.move(size)
			return
		}
		m.operands(2)
		m.set(1, m.Number(m.immediate(0, 0, math.MaxUint32)))
		m.flagged = nil // the assembler may clear a register with XOR
	case "MOVWLZX":
		m.loadWord(2)
	case "LEAQ":
		m.operands(2)
		m.set(1, m.table(operand[asmparse.Mem](m.Machine, 0)))
	case "ADDQ":
		m.operands(2)
		m.set(1, m.arithmetic(term.Add, m.get(1), m.source(0)))
		m.flagged = nil
	case "IMUL3Q":
		m.operands(3)
		m.set(2, m.arithmetic(term.Mul, m.get(1), m.source(0)))
		m.flagged = nil
	case "SHRQ":
		m.operands(2)
		m.set(1, Scalar{Word: m.Right(m.word(m.get(1)), m.immediate(0, 0, 63))})
		m.flagged = nil
	case "ANDQ":
		m.operands(2)
		mask := m.immediate(0, 1, math.MaxInt32)
		m.require(mask&(mask+1) == 0)
		m.setWord(1, m.Slice(m.word(m.get(1)), 0, bits.Len64(mask)))
		m.flagged = nil
	case "POPCNTL":
		m.operands(2)
		m.setWord(1, m.counts(m.word(m.get(0)), 32)[31])
		m.flagged = nil
	case "DECQ":
		m.operands(1)
		m.flagged = m.Apply(term.Sub, m.word(m.get(0)), m.Const(64, 1))
		m.set(0, Scalar{Word: m.flagged})
	case "JNE":
		m.require(len(m.in.Args) == 1 && m.flagged != nil)
		m.jumpIf(m.known(m.flagged) != 0, 0)
	case "KMOVD", "KMOVW":
		if m.operands(2); operand[asmparse.Reg](m.Machine, 0).Name[0] == 'K' {
			m.setWord(1, m.Slice(m.mask(0), 0, 8*m.laneSize()))
		} else {
			m.masks[m.maskRegister(1)] = m.low(m.get(0), m.laneSize()).Word
		}
	case "VZEROUPPER":
		m.operands(0)
		for i := range 16 {
			m.setVector(i, m.vectors[i][:16])
		}
	default:
		if !m.transfer() && !m.shuffle() && !m.sift() {
			m.compute()
		}
	}
}

// source reads a register, or a constant that sign extension leaves alone.
func (m *amd64) source(i int) Scalar {
	if is[asmparse.Imm](m.Machine, i) {
		return m.Number(m.immediate(i, math.MinInt32, math.MaxInt32))
	}
	return m.get(i)
}

// laneSize reads the mnemonic's last letter.
func (m *amd64) laneSize() int {
	return map[byte]int{'W': 2, 'D': 4, 'L': 4, 'Q': 8}[m.in.Op[len(m.in.Op)-1]]
}

func (m *amd64) maskRegister(i int) int {
	_, n := m.numbered(operand[asmparse.Reg](m.Machine, i), "K", 8)
	m.require(m.kernel.AVX512 && n != 0)
	return n
}

func (m *amd64) mask(i int) *term.Term {
	k := m.masks[m.maskRegister(i)]
	if k == nil {
		m.Refuse("%s is undefined", m.in.Args[i])
	}
	return k
}

// vector returns the number and size of the register at operand i.
func (m *amd64) vector(i int) (n, size int) {
	letter, n := m.numbered(operand[asmparse.Reg](m.Machine, i), "XYZ", 32)
	m.require(m.kernel.AVX512 || letter != 'Z' && n < 16)
	return n, 16 << (letter - 'X')
}

// read returns that many bytes of memory, or a register of that size.
func (m *amd64) read(i, size int) Bytes {
	if is[asmparse.Mem](m.Machine, i) {
		return m.load(i, size)
	}
	n, has := m.vector(i)
	m.require(has == size)
	return m.vectors[n][:size]
}

// write sets the last operand.
func (m *amd64) write(v Bytes) {
	last := len(m.in.Args) - 1
	if is[asmparse.Mem](m.Machine, last) {
		m.store(last, v)
		return
	}
	n, size := m.vector(last)
	m.require(size == len(v))
	m.setVector(n, v)
}

// size returns that of the last of n operands, a register.
func (m *amd64) size(n int) int {
	m.operands(n)
	_, size := m.vector(n - 1)
	return size
}

// sources returns Intel's first and second source, which come before the last of n operands.
func (m *amd64) sources(n int) (a, b Bytes) {
	size := m.size(n)
	return m.read(n-2, size), m.read(n-3, size)
}

// compute runs an instruction that works on each lane alone.
func (m *amd64) compute() {
	size := m.laneSize()
	var f binary
	switch op := m.in.Op; op {
	case "VPADDW", "VPADDD", "VPADDQ":
		f = m.op(term.Add)
	case "VPSUBW", "VPSUBD":
		f = m.op(term.Sub)
	case "VPMULLW", "VPMULLD":
		f = m.op(term.Mul)
	case "VPMINUW", "VPMINUD":
		f = m.op(term.Min)
	case "VPMAXUD":
		f = m.op(term.Max)
	case "VPAND", "VPANDQ":
		size, f = 8, m.op(term.And)
	case "VPOR", "VPORQ":
		size, f = 8, m.op(term.Or)
	case "VPXOR", "VPXORQ":
		if a, _ := m.sources(3); m.in.Args[0].String() == m.in.Args[1].String() {
			m.write(m.zeros(len(a)))
			return
		}
		size, f = 8, m.op(term.Xor)
	case "VPMULHRSW":
		f = m.RoundedProduct
	case "VPMULDQ":
		f = func(x, y *term.Term) *term.Term { return m.SignedProduct(m.Slice(x, 0, 32), m.Slice(y, 0, 32)) }
	case "VPMADDWD":
		f = func(x, y *term.Term) *term.Term {
			half := func(low int) *term.Term { return m.SignedProduct(m.Slice(x, low, 16), m.Slice(y, low, 16)) }
			return m.Apply(term.Add, half(0), half(16))
		}
	case "VPSLLVD", "VPSLLVQ":
		f = func(x, y *term.Term) *term.Term { return m.Left(x, m.known(y)) }
	case "VPSRLVD":
		f = func(x, y *term.Term) *term.Term { return m.Right(x, m.known(y)) }
	case "VPSLLW", "VPSLLD", "VPSLLQ", "VPSRLW", "VPSRLD", "VPSRLQ", "VPSRAD":
		shift := map[string]func(*term.Term, uint64) *term.Term{"LL": m.Left, "RL": m.Right, "RA": m.SignedRight}[op[3:5]]
		m.require(is[asmparse.Reg](m.Machine, 1))
		m.write(m.shift(size, m.read(1, m.size(3)), shift, m.immediate(0, 0, 255)))
		return
	default:
		m.require(false)
	}
	a, b := m.sources(3)
	m.write(m.zip(size, a, b, f))
}
