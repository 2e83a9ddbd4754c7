package main

import (
	"strings"
	"testing"
)

func TestPoly1305Faults(t *testing.T) {
	const amd64, arm64 = "internal/poly/blocks_amd64.s", "internal/poly/blocks_arm64.s"
	const aead, armAEAD = "chacha20/chacha20poly1305/crypt_amd64.s", "chacha20/chacha20poly1305/crypt_arm64.s"
	for _, c := range []struct{ name, file, function, pattern, replacement, want string }{
		{"unchanged", amd64, "blocksScalar", "", "", ""},
		{"unchanged", arm64, "blocksNEON", "", "", ""},
		{"a carry into the top word is lost", amd64, "blocksScalar", `ADCQ +\$0x00, R10`, "ADDQ $$0x00, R10", "overflow: "},
		{"bit 128 is not set", amd64, "blocksScalar", `ADCQ +\$0x01, R10`, "ADCQ $$0x00, R10", "congruence: "},
		{"the top word is not reduced enough", amd64, "blocksScalar", `ANDQ +\$0x03, R10`, "ANDQ $$0x07, R10", "bound: "},
		{"a carry is lost in the sum of the lanes", arm64, "blocksNEON", `ADCS ZR, R4\n`, "ADDS ZR, R4\n", "overflow: "},
		{"r is overwritten", amd64, "blocksScalar", `MOVQ +R10, 16\(R11\)`, "$0\n\tMOVQ R10, 24(R11)", "value: more of s changes"},
		{"a mask is a bit short", amd64, "blocksAVX2", `\$0x0000000003ffffff`, "$$0x0000000001ffffff", "congruence: "},

		{"a carry is lost between the rounds if a word is all ones", aead, "stitchedAVX2", `ADCQ +24\(SI\), R9`, "ADCQ $$0x00, R9\n\tADDQ 24(SI), R9", "overflow: "},
		{"a carry is lost in the last reduction", aead, "stitchedAVX2", `ADCQ +\$0x00, DX`, "ADDQ $$0x00, DX", "bound: "},
		{"the reduction is never taken", armAEAD, "stitchedNEON", `CMP \$4, R15`, "CMP $$6, R15", "bound: "},
		{"a carry is lost in adding s", armAEAD, "stitchedNEON", `ADC R12, R14`, "ADD R12, R14", "congruence: "},
		{"a bit of r is not clamped", aead, "stitchedSSSE3", `0x0ffffffc0fffffff`, "0x0ffffffd0fffffff", "value: "},
		{"the nonce is read again after a store", armAEAD, "stitchedNEON", `\nbatch:`, "$0\n\tMOVD nonce+104(FP), R5\n\tMOVWU (R5), R5\n\tVMOV R5, V27.S[1]", "value: dst is wrong at byte 320"},
		{"the last byte is not stored", armAEAD, "stitchedNEON", `MOVBU.P R5, 1\(R0\)`, "", "value: "},
		{"one length is hashed twice", armAEAD, "stitchedNEON", `aad_len\+80\(FP\), R16`, "src_len+56(FP), R16", "congruence: "},
	} {
		k := plantIn(t, c.file, c.function, c.pattern, c.replacement)
		err := claimOf(k).Prove(k)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %s: got %v, want %q", c.function, c.name, err, c.want)
		}
	}
}
