// Package armbase has what the models of arm and arm64 share: the flags, the conditions,
// and operations on words and lanes. So the two give a claim the same kinds of terms.
package armbase

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// The flags.
const (
	FlagCarry  = "the flag C"
	FlagLess   = "the flags N and V" // whether they differ
	FlagResult = "the flags N and Z" // a word that is negative if N is set, and zero if Z is
)

// A Model is a machine that has those flags.
type Model struct{ *machine.Machine }

// NotIf returns t, or its complement.
func (m Model) NotIf(invert bool, t *term.Term) *term.Term {
	if invert {
		return m.Not(t)
	}
	return t
}

// Condition returns a bit that is set if the flags meet a condition.
func (m Model) Condition(name string) *term.Term {
	switch name {
	case "EQ", "NE":
		return m.NotIf(name == "NE", m.IsZero(m.Register(FlagResult)))
	case "MI", "PL":
		return m.NotIf(name == "PL", m.SignedLess(m.Register(FlagResult), m.Narrow(m.Number(0))))
	case "CS", "HS", "CC", "LO":
		return m.NotIf(name == "CC" || name == "LO", m.Register(FlagCarry))
	case "LT", "GE":
		return m.NotIf(name == "GE", m.Register(FlagLess))
	case "HI", "LS":
		return m.NotIf(name == "LS", m.Apply(term.And, m.Condition("CS"), m.Condition("NE")))
	case "GT", "LE":
		return m.NotIf(name == "LE", m.Apply(term.And, m.Condition("GE"), m.Condition("NE")))
	}
	m.Require(false)
	return nil
}

// SetFlags sets them all. Each that is nil gets junk.
func (m Model) SetFlags(result, carry, less *term.Term) {
	if carry == nil {
		carry = m.Junk(1)
	}
	if less == nil {
		less = m.Junk(1)
	}
	m.SetRegister(FlagResult, m.SignExtend(result, 8*m.Kernel.Arch.WordSize))
	m.SetRegister(FlagCarry, carry)
	m.SetRegister(FlagLess, less)
}

// Shift takes its operator as an operand spells it.
func (m Model) Shift(x *term.Term, op string, count int) *term.Term {
	m.Require(count >= 0 && count < x.Width)
	switch op {
	case "<<":
		return m.Left(x, uint64(count))
	case ">>":
		return m.Right(x, uint64(count))
	case "->":
		return m.SignedRight(x, uint64(count))
	}
	m.Require(op == "@>")
	return m.RotateRight(x, count)
}

// Compute returns x op y, for an addition, a subtraction or a bitwise operation, or else nil.
// If flags is set, it also returns those of a sum or a difference, each nil if it is not known.
func (m Model) Compute(op string, x, y *term.Term, flags bool) (z, carry, less *term.Term) {
	switch bit := m.Const(1, 0); op {
	case "ADD", "ADC":
		if op == "ADC" {
			bit = m.Register(FlagCarry)
		}
		if z = m.AddCarry(x, y, bit); flags {
			carry = m.Carry(x, y, bit)
		}
		if flags && bit.Is(0) && y.Op == term.Const && y.Signed() >= 0 {
			less = m.SignedLess(x, m.Const(x.Width, -y.K))
		}
	case "SUB", "SBC":
		if op == "SBC" {
			bit = m.Not(m.Register(FlagCarry))
		}
		if z = m.SubBorrow(x, y, bit); flags {
			carry = m.Not(m.Borrow(x, y, bit))
		}
		if flags && bit.Is(0) {
			less = m.SignedLess(x, y)
		}
	case "AND", "BIC":
		z = m.Apply(term.And, x, m.NotIf(op == "BIC", y))
	case "ORR", "ORN":
		z = m.Apply(term.Or, x, m.NotIf(op == "ORN", y))
	case "EOR", "EON":
		z = m.Apply(term.Xor, x, m.NotIf(op == "EON", y))
	}
	return z, carry, less
}
