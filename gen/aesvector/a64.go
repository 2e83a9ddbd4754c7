package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

// neon64 is the target of arm64. It has registers enough to need no slots.
type neon64 struct {
	neon
	file *a64.File
}

func newARM64() target {
	f := a64.NewFile()
	return &neon64{neon{f.File, f.Op, "MOVD", "SUBS"}, f}
}

func (*neon64) traits() traits { return traits{registers: 32, byteShifts: true, window: 24} }

func (f *neon64) begin(name, signature string, table []byte, slots int) {
	if slots > 0 {
		panic(name + " needs a frame")
	}
	f.start(name, signature, table)
}

func (f *neon64) move(to, from place) {
	switch {
	case to.inMemory():
		f.file.StoreVectors(a64.R(to.base).At(to.n), a64.V(from.n))
	case from.inMemory():
		f.file.LoadVectors(a64.R(from.base).At(from.n), a64.V(to.n))
	default:
		f.op("VMOV", a64.V(from.n).B16(), a64.V(to.n).B16())
	}
}

func (f *neon64) compute(op opcode, to, a, b place, n int) {
	switch d, x, y := a64.V(to.n).B16(), a64.V(a.n).B16(), a64.V(b.n).B16(); op {
	case opXor, opAnd:
		f.op(choose(op == opXor, "VEOR", "VAND"), y, x, d)
	case opLookUp:
		f.op("VTBL", y, a64.List(x), d)
	case opLeft, opRight:
		f.op(choose(op == opLeft, "VSHL", "VUSHR"), a64.Imm(n), x, d)
	case opRotate:
		f.op("VEXT", a64.Imm(n), x, x, d)
	}
}
