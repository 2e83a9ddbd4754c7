package main

import (
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
)

func TestStreamAndBLAKE2Faults(t *testing.T) {
	const chacha, salsa = "chacha20/internal/chacha/xor_", "estream/salsa20/xor_"
	const head, blake2 = "chacha20/openssh/head_", "internal/hashes/blake2/compress_"
	for _, c := range []struct{ fault, file, function, pattern, replacement string }{
		{"", chacha + "amd64.s", "xorSSSE3", "", ""},
		{"the counter carries into the nonce", chacha + "amd64.s", "xorSSSE3", `PADDL( +add4_)`, "PADDQ$1"},
		{"a rotation loses a bit", chacha + "amd64.s", "xorSSSE3", `(PSRLL +)\$0x14`, "$1$$0x15"},
		{"the last odd byte is not written", chacha + "amd64.s", "xorSSSE3", `\tMOVB +DL, .*\n`, ""},
		{"a word is not spilled", chacha + "386.s", "xorSSSE3", `\tMOVO +X5, .*\(BP\)\n`, ""},
		{"a block is used twice", chacha + "arm.s", "xorNEON", `(?s)(.*)\tADD \$1, R3\n`, "$1"},
		{"", salsa + "arm64.s", "xorNEON", "", ""},
		{"a block is used twice", salsa + "arm64.s", "xorNEON", `(?s)(.*)\tADDW \$1, R3\n`, "$1"},
		{"", head + "amd64.s", "headSSSE3", "", ""},
		{"the length's block has the wrong number", head + "amd64.s", "headSSSE3", `\tPADDL +first_.*\n`, ""},
		{"", blake2 + "amd64.s", "blake2bAVX2", "", ""},
		{"the counter loses its carry", blake2 + "amd64.s", "blake2bAVX2", `ADCQ`, "ADDQ"},
		{"the counter loses its carry", blake2 + "arm64.s", "blake2sScalar", `ADCW`, "ADDW"},
	} {
		k := plantIn(t, c.file, c.function, c.pattern, c.replacement)
		if k.Contract.Counts["rounds"] != nil {
			k.Contract.Counts = contract.Counts{"rounds": contract.OneOf(8)}
		}
		switch err := claimOf(k).Prove(k); {
		case c.fault == "" && err != nil:
			t.Errorf("%s: %v", k, err)
		case c.fault != "" && (err == nil || !strings.Contains(err.Error(), "value:")):
			t.Errorf("%s, where %s: got %v", k, c.fault, err)
		default:
			t.Log(c.fault, err)
		}
	}
}
