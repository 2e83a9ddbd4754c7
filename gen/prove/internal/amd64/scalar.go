package amd64

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

var (
	widths     = map[byte]int{'B': 8, 'W': 16, 'L': 32, 'D': 32, 'Q': 64} // by a mnemonic's last letter
	extensions = map[string]int{"MOVBLZX": 8, "MOVBQZX": 8, "MOVWLZX": 16, "MOVWQZX": 16, "MOVLQZX": 32}
	logic      = map[string]term.Op{"AND": term.And, "TEST": term.And, "ANDN": term.And, "OR": term.Or, "XOR": term.Xor}
)

// scalar runs an instruction that names no vector register.
func (c cpu) scalar() {
	switch op := c.In.Op; {
	case op == "RET":
		c.form()
		c.Return()
	case op == "CALL":
		c.form("m")
		c.CallSubroutine(0)
	case op == "JMP":
		c.Operands(1)
		c.Jump(0)
	case op[0] == 'J':
		c.Operands(1)
		c.Branch(c.condition(op[1:]), 0)
	case op == "PCALIGN":
		c.form("i")
	case op == "LFENCE":
		c.form()
	case op == "LDMXCSR": // no instruction that is known here depends on MXCSR
		c.form("m")
		c.get(0, 32)
	case op == "STMXCSR":
		c.form("m")
		c.set(0, c.Junk(32))
	case op == "CPUID":
		c.form()
		for _, name := range [...]string{"AX", "BX", "CX", "DX"} {
			c.SetRegister(name, c.ZeroExtend(c.Junk(32), c.full()))
		}
	case op == "VZEROUPPER":
		c.form()
		for n := range 16 {
			c.ClearVector(n, 16)
		}
	case strings.HasPrefix(op, "CMOV") && len(op) > 5 && widths[op[4]] == c.full():
		c.form("rm", "r")
		c.set(1, c.Choose(c.condition(op[5:]), c.get(0, c.full()), c.get(1, c.full())))
	case extensions[op] != 0:
		c.form("rm", "r")
		c.Require(widths[op[4]] <= c.full())
		c.set(1, c.ZeroExtend(c.get(0, extensions[op]), c.full()))
	default:
		name, width := op[:len(op)-1], widths[op[len(op)-1]]
		c.Require(width != 0 && width <= c.full() && (name == "KMOV" || op[len(op)-1] != 'D'))
		c.sized(name, width)
	}
}

// sized runs an instruction whose last letter gives its width.
func (c cpu) sized(name string, width int) {
	switch name {
	case "MOV":
		c.form("rmi", "rm")
		if width == 64 && c.kind(0) == 'i' && c.kind(1) == 'r' { // the one form with a long constant
			c.set(1, c.Const(64, c.Immediate(0, -1<<63, 1<<63-1)))
		} else {
			c.set(1, c.get(0, width))
		}
	case "KMOV":
		c.form("rk", "rk")
		c.set(1, c.ZeroExtend(c.get(0, width), 64))
	case "KXOR":
		c.form("k", "k", "k")
		x, y := c.pair(1, 0, width)
		c.set(2, c.ZeroExtend(c.Apply(term.Xor, x, y), 64))
	case "LEA":
		c.form("m", "r")
		c.set(1, c.Slice(c.address(0), 0, width))
	case "NOT":
		c.form("rm")
		c.set(0, c.Not(c.get(0, width)))
	case "BSWAP":
		c.form("r")
		c.Require(width >= 32)
		c.set(0, c.Word(c.Gather(width/8, 1, machine.Join(c.get(0, width)), func(i int) int { return width/8 - 1 - i })))
	case "AND", "OR", "XOR", "TEST", "ANDN":
		c.logic(name, width)
	case "ADD", "ADC", "SUB", "SBB", "CMP", "NEG", "INC", "DEC":
		c.arithmetic(name, width)
	case "ADCX", "ADOX":
		c.form("rm", "r")
		flag := Carry
		if name == "ADOX" {
			flag = Overflow
		}
		x, y, carry := c.get(1, width), c.get(0, width), c.Register(flag)
		c.set(1, c.AddCarry(x, y, carry))
		if c.setFlag(flag, c.Carry(x, y, carry)); flag == Overflow {
			c.setFlag(Less, nil)
		}
	case "MUL", "MULX", "IMUL", "IMUL3":
		c.Require(width == c.full())
		c.multiply(name, width)
	case "SHL", "SHR", "SAR", "ROL", "ROR":
		c.shift(name, width)
	case "RORX":
		c.form("i", "rm", "r")
		c.set(2, c.RotateRight(c.get(1, width), int(c.Immediate(0, 0, int64(width-1)))))
	case "BTS":
		c.form("ri", "r")
		c.set(1, c.Apply(term.Or, c.get(1, width), c.shiftBy(c.Left, c.Const(width, 1), c.modulo(c.get(0, width), width))))
		c.setFlags(nil, nil, nil, nil)
	case "POPCNT":
		c.form("rm", "r")
		c.Require(width == 32)
		c.set(1, c.counts(c.get(0, 32), 32)[31])
		c.setFlags(nil, nil, nil, nil)
	default:
		c.Require(false)
	}
}

// pair reads two operands of an instruction to which only their difference matters.
func (c cpu) pair(i, j, width int) (x, y word) {
	if c.same(i, j) {
		return c.Const(width, 0), c.Const(width, 0)
	}
	return c.get(i, width), c.get(j, width)
}

// modulo reduces t by a power of two.
func (c cpu) modulo(t word, n int) word { return c.Apply(term.And, t, c.Const(t.Width, uint64(n-1))) }

// counts returns, for each i below n, how many of t's bits up to bit i are set.
func (c cpu) counts(t word, n int) (counts []word) {
	count := c.Const(32, 0)
	for i := range n {
		count = c.Apply(term.Add, count, c.ZeroExtend(c.Slice(t, i, 1), 32))
		counts = append(counts, count)
	}
	return counts
}
