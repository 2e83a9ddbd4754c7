// Command cpuid generates the assembly that asks about the processor: CPUID and
// the probes and DIT bit of internal/cpu, and the tests' access to MXCSR.
package main

// The purego tag lets this run without the files that it writes.
//go:generate go run -tags purego .

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func main() {
	f := x86.NewFile()
	cpuid(f)
	for _, width := range []struct {
		bytes      int
		aes, clmul cpu.Features
	}{
		{16, cpu.AES, cpu.PCLMULQDQ},
		{32, cpu.VAES, cpu.VPCLMULQDQ},
		{64, cpu.VAES | cpu.AVX512, cpu.VPCLMULQDQ | cpu.AVX512},
	} {
		probe(f, "rounds", width.bytes, width.aes, func(i int, x, y reg.Register) {
			f.Op([]string{"VAESENC", "VAESENCLAST", "VAESDEC", "VAESDECLAST"}[i], y, x, x)
		})
		probe(f, "products", width.bytes, width.clmul, func(i int, x, y reg.Register) {
			f.Op("VPCLMULQDQ", operand.U8(i&1|i>>1<<4), y, x, x)
		})
	}
	f.Write("internal/cpu/cpuid_amd64.s")

	f = x86.NewFile386()
	cpuid(f)
	f.Write("internal/cpu/cpuid_386.s")

	mxcsr(x86.NewFile(), "internal/testutil/mxcsr/register_amd64.s")
	mxcsr(x86.NewFile386(), "internal/testutil/mxcsr/register_386.s")

	arm := a64.NewFile()
	arm.Func("readDIT", cpu.NEON, "func() (register uint64)")
	arm.Op("MRS", a64.Label("DIT"), a64.R(0))
	arm.Op("MOVD", a64.R(0), arm.Param("register"))
	arm.Op("RET")
	arm.Write("internal/cpu/dit_arm64.s")
}

func mxcsr(f *x86.File, path string) {
	f.Func("read", cpu.SSE2, "func(value *uint32)")
	f.STMXCSR(f.Pointer("value", reg.RAX))
	f.Ret()
	f.Func("write", cpu.SSE2, "func(value *uint32)")
	f.LDMXCSR(f.Pointer("value", reg.RAX))
	f.Ret()
	f.Write(path)
}

func cpuid(f *x86.File) {
	f.Func("cpuid", cpu.SSE2, "func(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32)")
	f.Load(f.Param("leaf"), reg.EAX)
	f.Load(f.Param("subleaf"), reg.ECX)
	f.CPUID()
	for i, r := range []reg.Register{reg.EAX, reg.EBX, reg.ECX, reg.EDX} {
		f.Store(r, f.ReturnIndex(i))
	}
	f.Ret()
}

// probe emits a function that sets out[i] to the i-th form of an instruction on
// in[0] and in[1], a vector at a time. A form leaves its result in x.
func probe(f *x86.File, name string, bytes int, features cpu.Features, form func(i int, x, y reg.Register)) {
	f.Func(fmt.Sprint(name, 8*bytes), features, "func(out *[4][64]byte, in *[2][64]byte)")
	out := f.Pointer("out", reg.RDI)
	in := f.Pointer("in", reg.RSI)
	x, y := f.Vector(bytes).Reg(0), f.Vector(bytes).Reg(1)
	for at := 0; at < 64; at += bytes {
		f.Move(in.Offset(64+at), y)
		for i := range 4 {
			f.Move(in.Offset(at), x)
			form(i, x, y)
			f.Move(x, out.Offset(64*i+at))
		}
	}
	f.Ret()
}
