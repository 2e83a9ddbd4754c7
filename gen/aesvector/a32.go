package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// neon32 is the target of arm.
type neon32 struct {
	*a32.File
	slots a32.Mem
}

func newARM() target { return &neon32{File: a32.NewFile()} }

func (*neon32) traits() traits {
	return traits{registers: 16, byteShifts: true, exposed: true, window: 4}
}

func (f *neon32) begin(name, signature string, table []byte, slots int) {
	f.Func(name, backend.AES.Needs(backend.NEON), signature)
	f.Op("MOVW", f.Const("tables", table), a32.R(constantsAt))
	f.slots = f.Local(slots * blockSize)
}

func (f *neon32) param(r scalar, name string) { f.Op("MOVW", f.Param(name), a32.R(r)) }
func (f *neon32) label(name string)           { f.Place(a32.Label(name)) }
func (f *neon32) jump(label string)           { f.Op("B", a32.Label(label)) }
func (f *neon32) addBlocks(r, count scalar)   { f.Op("ADD", a32.R(count).LSL(4), a32.R(r), a32.R(r)) }

func (f *neon32) add(r scalar, n int) {
	f.Op(choose(n < 0, "SUB", "ADD"), a32.Imm(max(n, -n)), a32.R(r), a32.R(r))
}

func (f *neon32) countDown(r scalar, n int, ifZero bool, label string) {
	f.Op("SUB.S", a32.Imm(n), a32.R(r), a32.R(r))
	f.Op(choose(ifZero, "BEQ", "BNE"), a32.Label(label))
}

// address returns p with no offset, since a load or store of a vector takes none.
func (f *neon32) address(p place) a32.Mem {
	const scratch = a32.R(0)
	m := a32.R(p.base).At(p.n)
	if p.base == slotsAt {
		m = f.slots.Plus(p.n)
	}
	if m.Offset == 0 {
		return m
	}
	f.Op("ADD", a32.Imm(m.Offset), m.Base, scratch)
	return scratch.At(0)
}

func (f *neon32) move(to, from place) {
	switch {
	case to.inMemory():
		f.Op("VST1.8", a32.List(a32.Q(from.n)), f.address(to))
	case from.inMemory():
		f.Op("VLD1.8", f.address(from), a32.List(a32.Q(to.n)))
	default:
		f.Op("VORR", a32.Q(from.n), a32.Q(from.n), a32.Q(to.n))
	}
}

func (f *neon32) compute(op opcode, to, a, b place, n int) {
	switch d, x, y := a32.Q(to.n), a32.Q(a.n), a32.Q(b.n); op {
	case opXor, opAnd:
		f.Op(choose(op == opXor, "VEOR", "VAND"), y, x, d)
	case opLookUp:
		f.Op("VTBL.8", y.Low(), a32.List(x), d.Low())
		f.Op("VTBL.8", y.High(), a32.List(x), d.High())
	case opLeft, opRight:
		f.Op(choose(op == opLeft, "VSHL.I8", "VSHR.U8"), a32.Imm(n), x, d)
	case opRotate:
		f.Op("VEXT.8", a32.Imm(n), x, x, d)
	}
}
