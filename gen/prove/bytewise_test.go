package main

import (
	"strings"
	"testing"
)

func TestVectorAESFaults(t *testing.T) {
	for _, c := range []struct{ arch, function, pattern, replacement, want string }{
		{"amd64", "subBytes", "", "", ""},
		{"amd64", "subBytes", `PSRLQ\s+\$0x04`, "PSRLQ $$0x03", "value:"},
		{"amd64", "decryptionKey", `\$-16`, "$$0", "value:"},
		{"amd64", "encryptEach", `\$-1,`, "$$-2,", "value:"}, // a round too few
		{"amd64", "encryptChain", `(?s)(.*)MOVOU\s+X\d+, \(AX\)`, "$1", "of iv"},
		{"386", "encryptSliced", `(?s)(\nround:.*?)PAND`, "${1}PXOR", "value:"}, // one gate
		{"386", "decryptEach", `MOVOU\s+(X\d), \(DI\)`, "CMPL rounds+4(FP), $$12; JNE 2(PC); PSHUFD $$0xe1, $1, $1; $0", "rounds = 12"},
		{"386", "encryptEach", `MOVOU\s+(X\d), \(DI\)`, "CMPL DX, $$0x7ffffff0; JNE 2(PC); PSHUFD $$0xe1, $1, $1; $0", "len(src) = 2147483632"},
		{"amd64", "encryptEach", `MOVOU\s+(X\d+), \(DI\)`, "PSLLDQ $$1, $1; PSRLDQ $$1, $1; $0", "value:"}, // the last byte
		{"amd64", "encryptionKey", `MOVOU\s+X\d+, 128\(\w+\)`, "CMPQ rounds+16(FP), $$14; JEQ 2(PC); $0", "byte 128 of key"},
		{"arm", "encryptEach", `WORD \S+ // vtbl`, "//", "value:"},
		{"arm64", "decryptSliced", `VEXT \$4`, "VEXT $$12", "value:"},
		{"arm64", "encryptSliced", `ADD \$128, R2, R2`, "ADD $$0, R2, R2", "aliasing:"}, // after the first pass
	} {
		k := plantIn(t, "aesct/internal/vector/kernels_"+c.arch+".s", c.function, c.pattern, c.replacement)
		if err := proveResults(k); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s/%s with %q: got %v, want %q", c.function, c.arch, c.replacement, err, c.want)
		}
	}
}
