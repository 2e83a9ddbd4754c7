// Command poly1305 generates the kernels of internal/poly.
package main

//go:generate go run .

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/poly"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

const (
	signature = "func(s *byte, m []byte)"
	blockSize = 16
)

// Every amd64 kernel keeps the rest of the message in these registers.
var (
	message   = operand.Mem{Base: reg.RSI}
	remaining = reg.RCX // bytes
)

func main() {
	f := x86.NewFile()
	scalarKernel(f, "blocksScalar", backend.Poly1305.Needs(backend.Scalar))
	vectorKernel(f, "blocksAVX2", backend.Poly1305.Needs(backend.AVX2), newRadix26)
	vectorKernel(f, "blocksIFMA", backend.Poly1305.Needs(backend.IFMA), newRadix44)
	f.Write("internal/poly/blocks_amd64.s")
	writeARM64()
}

// begin starts a kernel and loads its arguments.
func begin(f *x86.File, name string, features cpu.Features) poly.Scalar {
	f.Func(name, features, signature)
	f.Load(f.Param("m").Base(), message.Base)
	f.Load(f.Param("m").Len(), remaining)
	return poly.Scalar{
		File: f,
		H:    [3]reg.Register{reg.R8, reg.R9, reg.R10},
		T:    [3]reg.Register{reg.R11, reg.R12, reg.R13},
		R0:   reg.RBX, R1: reg.RDI, F1: reg.R14,
	}
}

// state loads the State's address into a scratch register.
func state(s poly.Scalar) operand.Mem {
	return operand.Mem{Base: s.File.Load(s.Param("s"), s.T[0])}
}

// advance moves past n bytes of the message, and sets the zero flag at its end.
func advance(f *x86.File, n int) {
	f.ADDQ(operand.U32(n), message.Base)
	f.SUBQ(operand.U32(n), remaining)
}

func scalarKernel(f *x86.File, name string, features cpu.Features) {
	s := begin(f, name, features)
	s.Load(state(s))
	f.AlignLoop(32)
	f.Label("block")
	poly.Emit(s.Block(message))
	advance(f, blockSize)
	f.JNZ(operand.LabelRef("block"))
	s.Store(state(s))
	f.Ret()
}
