package arm64

import (
	"math/bits"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

var shifts = map[string]string{"LSL": "<<", "LSR": ">>", "ASR": "->", "ROR": "@>"}

// scalar runs an instruction on the general registers. One that ends in W has words of 32 bits.
func (m model) scalar() {
	switch op := m.In.Op; op {
	case "MOVD":
		m.Operands(2)
		if addr, ok := m.In.Args[0].(asmparse.Addr); ok {
			m.Require(addr.Mem.Index == "" && addr.Mem.Base != "")
			m.set(m.Address(addr.Mem))
		} else {
			m.Require(!machine.Is[asmparse.Shifted](m.Machine, 0))
			m.set(m.source(m.stackOr(0), 64))
		}
		return
	case "MOVWU", "MOVHU", "MOVBU":
		m.Operands(2)
		m.set(m.get(0, 8*moves[op].size))
		return
	case "MRS":
		m.Operands(2)
		m.Require(m.In.Args[0] == asmparse.Special{Name: "DIT"})
		m.set(m.Junk(64))
		return
	}

	op, narrow := strings.CutSuffix(m.In.Op, "W")
	width := 64
	if narrow {
		width = 32
	}
	position := func(i int) int { return int(m.Immediate(i, 0, int64(width-1))) }
	factors := func() (x, y *term.Term) {
		m.Require(m.last() == 1 || m.last() == 2)
		return m.get(1, width), m.get(0, width)
	}
	switch op {
	case "LSL", "LSR", "ASR", "ROR":
		m.Require(m.last() == 1 || m.last() == 2)
		m.set(m.Shift(m.get(1, width), shifts[op], position(0)))
	case "UBFX", "SBFX":
		m.Operands(4)
		field := m.Slice(m.get(1, width), position(0), int(m.Immediate(2, 1, int64(width-position(0)))))
		if op == "SBFX" {
			field = m.SignExtend(field, width)
		}
		m.set(field)
	case "EXTR": // the low word comes first
		m.Operands(4)
		if k, low := position(0), m.get(1, width); k == 0 {
			m.set(low)
		} else {
			m.set(m.Concat(m.Slice(low, k, width-k), m.Slice(m.get(2, width), 0, k)))
		}
	case "REV":
		m.Operands(2)
		m.set(m.Word(m.Reverse(width/8, 1, machine.Join(m.get(0, width)))))
	case "MVN":
		m.Operands(2)
		m.Require(!machine.Is[asmparse.Imm](m.Machine, 0))
		m.set(m.Not(m.source(m.In.Args[0], width)))

	case "MUL":
		m.set(m.Binary(term.Mul)(factors()))
	case "UMULH":
		m.Require(!narrow)
		m.set(m.Slice(m.Product(factors()), 64, 64))
	case "SMULH":
		m.Require(!narrow)
		x, y := factors()
		m.set(m.Call(term.SignedHigh, x, y))
	case "MADD": // the addend is second
		m.Operands(4)
		m.set(m.Apply(term.Add, m.get(1, width), m.Apply(term.Mul, m.get(2, width), m.get(0, width))))

	case "CSEL":
		m.Operands(4)
		m.set(m.Select(m.holds(), m.get(1, width), m.get(2, width)))
	case "CSNEG":
		m.Operands(4)
		m.set(m.Select(m.holds(), m.get(1, width), m.Apply(term.Sub, m.Const(width, 0), m.get(2, width))))
	case "CSET":
		m.Operands(2)
		m.set(m.holds())
	case "CSETM":
		m.Operands(2)
		m.set(m.SignExtend(m.holds(), width))
	case "CINC":
		m.Operands(3)
		if bit := m.holds(); bit.Data {
			m.set(m.AddCarry(m.get(1, width), m.Const(width, 0), bit))
		} else {
			m.set(m.Plus(m.get(1, width), int64(bit.K)))
		}
	case "CCMP":
		m.conditionalCompare(width)
	default:
		m.arithmetic(op, width)
	}
}

// stackOr returns operand i, with RSP as an address.
func (m model) stackOr(i int) asmparse.Operand {
	if m.In.Args[i] == (asmparse.Reg{Name: "RSP"}) {
		return asmparse.Addr{Mem: asmparse.Mem{Base: "RSP"}}
	}
	return m.In.Args[i]
}

// source returns a register, a shifted register or an immediate.
func (m model) source(op asmparse.Operand, width int) *term.Term {
	switch op := op.(type) {
	case asmparse.Reg:
		return m.value(op, width)
	case asmparse.Shifted:
		return m.Shift(m.value(op.Reg, width), op.Op, op.Amount)
	case asmparse.Imm:
		m.Require(bits.Len64(uint64(op.Value)) <= width)
		return m.Const(width, uint64(op.Value))
	}
	m.Require(op == asmparse.Addr{Mem: asmparse.Mem{Base: "RSP"}} && width == 64)
	return m.Register("RSP")
}

var (
	comparisons = map[string]string{"CMP": "SUBS", "CMN": "ADDS", "TST": "ANDS"}
	negations   = map[string]string{"NEG": "SUB", "NEGS": "SUBS", "NGC": "SBC", "NGCS": "SBCS"}
)

// arithmetic runs OP y, x, dst, which means dst = x OP y, and its short forms and aliases.
// Only a mnemonic that ends in S changes the flags.
func (m model) arithmetic(op string, width int) {
	m.Require(m.last() == 1 || m.last() == 2)
	second, first, dst := m.In.Args[0], asmparse.Operand(m.reg(1)), m.reg(m.last())
	if full, ok := comparisons[op]; ok && m.last() == 1 {
		op, dst = full, zeroRegister
	} else if full, ok := negations[op]; ok && m.last() == 1 {
		op, first = full, zeroRegister
	}
	op, setsFlags := strings.CutSuffix(op, "S")
	switch second := second.(type) {
	case asmparse.Imm:
		// Beside an immediate, ZR may be encoded as the stack pointer. The assembler may
		// split or negate a long immediate, which would change the carry.
		m.Require(first != zeroRegister && op != "ADC" && op != "SBC")
		m.Require(!setsFlags || op == "AND" || uint64(second.Value) < 4096)
		if op == "ADD" || op == "SUB" {
			first = m.stackOr(1)
		}
	case asmparse.Shifted:
		m.Require(op != "ADC" && op != "SBC" && (second.Op != "@>" || op != "ADD" && op != "SUB"))
	default:
		m.reg(0)
	}
	x, y := m.Const(width, 0), m.Const(width, 0)
	if first != second || op != "SUB" && op != "SBC" && op != "EOR" { // or else they cancel
		x, y = m.source(first, width), m.source(second, width)
	}

	z, carry, less := m.Compute(op, x, y, setsFlags)
	if setsFlags && (op == "AND" || op == "BIC") {
		carry, less = m.Const(1, 0), m.SignedLess(z, m.Const(width, 0))
	}
	if m.Require(z != nil && setsFlags == (carry != nil)); setsFlags {
		m.SetFlags(z, carry, less)
	}
	if !setsFlags || dst != zeroRegister {
		m.assign(dst, z)
	}
}

// conditionalCompare runs CCMP cond, x, y, nzcv. It is CMP y, x if cond holds, and else sets the flags to nzcv.
func (m model) conditionalCompare(width int) {
	m.Operands(4)
	holds, x, nzcv := m.holds(), m.get(1, width), m.Immediate(3, 0, 11) // no result is both negative and zero
	var y *term.Term
	if machine.Is[asmparse.Imm](m.Machine, 2) {
		y = m.Const(width, m.Immediate(2, 0, 31))
	} else {
		y = m.get(2, width)
	}
	m.SetFlags(
		m.Select(holds, m.Apply(term.Sub, x, y), m.Const(width, [...]uint64{1, 0, 1<<64 - 1}[nzcv>>2])),
		m.Select(holds, m.Not(m.Less(x, y)), m.Const(1, nzcv>>1)),
		m.Select(holds, m.SignedLess(x, y), m.Const(1, nzcv>>3^nzcv)))
}
