package main

import "testing"

// arm64CopyKernel copies a word by a long way round, through a constant, the
// frame, a carry and a borrow.
const arm64CopyKernel = `#include "textflag.h"
DATA five<>+0(SB)/8, $5
GLOBL five<>(SB), RODATA|NOPTR, $8
TEXT ·Copy(SB), NOSPLIT, $16-16
	LDP out+0(FP), (R0, R1)
	MOVD (R1), R2
	MOVD $five<>(SB), R3
	MOVD (R3), R3
	SUBS ZR, R2, R2
	ADCS R3, R2, R2
	ADDS ZR, R2, R2
	SBC R3, R2, R2
	STP (ZR, R2), 8(RSP)
	MOVD 16(RSP), R4
	MOVD R4, (R0)
	RET
`

func TestARM64Traps(t *testing.T) {
	const first, sum, load, store = "SUBS ZR, R2, R2", "ADCS R3, R2, R2", "MOVD (R1), R2", "MOVD R4, (R0)"
	testTraps(t, arm64CopyKernel, func(src string) error { return proveCopy(t, arm64, src) }, []trap{
		{"", "", "<nil>"},
		// C is 1 after a subtraction with no borrow, and 0 after a sum with no carry.
		{first, "ADDS ZR, R2, R2", "not a copy"},
		{"ADDS ZR, R2, R2", first, "not a copy"},
		{first, "SUB ZR, R2, R2", "undefined"},
		{first, "CSEL NE, R2, R2, R2", "undefined"},
		{first, "CMP R3, R2; CSEL NE, R2, R3, R2", "neither 0 nor 1"},
		{first, "CMP R3, R2; CSET EQ, R2", "neither 0 nor 1"},
		{first, "SUBS $4096, R2, ZR", "not understood"},
		{first, "ADDS $-1, R2, ZR", "not understood"},
		{first, "CMP $1, ZR", "not understood"},
		{first, "ADD $1, R2, ZR", "may not use ZR"},
		{first, "AND $1, R2, ZR", "may not use ZR"},
		{first, "ADD $16, RSP", "may not use RSP"},
		{first, "MOVD R2, R18_PLATFORM", "may not use R18"},
		{first, "MOVD R2, R27", "may not use R27"},
		{first, "MOVD R2, g", "may not use R28"},
		{first, "MOVD R2, R30", "may not use R30"},
		{first, "ADD R3.UXTW, R2", "not understood"},
		{first, "ADD.P R3, R2", "not understood"},
		{first, "ASR $7, R2", "not understood"},
		{first, "LSL R3, R2", "not understood"},
		{first, "UBFX $7, R2, $0, R5", "not understood"},
		{first, "WORD $0xd503201f", "not understood"},
		{first, "CBZ R2, 1(PC)", "depends on the data"},
		{sum, "ADCS R5, R2, R2", "undefined"},
		{sum, "ADCS R1, R2, R2", "used as a number"},
		{sum, "ADCS (R1), R2, R2", "not understood"},
		{"$16-16", "$8-16", "outside the frame"},
		{"$16-16", "$-8-16", "not a plain function"},
		{"8(RSP)", "(RSP)", "outside the frame"}, // the link register
		{"16(RSP)", "x-8(SP)", "not understood"},
		{"(R0, R1)", "(R1, R1)", "unpredictable"},
		{"out+0(FP)", "a+8(FP)", "outside"},
		{load, "MOVD.P 8(R1), R2", "<nil>"},
		{load, "MOVD.W 8(R1), R2", "outside"},
		{load, "MOVD.P 8(R1), R2; MOVD (R1), R2", "outside"},
		{load, "MOVD.P 8(R1), R1", "unpredictable"},
		{load, "LDP (R1), (R2, R5)", "outside"},
		{load, "MOVD (R1)(R0), R2", "in no array"},
		{load, "MOVWU (R1), R2", "not a copy"},
		{load, "MOVD ZR, (R0); " + load, "aliasing"},
		{store, "MOVD R4, (R1)", "a write to"},
		{store, "MOVD R1, (R0)", "never written"},
		{store, "STP.W (R4, R4), 8(RSP)", "may not use RSP"},
	})
}

// arm64ToyKernel is [toyKernel] for arm64. It passes two elements in registers.
const arm64ToyKernel = `#include "textflag.h"
TEXT store<>(SB), NOSPLIT, $0-0
	STP.P (R4, R5), 16(R0)
	RET
TEXT ·toy(SB), NOSPLIT, $16-24
	// t, u = p0, p1
	LDP out+0(FP), (R0, R1)
	LDP (R1), (R4, R5)
	LDP 16(R1), (R6, R7)
	MOVD $10, R20
	// t = s ? u : t
	MOVD s+16(FP), R2
	CMP $1, R2
	CSEL CS, R6, R4, R4
	CSEL CS, R7, R5, R5
	// out0 = t
	CALL store<>(SB)
	// out1 = 5
	MOVD R20, R4
	MOVD ZR, R5
	CALL store<>(SB)
	RET
`

func TestARM64FusedTraps(t *testing.T) {
	const call = "\tCALL store<>(SB)\n"
	testTraps(t, arm64ToyKernel, func(src string) error { return proveToy(t, arm64, src) }, []trap{
		{"", "", "<nil>"},
		{"CMP $1, R2", "CMN $1, R2", "formula: element 0.*s:1"},
		{"CSEL CS, R7", "CSEL CC, R7", "congruence"},
		{"CMP $1, R2", "CMP $1, R2\n// v = u", "undefined"},
		{"$10", "$12", "formula: element 1"},
		{"STP.P", "STP", `out\[0\] is never written`},
		{"$0-0", "$256-0", "never written"},
		{"\tSTP.P", "MOVD R4, 8(RSP); STP.P", "outside the frame"},
		{call, "JMP store<>(SB)\n", "not understood"},
	})
}
