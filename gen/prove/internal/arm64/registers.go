package arm64

import (
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// An arrangement is the size of a vector, and of each of its lanes.
type arrangement struct{ bytes, lane int }

var (
	arrangements = map[string]arrangement{
		"B16": {16, 1}, "H8": {16, 2}, "S4": {16, 4}, "D2": {16, 8}, "Q1": {16, 16},
		"B8": {8, 1}, "H4": {8, 2}, "S2": {8, 4}, "D1": {8, 8},
	}
	elementSizes = map[string]int{"B": 1, "H": 2, "S": 4, "D": 8}
)

// number returns that of a vector register, which is spelled with a prefix.
func (m model) number(r asmparse.Reg, prefix string) int {
	digits, ok := strings.CutPrefix(r.Name, prefix)
	n, err := strconv.Atoi(digits)
	m.Require(ok && err == nil && n >= 0 && n < 32)
	return n
}

// whole is number for a register with no arrangement.
func (m model) whole(r asmparse.Reg, prefix string) int {
	m.Require(r == asmparse.Reg{Name: r.Name})
	return m.number(r, prefix)
}

func (m model) arranged(r asmparse.Reg) (int, arrangement) {
	a, ok := arrangements[r.Arrangement]
	m.Require(ok && !r.HasElem)
	return m.number(r, "V"), a
}

// like returns the number of operand i, which must have that arrangement.
func (m model) like(i int, want arrangement) int {
	n, a := m.arranged(m.reg(i))
	m.Require(a == want)
	return n
}

// list returns the registers of operand i, which must be consecutive and alike.
func (m model) list(i int) (numbers []int, a arrangement) {
	registers := machine.Operand[asmparse.RegList](m.Machine, i).Regs
	m.Require(len(registers) >= 1 && len(registers) <= 4)
	first, a := m.arranged(registers[0])
	for j, r := range registers {
		n, has := m.arranged(r)
		m.Require(n == (first+j)%32 && has == a && a.lane <= 8)
		numbers = append(numbers, n)
	}
	return numbers, a
}

func (m model) low(n, size int) machine.Bytes { return m.Vector(n, max(size, 8))[:size] }

// locate finds a lane such as V1.S[2].
func (m model) locate(r asmparse.Reg) (p machine.Place, offset, size int) {
	size = elementSizes[r.Arrangement]
	m.Require(r.HasElem && size != 0 && r.Elem >= 0 && r.Elem < 16/size)
	return m.VectorPlace(m.number(r, "V")) + machine.Place(r.Elem*size/8), r.Elem * size % 8, size
}

func (m model) element(r asmparse.Reg) machine.Bytes {
	p, offset, size := m.locate(r)
	return machine.Join(m.Get(p))[offset:][:size]
}

// setElement writes one lane, and keeps the others.
func (m model) setElement(r asmparse.Reg, v machine.Bytes) {
	p, offset, size := m.locate(r)
	if size < 8 {
		word := machine.Join(m.Get(p))
		copy(word[offset:], v)
		v = word
	}
	m.Set(p, m.Word(v))
}
