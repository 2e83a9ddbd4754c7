package arm

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

// A vector is a decoded instruction of NEON, or UMAAL. Registers are followed word
// by word, since code that is short of general registers keeps pointers and
// counts in them.
type vector struct {
	*instr
	*neon.Instruction
}

// places returns the words that an operand is, or is a part of.
func (v vector) places(o neon.Operand) (regs []effect.Loc) {
	first, count := 2*o.N, 2
	switch o.Kind {
	case neon.Immediate:
		return nil
	case neon.Core:
		return []effect.Loc{r0 + effect.Loc(o.N)}
	case neon.S:
		first, count = o.N, 1
	case neon.Lane:
		first, count = first+o.Index*v.Bits/32, 1
	case neon.Q:
		first, count = 4*o.N, 4
	}
	for i := range count {
		regs = append(regs, s0+effect.Loc(first+i))
	}
	return regs
}

func (v vector) describe() {
	var from, to []effect.Loc
	for _, o := range v.Args {
		if o.Read || o.Written && o.Kind == neon.Lane && v.Bits < 32 {
			from = append(from, v.places(o)...)
		}
		if o.Written {
			to = append(to, v.places(o)...)
		}
	}
	if v.Mem != nil {
		v.access(from, to)
		return
	}
	same := len(v.Args) == 3 && v.Args[1] == v.Args[2]
	switch {
	case strings.Contains(v.Type, "F") && v.Op != "VMOV":
		v.Leak(finding.Float, from...)
	case slices.Contains([]string{"VSHL", "VQSHL", "VRSHL", "VQRSHL"}, v.Op):
		v.Leak(finding.ShiftCount, v.places(v.Args[2])...)
	case same && slices.Contains([]string{"VEOR", "VBIC", "VORN", "VSUB", "VCEQ", "VCGT", "VCGE"}, v.Op):
		from = nil
	case same && v.Op == "VORR":
		v.copyWords(to, from[:len(to)])
		return
	case v.Op == "VMOV" && len(from) == len(to) && v.Bits%32 == 0:
		v.copyWords(to, from)
		return
	}
	x := v.Mix(from...)
	if strings.HasPrefix(v.Op, "VQ") { // it may note that it saturated
		v.Set(fpscr, v.Flag(v.Mix(fpscr, x)))
	}
	v.fill(to, x)
}

// access describes a load or a store, which reads the registers from and writes to.
func (v vector) access(from, to []effect.Loc) {
	v.visible()
	m, base := v.Mem, r0+effect.Loc(v.Mem.Base)
	addr := v.Offset(v.get(base), int64(m.Offset))
	update := func() {
		if m.Indexed {
			v.put(base, v.Add(base, r0+effect.Loc(m.Index)))
		} else if m.Step != 0 {
			v.put(base, v.Offset(base, int64(m.Step)))
		}
	}
	// Whole words lie in the order of their registers, unless structures are taken apart.
	kind := v.Args[0].Kind
	inOrder := kind == neon.Lane && v.Bits == 32 || kind == neon.S || kind == neon.D && !strings.ContainsAny(v.Op, "234")
	switch {
	case m.Store && inOrder:
		v.store(addr, 4, from)
		update()
	case m.Store:
		v.Store(addr, v.Mix(from...), int64(m.Bytes))
		update()
	case inOrder:
		v.load(addr, 4, to, update)
	default:
		x := v.Mix(append(from, v.Load(addr, int64(m.Bytes)))...)
		update()
		v.fill(to, x)
	}
}
