package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a32"

// neon32 is the target of arm.
type neon32 struct {
	neon
	file  *a32.File
	slots a32.Mem
}

func newARM() target {
	f := a32.NewFile()
	return &neon32{neon: neon{f.File, f.Op, "MOVW", "SUB.S"}, file: f}
}

func (*neon32) traits() traits {
	return traits{registers: 16, byteShifts: true, window: 4}
}

func (f *neon32) begin(name, signature string, table []byte, slots int) {
	f.start(name, signature, table)
	f.slots = f.file.Local(slots * blockSize)
}

// address returns p with no offset, since a load or store of a vector takes none.
func (f *neon32) address(p place) a32.Mem {
	const scratch = a32.R(0)
	m := p.base.r().At(p.n)
	if p.base == slotsAt {
		m = f.slots.Plus(p.n)
	}
	if m.Offset == 0 {
		return m
	}
	f.op("ADD", a32.Imm(m.Offset), m.Base, scratch)
	return scratch.At(0)
}

func (f *neon32) move(to, from place) {
	switch {
	case to.inMemory():
		f.op("VST1.8", a32.List(a32.Q(from.n)), f.address(to))
	case from.inMemory():
		f.op("VLD1.8", f.address(from), a32.List(a32.Q(to.n)))
	default:
		f.op("VORR", a32.Q(from.n), a32.Q(from.n), a32.Q(to.n))
	}
}

func (f *neon32) compute(op opcode, to, a, b place, n int) {
	switch d, x, y := a32.Q(to.n), a32.Q(a.n), a32.Q(b.n); op {
	case opXor, opAnd:
		f.op(choose(op == opXor, "VEOR", "VAND"), y, x, d)
	case opLookUp:
		f.op("VTBL.8", y.Low(), a32.List(x), d.Low())
		f.op("VTBL.8", y.High(), a32.List(x), d.High())
	case opLeft, opRight:
		f.op(choose(op == opLeft, "VSHL.I8", "VSHR.U8"), a32.Imm(n), x, d)
	case opRotate:
		f.op("VEXT.8", a32.Imm(n), x, x, d)
	}
}
