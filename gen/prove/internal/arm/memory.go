package arm

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

// transfer runs a load or a store of general registers. The suffix W adds the offset to the base
// before, and P after. In MOVM, which must go upwards, W moves the base past the words.
func (m model) transfer(suffixes asmparse.Modifiers) {
	at, loads := 1, machine.Is[asmparse.Mem](m.Machine, 0)
	if loads {
		at = 0
	}
	mem := machine.Operand[asmparse.Mem](m.Machine, at)
	m.Require(mem.Index == "")
	address, size := m.Address(mem), 4
	after := address
	var registers []string
	if m.In.Op == "MOVM" {
		for _, r := range machine.Operand[asmparse.RegList](m.Machine, 1-at).Regs {
			registers = append(registers, r.Name)
		}
		m.Require(suffixes.U && !suffixes.P && mem == asmparse.Mem{Base: mem.Base})
		m.RequireAligned(address, 4)
		after = m.Plus(address, int64(4*len(registers)))
	} else {
		registers, size = []string{m.name(1 - at)}, map[string]int{"MOVW": 4, "MOVHU": 2, "MOVBU": 1, "MOVB": 1}[m.In.Op]
		if m.Require(size != 0 && !(loads && m.In.Op == "MOVB") && !suffixes.U && !(suffixes.P && suffixes.W)); suffixes.P {
			address = m.Register(mem.Base)
		}
	}
	updates := suffixes.P || suffixes.W
	if updates && slices.Contains(registers, mem.Base) {
		m.Refuse("not understood: %s is unpredictable", m.In)
	}

	if loads {
		for i, t := range m.Lanes(m.Read(address, size*len(registers)), size) {
			m.assign(registers[i], m.ZeroExtend(t, 32))
		}
	} else {
		var v machine.Bytes
		for _, name := range registers {
			v = append(v, machine.Join(m.Register(name))[:size]...)
		}
		m.Write(address, v)
	}
	if updates {
		m.assign(mem.Base, after)
	}
}

// transferVectors runs a load or a store of D registers, or of their lanes.
func (m model) transferVectors(in instruction) {
	mem := in.Mem
	base := m.Register(core(mem.Base))
	address, after := m.Plus(base, int64(mem.Offset)), m.Plus(base, int64(mem.Step))
	if mem.Indexed {
		after = m.Apply(term.Add, base, m.Register(core(mem.Index)))
	}
	if mem.Align > 1 {
		m.RequireAligned(address, mem.Align)
	}
	members, size := 1, 8
	if in.Bits != 0 {
		members, size = int(in.Op[3]-'0'), in.Bits/8
	}
	// offset says where in memory a lane of operand i is. Each member of a structure has its own registers.
	offset := func(i, lane int) int {
		if in.Args[i].Kind != neon.D {
			return i % members * size
		}
		each := len(in.Args) / members
		return (i%each*8+lane*size)*members + i/each*size
	}
	m.Require(in.Args[0].Kind != neon.S)

	if mem.Store {
		all := make(machine.Bytes, mem.Bytes)
		for i := range in.Args {
			for v, lane := m.read(in, i), 0; lane < len(v)/size; lane++ {
				copy(all[offset(i, lane):], v[lane*size:][:size])
			}
		}
		m.Write(address, all)
	} else {
		all := m.Read(address, mem.Bytes)
		for i := range in.Args {
			m.write(in, i, m.Gather(in.size(i), size, all, func(lane int) int { return offset(i, lane) / size }))
		}
	}
	if mem.WritesBack() {
		m.assign(core(mem.Base), after)
	}
}
