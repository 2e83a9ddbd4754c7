package main

import "github.com/ctcrypto/ctcrypto/ctlint/internal/plant"

// i386 keeps the secret in AX between pick, route and leak.
var i386 = plant.Arch{
	Skip:  "TESTL SP, SP\nJNE planted#",
	Decls: amd64.Decls,
	Picks: []plant.Pick{
		{Pattern: `(?:AES(?:ENC|DEC|IMC)\w*|PCLMULQDQ|PMULULQ|SHA(?:1RNDS4|256RNDS2)) .*, X(\d)`, Fetch: "MOVL X${1}, AX"},
		// ChaCha's rotation by 12 and Salsa20's by 18.
		{Pattern: `PSLLL \$0x(?:0c|12), X(\d)`, Fetch: "MOVL X${1}, AX"},
		{Pattern: shuffling, Fetch: "MOVL X${1}, AX"},
		{Pattern: `RO[RL]L .*, (\w+)`, Fetch: "MOVL ${1}, AX"},
		{Pattern: `MULL .*`, Fetch: "MOVL DX, AX"},
	},
	Routes: []plant.Route{
		{Name: "directly", Code: "LEAK"},
		{Name: "through the stack", Code: "PUSHL AX\nXORL AX, AX\nPOPL AX\nLEAK"},
		{Name: "through the carry", Code: "NEGL AX\nMOVL $0, AX\nADCL $0, AX\nLEAK"},
		{Name: "through a conditional move", Code: "TESTL AX, AX\nMOVL $1, AX\nMOVL $2, BX\nCMOVLEQ BX, AX\nLEAK"},
		{Name: "past a partial write", Code: "MOVB $0, AX\nSHRL $8, AX\nLEAK"},
		{Name: "through a byte mask", Code: "MOVL AX, X1\nPSHUFD $0, X1, X2\nPMOVMSKB X2, AX\nLEAK"},
		{Name: "round a loop", Code: "MOVL AX, DX\nXORL BX, BX\nMOVL $2, CX\nagain#:\nMOVL BX, AX\nMOVL DX, BX\nDECL CX\nJNE again#\nLEAK"},
	},
	Leaks: []plant.Leak{
		{Rule: "asm", Name: "jump on a bit", Code: "BTL $0, AX\n!JCC over#\nINCL BX\nover#:"},
		{Rule: "asm", Name: "loop count", Code: "over#:\nDECL AX\nJNE over#"},
		{Rule: "asm", Name: "table look-up", Code: table386 + "MOVBLZX AX, AX\nMOVBLZX (BX)(AX*1), AX"},
		{Rule: "asm", Name: "vector store", Code: table386 + "ANDL $0xf0, AX\nPXOR X1, X1\nMOVOU X1, (BX)(AX*1)"},
		{Rule: "asm", Name: "division", Code: "XORL DX, DX\nMOVL $3329, CX\nDIVL CX"},
		{Rule: "asm", Name: "shift count", Code: "MOVL AX, CX\nMOVL $1, BX\nSHLL CX, BX"},
		{Rule: "asm", Name: "floating point", Code: "MOVL AX, X3\nSQRTSD X3, X3"},
		{Rule: "asm", Name: "MXCSR", Code: "PUSHL AX\n!LDMXCSR (SP)\nPOPL AX"},
	},
}

// table386 points BX at public memory.
const table386 = "LEAL table#<>(SB), BX\n"
