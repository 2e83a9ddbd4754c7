package main

import (
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// copyKernel copies a word by a long way round, through a constant, the frame
// and both carry flags.
const copyKernel = `#include "textflag.h"
DATA five<>+0(SB)/8, $5
GLOBL five<>(SB), RODATA|NOPTR, $8
TEXT ·Copy(SB), NOSPLIT, $8-16
	MOVQ a+8(FP), SI
	MOVQ out+0(FP), DI
	MOVQ (SI), AX
	XORL BX, BX
	ADOXQ five<>(SB), AX
	ADCXQ BX, AX
	ADDQ $-5, AX
	MOVQ AX, (SP)
	MOVQ (SP), CX
	MOVQ CX, (DI)
	RET
`

// proveCopy proves that the one function in src copies a word.
func proveCopy(t *testing.T, arch *architecture, src string) error {
	word := spec.Kind{Layout: sym.Layout{Shift: []int{0}, Limb: []*big.Int{spec.Ones(64)}}, Width: 64}
	copies := spec.Must(func(m *sym.Machine, _ []spec.Kind, limbs [][]*sym.Value) {
		if _, ok := m.Divisible(m.Sub(limbs[0][0], limbs[1][0]), spec.Pow2(64)); !ok {
			m.Fail("not a copy")
		}
	}, word, word)
	return kernelText{arch: arch, name: "Copy", types: []string{"*[1]uint64", "*[1]uint64"}, own: src}.prove(t, func(k *machine.Kernel) error { return proveFieldKernel(copies, k) })
}

func TestAMD64Traps(t *testing.T) {
	testTraps(t, copyKernel, func(src string) error { return proveCopy(t, amd64, src) }, []trap{
		{"", "", "<nil>"},
		{"$5", "$6", "not a copy"},
		{"XORL BX, BX", "MOVL $0, BX", "undefined"},
		{"XORL BX, BX", "XORL BX, BX; ADDQ BX, AX", "undefined"},
		{"XORL BX, BX", "XORL BX, BX; IMULQ BX, BX", "undefined"},
		{"ADCXQ BX, AX", "ADOXQ BX, AX", "not a copy"},
		{"ADCXQ BX, AX", "ADCXQ R8, AX", "undefined"},
		{"ADCXQ BX, AX", "ADCXQ SI, AX", "used as a number"},
		{"ADCXQ BX, AX", "SHLQ $64, AX", "not understood"},
		{"ADCXQ BX, AX", "BSWAPQ AX", "not a copy"},
		{"ADCXQ BX, AX", "BYTE $0x90", "not understood"},
		{"ADCXQ BX, AX", "JMP 2(PC)", "not a copy"},
		{"ADCXQ BX, AX", "RET", "never written"},
		{"ADCXQ BX, AX", "MOVQ BX, SP", "may not use SP"},
		{"XORL BX, BX", "XORL AX, BX", "undefined"},
		{"$-5", "$0xfffffffb", "not understood"},
		{"RODATA|NOPTR", "NOPTR", "read-only"},
		{"/8, $5", "/4, $5", "integer word"},
		{"five<>(SB), AX", "five<>+8(SB), AX", "outside"},
		{"five<>(SB), AX", "five(SB), AX", "outside"},
		{"DATA", "#define CX AX\nDATA", "directives"},
		{"NOSPLIT", "NOFRAME", "not a plain function"},
		{"$8-16", "$8-24", "composition"},
		{"$8-16", "$0-16", "outside the frame"},
		{"$8-16", "$0-16; MOVQ $0, BP", "no frame that saves"},
		{"MOVQ AX, (SP)", "", "undefined"},
		{"MOVQ AX, (SP)", "MOVQ AX, a+8(FP)", "undefined"},
		{"MOVQ (SI), AX", "MOVQ 8(SI), AX", "outside"},
		{"MOVQ (SI), AX", "MOVQ (SI)(DI*1), AX", "in no array"},
		{"MOVQ (SI), AX", "MOVQ $0, (DI); MOVQ (SI), AX", "aliasing"},
		{"MOVQ CX, (DI)", "MOVQ CX, (SI)", "a write to"},
		{"MOVQ CX, (DI)", "", "never written"},
		{"\tRET\n", "", "may not return"},
	})
}
