package main

import (
	"strings"
	"testing"
)

func TestHashFaultsAreRefused(t *testing.T) {
	for _, c := range []struct{ name, file, function, pattern, replacement, refusal string }{
		{"none in SHA-256", "md/sha2_amd64.s", "sha256NI", "", "", ""},
		{"none in Keccak", "keccak/batch_arm64.s", "squeeze2SHA3", "", "", ""},
		{"a length of 32 bits", "md/sha2_amd64.s", "sha256NI", `SHRQ`, "SHRL", "value:"},
		{"the first block again", "md/sha2_amd64.s", "sha256NI", `ADDQ +\$0x40, SI`, "", "value:"},
		{"a sum that carries between words", "md/sha2_amd64.s", "sha256NI", `PADDL +X3, X1`, "PADDQ X3, X1", "value:"},
		{"the first pair scheduled again", "md/sha1_amd64.s", "sha1AVX2", `CMOVQNE R12, SI`, "", "value:"},
		{"a total that loses its digests", "md/pbkdf2_amd64.s", "iterate256Asm", `PXOR`, "POR", "value:"},
		{"a lane that is not inverted", "keccak/absorb_amd64.s", "absorbScalar", `NOTQ BX`, "", "value:"},
		{"a rotation", "keccak/absorb_arm64.s", "absorbSHA3", `VXAR \$20,`, "VXAR $$21,", "value:"},
		{"a lane from the other stream", "keccak/batch_arm64.s", "squeeze2SHA3", `FMOVD F25, 160\(R5\)`, "$0\n\tFMOVD F25, 160(R6)", "value:"},
		{"a lane that is not written", "keccak/batch_arm64.s", "squeeze2SHA3", `FMOVD F25, 128\(R6\)`, "", "value:"},
		{"a stride that is taken for the rate", "keccak/batch_arm64.s", "squeeze2SHA3", `ADD R25, R5, R6`, "ADD R22, R5, R6", "value:"},
	} {
		k := plantIn(t, "internal/hashes/"+c.file, c.function, c.pattern, c.replacement)
		if err := claimOf(k).Prove(k); (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("with %s: got %v, want %q", c.name, err, c.refusal)
		}
	}
}
