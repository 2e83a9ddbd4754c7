package main

import (
	"strings"
	"testing"
)

func TestFaultsInGHASHAndItsAEADs(t *testing.T) {
	const (
		amd64Hashes, arm64Hashes = "internal/ghash/powers_amd64.s", "internal/ghash/powers_arm64.s"
		nibbles, bytes           = "internal/ghash/table_386.s", "internal/ghash/table_arm64.s"
		gcm, siv                 = "aesct/gcm_amd64.s", "aesct/gcmsiv_arm64.s"
	)
	for _, c := range []struct{ name, file, function, pattern, replacement, refusal string }{
		{"powers", amd64Hashes, "powersAVX2", "", "", ""},
		{"a power too few", amd64Hashes, "powersAVX2", `R8, \$0x05`, "R8, $$0x06", "congruence: the table does not get H^5"},
		{"a fold in the wrong place", amd64Hashes, "powersSSE", `X13, 288\(DX\)`, "X13, 32(DX)", "value: the table does not get the XOR"},

		{"GHASH", amd64Hashes, "ghashAVX512", "", "", ""},
		{"a lane is lost", amd64Hashes, "ghashAVX512", `VEXTRACTI64X4 \$0x01`, "VEXTRACTI64X4 $$0x00", "congruence:"},
		{"a power that may be missing", arm64Hashes, "polyvalPMULL", `hash_rest_done:`, `$0
			FMOVD 8(R6), F15
			VPMULL V15.D1, V11.D1, V16.Q1
			VPMULL V11.D1, V15.D1, V15.Q1
			VEOR V15.B16, V16.B16, V16.B16
			VEOR V16.B16, V11.B16, V11.B16`, "bound:"},

		{"a table of nibbles", nibbles, "tableSSSE3", "", "", ""},
		{"a multiple is not reduced", nibbles, "tableSSSE3", `PAND +X2, X3`, "PXOR X3, X3", "congruence: the table does not get H^2"},
		{"the last power lacks a row", nibbles, "tableSSSE3", `RET`, "MOVOU X1, -16(DX)\nRET", "value: the table is wrong at offset 1008"},
		{"a shuffle sees a byte's top bit", nibbles, "ghashSSSE3", `PAND +X3, X6`, "", "congruence:"},
		{"rows that are not linear", nibbles, "polyvalSSSE3", `MOVOU +256\(BX\), X3`, "MOVOU 255(BX), X3", "congruence:"},
		{"only one pass is wrong", nibbles, "polyvalSSSE3", `PALIGNR.*, (X\d)`, "$0; CMPL AX, $$80; JNE 2(PC); PSRLQ $$1, $1", "len(data) = 112"},
		{"a table of bytes", bytes, "tableNEON", "", "", ""},
		{"a block takes the wrong power", bytes, "ghashNEON", `FMOVD 24\(R4\)`, "FMOVD 16(R4)", "congruence:"},
		{"a bit of the modulus", bytes, "polyvalNEON", `VUSHR \$7,`, "VUSHR $$6,", "congruence:"},
		{"y is not stored", bytes, "polyvalNEON", `VST1 .*`, "", "congruence: y"},

		{"GCM", gcm, "sealSSE", "", "", ""},
		{"the length wraps at 4 GiB", gcm, "sealSSE", `(done\+104\(FP\), R12\s+)ADDQ`, "${1}ADDL", "congruence: the hash in the tag"},
		{"the hash is not kept for the next chunk", gcm, "sealSSE", `MOVOU +X14, 16\(R13\)`, "", "congruence: the hash in s"},
		{"J0 is overwritten", gcm, "sealSSE", `MOVOU +X14, 16\(R13\)`, "$0\nMOVOU X14, (R13)", "value: the block at offset 0"},

		{"GCM-SIV", siv, "sivOpenPMULL", "", "", ""},
		{"keystream is hashed as padding", siv, "sivOpenPMULL", `VAND V16.B16, V19.B16, V19.B16`, "", "congruence:"},
		{"the last bit is kept", siv, "sivOpenPMULL", `WORD .* // VBIC.*`, "", "value: the tag"},
	} {
		k := plantIn(t, c.file, c.function, c.pattern, c.replacement)
		err := claimOf(k).Prove(k)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.refusal)
		}
	}
}
