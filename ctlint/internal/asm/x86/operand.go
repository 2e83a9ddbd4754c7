package x86

import (
	"strconv"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The general registers are in the order of their encoding.
const (
	ax effect.Loc = iota + 1
	cx
	dx
	bx
	sp
	bp
	si
	di
	r8

	vector0 = ax + 16
	mask0   = vector0 + 32
	mmx0    = mask0 + 8
	cf      = mmx0 + 8
	of      = cf + 1
	zf      = cf + 2 // with SF and PF
)

type class uint8

const (
	general class = iota + 1
	highByte
	vector
	mask
)

type register struct {
	loc   effect.Loc
	class class
	size  int64 // of a vector register
}

var registers = func() map[string]register {
	m := map[string]register{}
	for i, name := range []string{"AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"} {
		loc := ax + effect.Loc(i)
		m[name] = register{loc: loc, class: general}
		if i < 4 {
			m[name[:1]+"L"], m[name[:1]+"H"] = m[name], register{loc: loc, class: highByte}
		} else {
			m[name+"B"] = m[name]
		}
		upper := "R" + strconv.Itoa(8+i)
		m[upper] = register{loc: r8 + effect.Loc(i), class: general}
		m[upper+"B"] = m[upper]
		m["K"+strconv.Itoa(i)] = register{loc: mask0 + effect.Loc(i), class: mask}
		m["M"+strconv.Itoa(i)] = register{mmx0 + effect.Loc(i), vector, 8}
	}
	for i := range 32 {
		for j, letter := range []string{"X", "Y", "Z"} {
			m[letter+strconv.Itoa(i)] = register{vector0 + effect.Loc(i), vector, 16 << j}
		}
	}
	return m
}()

// registerOf returns the zero register if arg is not one.
func registerOf(arg asmparse.Operand) register {
	if r, ok := arg.(asmparse.Reg); ok {
		return registers[r.Name]
	}
	return register{}
}

func isMemory(arg asmparse.Operand) bool {
	_, ok := arg.(asmparse.Mem)
	return ok
}

// An instr is an instruction being lowered.
type instr struct {
	*effect.Builder
	row
	op   string
	args []asmparse.Operand // without any write mask
}

func (in *instr) dst() asmparse.Operand { return in.args[len(in.args)-1] }

// arity reports whether there are from lo to hi operands. If not, the instruction is unknown.
func (in *instr) arity(lo, hi int) bool {
	ok := lo <= len(in.args) && len(in.args) <= hi
	if !ok {
		in.Unknown()
	}
	return ok
}

// addressOf computes the address that arg refers to.
func (in *instr) addressOf(arg asmparse.Operand) effect.Loc {
	m, ok := arg.(asmparse.Mem)
	if !ok {
		in.Unknown()
		return effect.None
	}
	addr, pseudo := in.Pseudo(m)
	switch {
	case pseudo:
	case m.Base == "":
		addr = in.Const(m.Offset)
	default: // TLS and the segments are None, which points to unidentified memory
		addr = in.Offset(registers[m.Base].loc, m.Offset)
	}
	if m.Index != "" {
		index := registers[m.Index]
		if index.class == vector {
			return in.Add(addr, in.Mix(in.Narrow(index.loc, index.size)))
		}
		addr = in.Add(addr, in.Scale(index.loc, int64(m.Scale)))
	}
	return addr
}

// low returns the low size bytes of a general register.
func (in *instr) low(reg effect.Loc, size int64) effect.Loc {
	if size >= 8 {
		return reg
	}
	return in.Narrow(reg, size)
}

// setLow writes size bytes of a general register: four clear the rest, and fewer keep it.
func (in *instr) setLow(reg, v effect.Loc, size int64) {
	if size < 4 {
		in.Insert(reg, v, size)
	} else {
		in.Set(reg, in.low(v, size))
	}
}

func (in *instr) read(arg asmparse.Operand, size int64) effect.Loc {
	switch arg := arg.(type) {
	case asmparse.Imm:
		return in.Const(arg.Value)
	case asmparse.Float:
		return effect.None
	case asmparse.Addr:
		return in.addressOf(arg.Mem)
	case asmparse.Mem:
		return in.Load(in.addressOf(arg), size)
	}
	switch r := registerOf(arg); r.class {
	case general, mask:
		return in.low(r.loc, size)
	case highByte:
		return in.Narrow(in.Mix(in.Narrow(r.loc, 2)), 1)
	case vector:
		return in.Narrow(r.loc, r.size)
	}
	in.Unknown()
	return effect.None
}

func (in *instr) write(arg asmparse.Operand, v effect.Loc, size int64) {
	switch r := registerOf(arg); {
	case isMemory(arg):
		in.Store(in.addressOf(arg), v, size)
	case r.class == general:
		in.setLow(r.loc, v, size)
	case r.class == highByte:
		in.Insert(r.loc, in.Mix(in.Narrow(r.loc, 2), v), 2)
	case r.class == vector && r.size > 8 && in.op[0] != 'V': // SSE keeps the upper lanes
		in.Insert(r.loc, v, 16)
	case r.class == vector, r.class == mask:
		in.Set(r.loc, v)
	default:
		in.Unknown()
	}
}

// setFlags writes the flags that the traits name, as functions of v.
func (in *instr) setFlags(v effect.Loc) {
	if in.traits&(setsAll|undefines) == 0 {
		return
	}
	v = in.Flag(v)
	for i, sets := range [...]trait{setsCF, setsOF, setsZF} {
		switch flag := cf + effect.Loc(i); {
		case in.traits&sets != 0:
			in.Set(flag, v)
		case in.traits&clearsCO != 0:
			in.Set(flag, effect.None)
		case in.traits&undefines != 0:
			in.Set(flag, in.Mix(flag, v))
		}
	}
}
