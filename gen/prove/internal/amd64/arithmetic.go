package amd64

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

func (c cpu) logic(name string, width int) {
	var x, y word
	switch name {
	case "ANDN":
		c.form("rm", "r", "r")
		x, y = c.Not(c.get(1, width)), c.get(0, width)
	case "XOR":
		c.form("rmi", "rm")
		x, y = c.pair(1, 0, width)
	default:
		c.form("rmi", "rm")
		x, y = c.get(1, width), c.get(0, width)
	}
	t, zero := c.Apply(logic[name], x, y), c.Const(1, 0)
	if k := bits.Len64(y.K); c.SliceBitwise && t.Op == term.And && y.Is(1<<k-1) { // so that it depends on no other bits
		t = c.ZeroExtend(c.Slice(x, 0, k), width)
	}
	if name != "TEST" {
		c.set(len(c.In.Args)-1, t)
	}
	c.setFlags(t, zero, zero, c.negative(t))
}

// arithmetic adds or subtracts. It does not model OF, but for what a signed comparison needs.
func (c cpu) arithmetic(name string, width int) {
	var x, y, t, carry, less word
	switch name {
	case "ADD", "ADC":
		c.form("rmi", "rm")
		x, y = c.get(1, width), c.get(0, width)
	case "SUB", "SBB":
		c.form("rmi", "rm")
		x, y = c.pair(1, 0, width)
	case "CMP":
		c.form("rm", "rmi")
		x, y = c.pair(0, 1, width)
	case "NEG":
		c.form("rm")
		x, y = c.Const(width, 0), c.get(0, width)
	case "INC", "DEC":
		c.form("rm")
		x, y = c.get(0, width), c.Const(width, 1)
	}
	in := c.Const(1, 0)
	if name == "ADC" || name == "SBB" {
		in = c.Register(Carry)
	}
	if name == "ADD" || name == "ADC" || name == "INC" {
		t, carry = c.AddCarry(x, y, in), c.Carry(x, y, in)
		if in.Is(0) && y.Op == term.Const && y.K != 1<<(width-1) {
			less = c.SignedLess(x, c.Const(width, -y.K))
		}
	} else if t, carry = c.SubBorrow(x, y, in), c.Borrow(x, y, in); in.Is(0) {
		less = c.SignedLess(x, y)
	}
	if name != "CMP" {
		c.set(len(c.In.Args)-1, t)
	}
	if name != "INC" && name != "DEC" {
		c.setFlag(Carry, carry)
	}
	c.SetRegister(Result, c.SignExtend(t, c.full()))
	c.setFlag(Overflow, nil)
	c.setFlag(Less, less)
}

func (c cpu) multiply(name string, width int) {
	switch {
	case name == "MULX":
		c.form("rm", "r", "r")
		p := c.Product(c.Register("DX"), c.get(0, width))
		c.set(1, c.Slice(p, 0, width))
		c.set(2, c.Slice(p, width, width))
		return
	case name == "MUL":
		c.form("rm")
		p := c.Product(c.Register("AX"), c.get(0, width))
		c.SetRegister("AX", c.Slice(p, 0, width))
		c.SetRegister("DX", c.Slice(p, width, width))
	case name == "IMUL3":
		c.form("i", "rm", "r")
		c.set(2, c.Apply(term.Mul, c.get(1, width), c.get(0, width)))
	case len(c.In.Args) == 1:
		c.form("rm")
		c.Require(width == 64)
		x, y := c.Register("AX"), c.get(0, width)
		c.SetRegister("AX", c.Apply(term.Mul, x, y))
		c.SetRegister("DX", c.Call(term.SignedHigh, x, y))
	default:
		c.form("rmi", "r")
		c.set(1, c.Apply(term.Mul, c.get(1, width), c.get(0, width)))
	}
	c.setFlags(nil, nil, nil, nil)
}

// shift shifts or rotates by a constant. With three operands, the bits that enter are the second's.
func (c cpu) shift(name string, width int) {
	double, last := len(c.In.Args) == 3, len(c.In.Args)-1
	if double {
		c.form("i", "r", "rm")
		c.Require(name == "SHL" || name == "SHR")
	} else {
		c.form("i", "rm")
	}
	n := c.Immediate(0, 0, int64(width-1))
	x, k := c.get(last, width), int(n)
	var t, carry word
	switch {
	case n == 0:
		c.set(last, x)
		return
	case name == "ROL":
		t = c.RotateRight(x, -k)
	case name == "ROR":
		t = c.RotateRight(x, k)
	case name == "SAR":
		t, carry = c.SignedRight(x, n), c.Slice(x, k-1, 1)
	case name == "SHL" && double:
		t, carry = c.Concat(c.Slice(c.get(1, width), width-k, k), c.Slice(x, 0, width-k)), c.Slice(x, width-k, 1)
	case name == "SHL":
		t, carry = c.Left(x, n), c.Slice(x, width-k, 1)
	case double:
		t, carry = c.Concat(c.Slice(x, k, width-k), c.Slice(c.get(1, width), 0, k)), c.Slice(x, k-1, 1)
	default:
		t, carry = c.Right(x, n), c.Slice(x, k-1, 1)
	}
	if c.set(last, t); carry == nil {
		t = nil // a rotation does not set ZF or SF
	}
	c.setFlags(t, carry, nil, nil)
}

// shiftBy shifts x by a count of any size.
func (c cpu) shiftBy(shift func(word, uint64) word, x, count word) word {
	if !count.Data {
		return shift(x, c.Known(count))
	} else if c.Opaque {
		return c.Junk(x.Width)
	}
	options := make([]word, x.Width+1)
	for n := range options {
		options[n] = shift(x, uint64(n))
	}
	return c.Pick(c.Apply(term.Min, count, c.Const(count.Width, uint64(x.Width))), options)
}
