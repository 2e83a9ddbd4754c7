package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// neon64 is the target of arm64.
type neon64 struct {
	*a64.File
	slots a64.Mem
}

func newARM64() target { return &neon64{File: a64.NewFile()} }

func (*neon64) traits() traits { return traits{registers: 32, byteShifts: true, window: 24} }

func (f *neon64) begin(name, signature string, table []byte, slots int) {
	f.Func(name, backend.AES.Needs(backend.NEON), signature)
	f.Op("MOVD", f.Const("tables", table), a64.R(constantsAt))
	f.slots = f.Local(slots * blockSize)
}

func (f *neon64) param(r scalar, name string) { f.Op("MOVD", f.Param(name), a64.R(r)) }
func (f *neon64) label(name string)           { f.Place(a64.Label(name)) }
func (f *neon64) jump(label string)           { f.Op("B", a64.Label(label)) }
func (f *neon64) addBlocks(r, count scalar)   { f.Op("ADD", a64.R(count).LSL(4), a64.R(r), a64.R(r)) }

func (f *neon64) add(r scalar, n int) {
	f.Op(choose(n < 0, "SUB", "ADD"), a64.Imm(max(n, -n)), a64.R(r), a64.R(r))
}

func (f *neon64) countDown(r scalar, n int, ifZero bool, label string) {
	f.Op("SUBS", a64.Imm(n), a64.R(r), a64.R(r))
	f.Op(choose(ifZero, "BEQ", "BNE"), a64.Label(label))
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (f *neon64) address(p place) a64.Mem {
	if p.base == slotsAt {
		return f.slots.Plus(p.n)
	}
	return a64.R(p.base).At(p.n)
}

func (f *neon64) move(to, from place) {
	switch {
	case to.inMemory():
		f.StoreVectors(f.address(to), a64.V(from.n))
	case from.inMemory():
		f.LoadVectors(f.address(from), a64.V(to.n))
	default:
		f.Op("VMOV", a64.V(from.n).B16(), a64.V(to.n).B16())
	}
}

func (f *neon64) compute(op opcode, to, a, b place, n int) {
	switch d, x, y := a64.V(to.n).B16(), a64.V(a.n).B16(), a64.V(b.n).B16(); op {
	case opXor, opAnd:
		f.Op(choose(op == opXor, "VEOR", "VAND"), y, x, d)
	case opLookUp:
		f.Op("VTBL", y, a64.List(x), d)
	case opLeft, opRight:
		f.Op(choose(op == opLeft, "VSHL", "VUSHR"), a64.Imm(n), x, d)
	case opRotate:
		f.Op("VEXT", a64.Imm(n), x, x, d)
	}
}
