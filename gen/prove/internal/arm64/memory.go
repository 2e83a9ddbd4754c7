package arm64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// moves has the loads and stores of whole registers.
var moves = map[string]struct {
	size                int // for each register
	pair, float, signed bool
}{
	"MOVD": {size: 8}, "MOVWU": {size: 4}, "MOVHU": {size: 2}, "MOVBU": {size: 1},
	"MOVW": {size: 4, signed: true}, "MOVH": {size: 2, signed: true}, "MOVB": {size: 1, signed: true},
	"FMOVQ": {size: 16, float: true}, "FMOVD": {size: 8, float: true}, "FMOVS": {size: 4, float: true},
	"LDP": {size: 8, pair: true}, "STP": {size: 8, pair: true},
	"LDPW": {size: 4, pair: true}, "STPW": {size: 4, pair: true},
	"FLDPQ": {size: 16, pair: true, float: true}, "FSTPQ": {size: 16, pair: true, float: true},
	"FLDPD": {size: 8, pair: true, float: true}, "FSTPD": {size: 8, pair: true, float: true},
}

// transfer runs an instruction, and returns true, if it is a load or a store.
// The suffix W adds the offset to the base before, and P after.
func (m model) transfer() bool {
	at := slices.IndexFunc(m.In.Args, func(op asmparse.Operand) bool { _, ok := op.(asmparse.Mem); return ok })
	if at < 0 || m.In.Op == "CALL" {
		return false
	}
	m.Operands(2)
	mem, updates := m.In.Args[at].(asmparse.Mem), len(m.In.Suffixes) != 0
	m.Require(mem.Index == "" || mem.Offset == 0 && !updates)
	address := m.Address(mem)
	after := address
	if slices.Equal(m.In.Suffixes, []string{"P"}) {
		address = m.Register(mem.Base)
	} else {
		m.Require(!updates || slices.Equal(m.In.Suffixes, []string{"W"}))
	}
	if m.In.Op[0] == 'V' {
		size := m.transferElements(address, at == 0)
		m.Require(mem.Index == "" && (mem.Offset == 0 && !updates || mem.Offset == int64(size) && address != after))
	} else {
		m.transferRegisters(address, at == 0, mem)
	}
	if updates {
		m.SetRegister(mem.Base, after)
	}
	return true
}

func (m model) transferRegisters(address *term.Term, loads bool, mem asmparse.Mem) {
	move, known := moves[m.In.Op]
	m.Require(known && (mem.Index == "" || !move.pair && (mem.Scale == 1 || mem.Scale == move.size)))
	other := 0
	if loads {
		other = 1
	}
	var registers []asmparse.Reg
	switch {
	case move.pair:
		pair := machine.Operand[asmparse.RegPair](m.Machine, other)
		registers = []asmparse.Reg{pair.First, pair.Second}
		m.Require(loads == slices.Contains([]string{"LDP", "LDPW", "FLDPQ", "FLDPD"}, m.In.Op))
	case m.In.Args[0] == asmparse.Imm{}:
		registers = []asmparse.Reg{zeroRegister}
	default:
		registers = []asmparse.Reg{m.reg(other)}
	}
	if len(m.In.Suffixes) != 0 && slices.Contains(registers, asmparse.Reg{Name: mem.Base}) || loads && move.pair && registers[0] == registers[1] {
		m.Refuse("not understood: %s is unpredictable", m.In)
	}

	if !loads {
		var v machine.Bytes
		for _, r := range registers {
			if move.float {
				v = append(v, m.low(m.whole(r, "F"), move.size)...)
			} else {
				v = append(v, machine.Join(m.value(r, 8*move.size))...)
			}
		}
		m.Write(address, v)
		return
	}
	all := m.Read(address, len(registers)*move.size)
	for i, r := range registers {
		switch v := all[i*move.size:][:move.size]; {
		case move.float:
			m.SetVector(m.whole(r, "F"), v)
		case move.signed:
			m.assign(r, m.SignExtend(m.Word(v), 64))
		default:
			m.assign(r, m.Word(v))
		}
	}
}

// transferElements runs a load or store of one lane or of a list of vectors, and returns its size.
func (m model) transferElements(address *term.Term, loads bool) (size int) {
	switch op := m.In.Op; {
	case op == "VST1" && !loads && machine.Is[asmparse.Reg](m.Machine, 0):
		v := m.element(m.reg(0))
		m.Write(address, v)
		return len(v)
	case op == "VST1" && !loads:
		numbers, a := m.list(0)
		var v machine.Bytes
		for _, n := range numbers {
			v = append(v, m.Vector(n, a.bytes)...)
		}
		m.Write(address, v)
		return len(v)
	case op == "VLD1" && loads && machine.Is[asmparse.Reg](m.Machine, 1):
		_, _, size = m.locate(m.reg(1))
		m.setElement(m.reg(1), m.Read(address, size))
		return size
	}
	m.Require(loads)
	numbers, a := m.list(1)
	size = len(numbers) * a.bytes
	var from func(register, lane int) int
	switch m.In.Op {
	case "VLD1":
		from = func(register, lane int) int { return register*a.bytes/a.lane + lane }
	case "VLD1R":
		m.Require(len(numbers) == 1)
		size, from = a.lane, func(int, int) int { return 0 }
	default:
		m.Require(m.In.Op == "VLD4" && len(numbers) == 4)
		from = func(register, lane int) int { return 4*lane + register }
	}
	all := m.Read(address, size)
	for i, n := range numbers {
		m.SetVector(n, m.Gather(a.bytes, a.lane, all, func(lane int) int { return from(i, lane) }))
	}
	return size
}
