package main

import "github.com/ctcrypto/ctcrypto/ctlint/internal/plant"

// arm64 keeps the secret in R0 between pick, route and leak.
var arm64 = plant.Arch{
	Skip:  "CBNZ g, planted#",
	Decls: amd64.Decls,
	Picks: []plant.Pick{
		{Pattern: `(?:AES[ED]|AESIMC|VPMULL2?|VXAR) .*, V(\d+)\.\w+`, Fetch: "VMOV V${1}.D[0], R0"},
		{Pattern: `SHA(?:1[CPM]|256H|512H) .*, V(\d+)`, Fetch: "VMOV V${1}.D[0], R0"},
		{Pattern: `WORD .* VUMLAL2? .*, V(\d+)\.D2`, Fetch: "VMOV V${1}.D[0], R0"},
		// A lattice's last reduction, rounding and packing.
		{Pattern: `(?:VUMIN|WORD .* VSQRDMULH|WORD .* VUSHL) .*, V(\d+)\.\w+`, Fetch: "VMOV V${1}.D[0], R0"},
		// Rotations, and picks from a table.
		{Pattern: `(?:VS[RL]I|VBIT) .*, V(\d+)\.\w+`, Fetch: "VMOV V${1}.D[0], R0"},
		// The upper halves of bytes, which index a table, and the last step of such a look-up.
		{Pattern: `(?:VUSHR \$4, V\d+\.B16|VTBL .*\n\tVEOR .*), V(\d+)\.\w+`, Fetch: "VMOV V${1}.D[0], R0"},
		{Pattern: `(?:[SU]MULH|CSEL|ADCS|SBCS?) .*, (R\d+)`, Fetch: "MOVD ${1}, R0"},
		{Pattern: `CALL square<>\(SB\)`, Fetch: "MOVD (R0), R0"},
		{Pattern: `BIC R\d+@>.*, (R\d+)`, Fetch: "MOVD ${1}, R0"},
		// The rotation that ends BLAKE2's G.
		{Pattern: `(?:EORW R\d+@>7|EOR R\d+@>63), .*, (R\d+)`, Fetch: "MOVD ${1}, R0"},
	},
	Routes: []plant.Route{
		{Name: "directly", Code: "LEAK"},
		{Name: "through the carry", Code: "CMP $1, R0\nADC ZR, ZR, R0\nLEAK"},
		{Name: "through a selection", Code: "CMP $0, R0\nMOVD $1, R1\nCSEL EQ, R1, ZR, R0\nLEAK"},
		{Name: "past a partial write", Code: "MOVK $1, R0\nLSR $16, R0\nLEAK"},
		{Name: "past a write to another lane", Code: "VMOV R0, V1.D[1]\nVMOV ZR, V1.D[0]\nVMOV V1.D[1], R0\nLEAK"},
		{Name: "through an encoded product", Code: "VDUP R0, V2.S4\nWORD $0x2ea2c043 // VUMULL V2.S2, V2.S2, V3.D2\nVMOV V3.D[0], R0\nLEAK"},
		{Name: "round a loop", Code: "MOVD R0, R3\nMOVD $0, R1\nMOVD $2, R2\nagain#:\nMOVD R1, R0\nMOVD R3, R1\nSUBS $1, R2\nBNE again#\nLEAK"},
	},
	Leaks: []plant.Leak{
		{Rule: "asm", Name: "jump on a bit", Code: "!TBZ $0, R0, over#\nADD $1, R1\nover#:"},
		{Rule: "asm", Name: "loop count", Code: "over#:\nSUBS $1, R0\nBNE over#"},
		{Rule: "asm", Name: "table look-up", Code: tableInR1 + "AND $0xff, R0\nMOVBU (R1)(R0), R0"},
		{Rule: "asm", Name: "vector store", Code: tableInR1 + "AND $0xf0, R0\nADD R0, R1\nVST1 [V0.B16], (R1)"},
		{Rule: "asm", Name: "division", Code: "MOVD $3329, R1\nUDIV R1, R0, R0"},
		{Rule: "asm", Name: "floating point", Code: "FMOVD R0, F3\nFSQRTD F3, F3"},
	},
}

// tableInR1 points R1 at public memory.
const tableInR1 = "MOVD $table#<>(SB), R1\n"
