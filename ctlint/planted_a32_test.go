package main

import "github.com/ctcrypto/ctcrypto/ctlint/internal/plant"

// These encode a move to R0 from the low word of a register of NEON.
const (
	fromD = "WORD $$(0xee100b10 | (${1}&15)<<16 | (${1}>>4)<<7)"
	fromQ = "WORD $$(0xee100b10 | (${1}&7)<<17 | (${1}>>3)<<7)"
)

// arm keeps the secret in R0 between pick, route and leak. The comment of a WORD
// has the destination first.
var arm = plant.Arch{
	Skip:  "CMP $0, R13\nBNE planted#",
	Decls: amd64.Decls,
	Picks: []plant.Pick{
		// Products, and the second half of a rotation.
		{Pattern: `WORD .* (?:vmull|vmlal|vsri)\.\w+ q(\d+),.*`, Fetch: fromQ},
		// The last step of a look-up by the halves of bytes.
		{Pattern: `WORD .* vtbl\.8 d(\d+),.*\n\tWORD .* veor .*`, Fetch: fromD},
		{Pattern: `WORD .* umaal r(\d+),.*`, Fetch: "MOVW R${1}, R0"},
	},
	Routes: []plant.Route{
		{Name: "directly", Code: "LEAK"},
		{Name: "through the carry", Code: "CMP $1, R0\nMOVW $0, R0\nADC $0, R0\nLEAK"},
		{Name: "through a condition", Code: "CMP $0, R0\nMOVW.EQ $1, R0\nMOVW.NE $2, R0\nLEAK"},
		{Name: "past a skipped write", Code: "CMP $0, R13\nMOVW.EQ $1, R0\nLEAK"},
		{Name: "through the stack", Code: "MOVW R0, R2\nMOVM.DB.W [R1, R2], (R13)\nMOVW $0, R0\nMOVW 4(R13), R0\nLEAK"},
		{Name: "through a table of lanes", Code: "WORD $0xee800b10 // vdup.32 d0, r0\nWORD $0xf2801010 // vmov.i32 d1, 0\nWORD $0xf3b11800 // vtbl.8 d1, {d1}, d0\nMOVW F1, R0\nLEAK"},
		{Name: "round a loop", Code: "MOVW R0, R3\nMOVW $0, R1\nMOVW $2, R2\nagain#:\nMOVW R1, R0\nMOVW R3, R1\nSUB.S $1, R2\nBNE again#\nLEAK"},
	},
	Leaks: []plant.Leak{
		{Rule: "asm", Name: "jump on a bit", Code: "TST $1, R0\n!BEQ over#\nADD $1, R1\nover#:"},
		{Rule: "asm", Name: "conditional load", Code: tableOnARM + "CMP $1, R0\nMOVW.HS (R1), R1"},
		{Rule: "asm", Name: "table look-up", Code: tableOnARM + "MOVBU R0>>24(R1), R0"},
		{Rule: "asm", Name: "vector load", Code: tableOnARM + "AND $0xf0, R0\nADD R0, R1\nWORD $0xf421070f // vld1.8 {d0}, [r1]"},
		{Rule: "asm", Name: "division", Code: "MOVW $100, R1\nDIVUHW R1, R0, R0"},
		{Rule: "asm", Name: "shift count", Code: "MOVW $1, R1\nMOVW R1<<R0, R1"},
		{Rule: "asm", Name: "floating point", Code: "MOVW R0, F3\nSQRTF F3, F3"},
		{Rule: "asm", Name: "loop count", Code: "over#:\nSUB.S $1, R0\nBNE over#"},
	},
}

// tableOnARM points R1 at public memory.
const tableOnARM = "MOVW $table#<>(SB), R1\n"
