package arm

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Moves, loads and stores.
func init() {
	define("MOVW", 2, 2, move(4))
	define("MOVH MOVHS MOVHU", 2, 2, move(2))
	define("MOVB MOVBS MOVBU", 2, 2, move(1))
	define("MOVM", 2, 2, moveMultiple)
	define("LDRD STRD", 2, 2, func(in *instr) { in.transfer(4, in.pairFrom) }) // only from decoding a word
	define("PLD", 1, 1, func(in *instr) {
		in.visible()
		in.Leak(finding.Address, in.addressOf(in.args[0]))
	})
	define("LDREX LDREXB LDREXH LDREXD", 2, 2, func(in *instr) {
		in.visible()
		size, regs := in.exclusive(in.args[1])
		in.load(in.addressOf(in.args[0]), size, regs, func() {})
	})
	define("STREX STREXB STREXH STREXD", 3, 3, func(in *instr) {
		in.visible()
		addr := in.addressOf(in.args[1])
		size, regs := in.exclusive(in.args[0])
		for i, r := range regs {
			in.MayStore(in.Offset(addr, int64(i)*size), in.get(r), size)
		}
		in.write(effect.None)
	})
	define("SWPW SWPBU", 3, 3, func(in *instr) {
		in.visible()
		addr, size := in.addressOf(in.args[1]), map[string]int64{"SWPW": 4, "SWPBU": 1}[in.op]
		old := in.Load(addr, size)
		in.Store(addr, in.value(in.args[0]), size)
		in.write(old)
	})
}

func isMemory(arg asmparse.Operand) bool {
	_, ok := arg.(asmparse.Mem)
	return ok
}

func move(size int64) func(*instr) {
	return func(in *instr) {
		if slices.ContainsFunc(in.args, isMemory) {
			in.transfer(size, func(arg asmparse.Operand) []effect.Loc { return []effect.Loc{registerOf(arg)} })
			return
		}
		if in.op == "MOVW" && (in.moveStatus() || in.moveToOrFromFloat()) {
			return
		}
		if registerOf(in.last()) == pc {
			in.visible()
		}
		x := in.value(in.args[0])
		if strings.HasSuffix(in.op, "U") {
			x = in.Narrow(x, size)
		} else if size < 4 {
			x = in.Mix(x)
		}
		in.logicalFlags(x)
		in.write(x)
	}
}

// pairFrom returns a register and the next.
func (in *instr) pairFrom(arg asmparse.Operand) []effect.Loc {
	r := registerOf(arg)
	if r == effect.None || r >= link {
		return []effect.Loc{effect.None}
	}
	return []effect.Loc{r, r + 1}
}

// exclusive returns the registers that LDREX or STREX moves, and the size of each.
func (in *instr) exclusive(first asmparse.Operand) (size int64, regs []effect.Loc) {
	letter := in.op[len("LDREX"):]
	if letter == "D" {
		return 4, in.pairFrom(first)
	}
	return map[string]int64{"": 4, "H": 2, "B": 1}[letter], []effect.Loc{registerOf(first)}
}

func (in *instr) addressOf(arg asmparse.Operand) effect.Loc {
	m, ok := arg.(asmparse.Mem)
	if !ok {
		in.Unknown()
		return effect.None
	}
	return in.address(m)
}

// address is the base of m plus its offset or its index, which .U subtracts.
func (in *instr) address(m asmparse.Mem) effect.Loc {
	if addr, ok := in.Pseudo(m); ok {
		return addr
	}
	if m.Base == "" {
		return in.Const(m.Offset)
	}
	base := in.get(register(m.Base))
	if m.Index == "" {
		if in.U && m.Offset != 0 { // the assembler heeds it for some sizes only
			in.Unknown()
		}
		return in.Offset(base, m.Offset)
	}
	index := in.shifted(asmparse.Shifted{Reg: asmparse.Reg{Name: m.Index}, Op: m.Shift, Amount: m.Amount})
	if in.U {
		return in.Sub(base, index)
	}
	return in.Add(base, index)
}

// transfer describes a load or a store of the places that an operand stands for,
// each of size bytes, with any indexing before or after it.
func (in *instr) transfer(size int64, places func(asmparse.Operand) []effect.Loc) {
	in.visible()
	m, loads := in.args[0].(asmparse.Mem)
	other := in.args[1]
	if !loads {
		m, _ = other.(asmparse.Mem)
		other = in.args[0]
	}
	addr, update := in.address(m), func() {}
	if in.P || in.W {
		base, moved := effect.None, addr
		if m.Base != "" {
			base = register(m.Base)
		}
		if update = func() { in.put(base, moved) }; in.P {
			addr = in.get(base)
		}
	}
	if loads {
		in.load(addr, size, places(other), update)
	} else {
		in.store(addr, size, places(other))
		update()
	}
}

// load fills regs from consecutive addresses. It calls update, which moves the
// base, once all is read and before a load into R15 jumps.
func (in *instr) load(addr effect.Loc, size int64, regs []effect.Loc, update func()) {
	xs := make([]effect.Loc, len(regs))
	for i := range regs {
		xs[i] = in.Load(in.Offset(addr, int64(i)*size), size)
		if size < 4 && strings.HasPrefix(in.op, "MOV") && !strings.HasSuffix(in.op, "U") {
			xs[i] = in.Mix(xs[i]) // it has a sign
		}
	}
	update()
	for i, r := range regs {
		in.put(r, xs[i])
	}
}

func (in *instr) store(addr effect.Loc, size int64, regs []effect.Loc) {
	for i, r := range regs {
		in.Store(in.Offset(addr, int64(i)*size), in.get(r), size)
	}
}

// moveMultiple describes MOVM. The lowest register is at the lowest address,
// whichever way it steps.
func moveMultiple(in *instr) {
	in.visible()
	list, stores := in.args[0].(asmparse.RegList)
	m, ok := in.args[1].(asmparse.Mem)
	if !stores {
		list, _ = in.args[1].(asmparse.RegList)
		m, ok = in.args[0].(asmparse.Mem)
	}
	if !ok || len(list.Regs) == 0 || in.S || m.Base == "" || m.Offset != 0 || m.Index != "" {
		in.Unknown()
		return
	}
	var regs []effect.Loc
	for _, r := range list.Regs {
		regs = append(regs, register(r.Name))
	}
	base, first, step := register(m.Base), int64(0), 4*int64(len(regs))
	if !in.U {
		first, step = -step, -step
	}
	if in.P == in.U {
		first += 4
	}
	addr := in.Offset(in.get(base), first)
	update := func() {
		if in.W {
			in.put(base, in.Offset(base, step))
		}
	}
	if stores {
		in.store(addr, 4, regs)
		update()
	} else {
		in.load(addr, 4, regs, update)
	}
}
