package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

const (
	polySignature = "func(s *byte, m []byte)"
	polyBlockSize = 16
)

// Every x86 kernel keeps the rest of the message in these registers.
var (
	message   = operand.Mem{Base: reg.RSI}
	remaining = reg.RCX // bytes
)

// poly1305Kernels writes those of internal/poly.
func poly1305Kernels() {
	f := x86.NewFile()
	scalarKernel(f, "blocksScalar", backend.Poly1305.Needs(backend.Scalar))
	vectorKernel(f, "blocksAVX2", backend.Poly1305.Needs(backend.AVX2), newRadix26)
	vectorKernel(f, "blocksIFMA", backend.Poly1305.Needs(backend.IFMA), newRadix44)
	f.Write("internal/poly/blocks_amd64.s")
	armPoly1305()
	pairsForSSE2()
	pairsForNEON()
}

// beginPoly starts a kernel and loads its arguments.
func beginPoly(f *x86.File, name string, features cpu.Features) polyScalar {
	f.Func(name, features, polySignature)
	f.Load(f.Param("m").Base(), message.Base)
	f.Load(f.Param("m").Len(), remaining)
	return polyScalar{
		File: f,
		H:    [3]reg.Register{reg.R8, reg.R9, reg.R10},
		T:    [3]reg.Register{reg.R11, reg.R12, reg.R13},
		R0:   reg.RBX, R1: reg.RDI, F1: reg.R14,
	}
}

// polyState loads the State's address into a scratch register.
func polyState(s polyScalar) operand.Mem {
	return operand.Mem{Base: s.File.Load(s.Param("s"), s.T[0])}
}

// forgetKey zeroes the general registers that a step uses.
func forgetKey(s polyScalar) {
	for _, r := range []operand.Op{s.H[0], s.H[1], s.H[2], s.T[1], s.T[2], s.R0, s.R1, s.F1, reg.RAX, reg.RDX} {
		s.XORQ(r, r)
	}
}

// advance moves past n bytes of the message, and sets the zero flag at its end.
func advance(f *x86.File, n int) {
	f.ADDQ(operand.U32(n), message.Base)
	f.SUBQ(operand.U32(n), remaining)
}

func scalarKernel(f *x86.File, name string, features cpu.Features) {
	s := beginPoly(f, name, features)
	s.Load(polyState(s))
	f.AlignLoop(32)
	f.Label("block")
	emit(s.Block(message))
	advance(f, polyBlockSize)
	f.JNZ(operand.LabelRef("block"))
	s.Store(polyState(s))
	f.Ret()
}
