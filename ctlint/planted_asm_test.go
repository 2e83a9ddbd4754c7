package main

import "github.com/ctcrypto/ctcrypto/ctlint/internal/plant"

// noSecrets are the assembly files and functions that get no mutants. Every other
// function must match a pick.
var noSecrets = []string{
	"internal/cpu/cpuid_386.s", "internal/cpu/cpuid_amd64.s", "internal/cpu/dit_arm64.s",
	"internal/testutil/mxcsr/register_386.s", "internal/testutil/mxcsr/register_amd64.s",
	"uniformAVX2", "uniformAVX512", "uniformNEON", // the lattices' public matrices
}

// amd64 keeps the secret in AX between pick, route and leak.
var amd64 = plant.Arch{
	Skip:  "TESTQ SP, SP\nJNE planted#",
	Decls: "GLOBL table#<>(SB), NOPTR, $256",
	Picks: []plant.Pick{
		{Pattern: `V?AES(?:ENC|DEC|IMC)\w* .*, [XYZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `V?PCLMULQDQ .*, [XYZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `(?:VPMULUDQ|VPMADD52[LH]UQ) .*, [YZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		// ChaCha rotates by 12 only the row that starts as key.
		{Pattern: `(?:PSLLL|VPSLLD|VPROLD) \$0x0c, (?:\w+, )?[XYZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `ROLL \$0x0c, (\w+)`, Fetch: "MOVL ${1}, AX"},
		// The rotation by 18 that ends a quarter round, and picks from a table.
		{Pattern: `(?:PSLLL|VPSLLD|VPROLD) \$0x12, (?:\w+, )?[XYZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `(?:V?POR|VPERMT2D|VPTERNLOGQ \$0x[bf]8,) .*, [XYZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		// A lattice's last reduction, rounding and packing.
		{Pattern: `(?:VPMINU[WD]|VPMULHRSW|VPSRLVD|VPSLLVQ) .*, [YZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `SHA(?:1RNDS4|256RNDS2) .*, X(\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `RO[RL]X?Q .*, (\w+)`, Fetch: "MOVQ ${1}, AX"},
		{Pattern: `RORX?L .*, (\w+)`, Fetch: "MOVL ${1}, AX"},
		{Pattern: `VPROLQ .*, [XYZ](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `VPROR[DQ] .*, [XY](\d+)`, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `(?:ADC|SBB)Q \d+\(\w+\), (\w+)`, Fetch: "MOVQ ${1}, AX"},
		{Pattern: `CMOVQCS AX, (\w+)`, Fetch: "MOVQ ${1}, AX"},
		{Pattern: `SARQ \$0x3f, (\w+)`, Fetch: "MOVQ ${1}, AX"},
		{Pattern: shuffling, Fetch: "VMOVQ X${1}, AX"},
		{Pattern: `MULQ .*`, Fetch: "MOVQ DX, AX"},
		{Pattern: `MULXQ .*, (\w+)`, Fetch: "MOVQ ${1}, AX"},
		// The reduction of GHASH without PCLMULQDQ.
		{Pattern: `PSLLQ \$0x39, X(\d+)`, Fetch: "VMOVQ X${1}, AX"},
	},
	Routes: []plant.Route{
		{Name: "directly", Code: "LEAK"},
		{Name: "through the stack", Code: "PUSHQ AX\nXORL AX, AX\nPOPQ AX\nLEAK"},
		{Name: "through the carry", Code: "NEGQ AX\nMOVL $0, AX\nADCQ $0, AX\nLEAK"},
		{Name: "through a conditional move", Code: "TESTQ AX, AX\nMOVL $1, AX\nMOVL $2, BX\nCMOVQEQ BX, AX\nLEAK"},
		{Name: "past a partial write", Code: "MOVB $0, AX\nSHRQ $8, AX\nLEAK"},
		{Name: "through a byte mask", Code: "VMOVQ AX, X1\nVPBROADCASTB X1, Y2\nVPMOVMSKB Y2, AX\nLEAK"},
		{Name: "through a mask register", Code: "KMOVQ AX, K2\nVPXORQ Z1, Z1, Z1\nVPTERNLOGQ $0xff, Z1, Z1, K2, Z1\nVMOVQ X1, AX\nLEAK"},
		{Name: "through a lane index", Code: "VPBROADCASTQ AX, Z1\nVMOVDQU64 table#<>(SB), Z2\nVPERMQ Z2, Z1, Z2\nVMOVQ X2, AX\nLEAK"},
		{Name: "through an accumulator", Code: "VPBROADCASTQ AX, Z1\nVPXORQ Z2, Z2, Z2\nVPMADD52HUQ Z2, Z2, Z1\nVMOVQ X1, AX\nLEAK"},
		{Name: "through an exchange", Code: "XORL BX, BX\nXCHGQ AX, BX\nLEAQ 1(BX)(AX*2), AX\nLEAK"},
		{Name: "round a loop", Code: "MOVQ AX, DX\nXORL BX, BX\nMOVL $2, CX\nagain#:\nMOVQ BX, AX\nMOVQ DX, BX\nDECL CX\nJNE again#\nLEAK"},
	},
	Leaks: []plant.Leak{
		{Rule: "asm", Name: "jump on a bit", Code: "BTQ $0, AX\n!JCC over#\nINCQ BX\nover#:"},
		{Rule: "asm", Name: "loop count", Code: "over#:\nDECQ AX\nJNE over#"},
		{Rule: "asm", Name: "jump on a vector", Code: "MOVQ AX, X3\nPTEST X3, X3\n!JEQ over#\nINCQ BX\nover#:"},
		{Rule: "asm", Name: "table look-up", Code: table + "MOVBLZX AX, AX\nMOVBLZX (BX)(AX*1), AX"},
		{Rule: "asm", Name: "table store", Code: table + "ANDL $0xf0, AX\nADDQ AX, BX\nMOVB $1, (BX)"},
		{Rule: "asm", Name: "prefetch", Code: table + "PREFETCHT0 (BX)(AX*1)"},
		{Rule: "asm", Name: "gather", Code: table + "VMOVQ AX, X3\nVPCMPEQD X4, X4, X4\nVPGATHERDD X4, (BX)(X3*4), X5"},
		{Rule: "asm", Name: "masked load", Code: table + "KMOVB AX, K2\nVPADDQ.Z (BX), Z1, K2, Z1"},
		{Rule: "asm", Name: "string length", Code: table + "MOVQ BX, DI\nMOVBLZX AX, CX\nXORL AX, AX\nREP; STOSB"},
		{Rule: "asm", Name: "division", Code: "XORL DX, DX\nMOVL $3329, CX\nDIVQ CX"},
		{Rule: "asm", Name: "shift count", Code: "MOVQ AX, CX\nMOVL $1, BX\nSHLQ CX, BX"},
		{Rule: "asm", Name: "floating point", Code: "MOVQ AX, X3\nSQRTSD X3, X3"},
	},
}

// shuffling ends a look-up in a register, or the exchange of bits that slices a block.
const shuffling = `(?:PSHUFB X\d+|PSLLQ \$0x01), X\d+\n\tPXOR X\d+, X(\d+)`

// table points BX at public memory.
const table = "LEAQ table#<>(SB), BX\n"
