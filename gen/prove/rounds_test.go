package main

import (
	"strings"
	"testing"
)

func TestAESFaults(t *testing.T) {
	for _, c := range []struct{ file, function, pattern, replacement, want string }{
		{"ctr_amd64.s", "ctrAVX2", "", "", ""},
		{"ctr_amd64.s", "ctrAVX2", `(?s)(\nstrides:.*?)ADCQ\s+\$0x00`, "${1}ADDQ $$0x00", "value:"}, // a carry into the high word
		{"ctr_amd64.s", "ctrSSE", `PSRLQ\s+\$0x3f`, "PSRLQ $$0x3e", "value:"},
		{"ctr_arm64.s", "ctrARM", `ADC ZR`, "ADD ZR", "value:"},
		{"gcmsiv_amd64.s", "sivCryptSSE", `PADDL`, "PADDQ", "value:"}, // wrong only where the counter wraps
		{"block_amd64.s", "expandAESNI", `PSLLDQ\s+\$0x08`, "PSLLDQ $$0x04", "value:"},
		{"block_amd64.s", "encryptAESNI", `CMPQ\s+CX, \$0x0e`, "CMPQ CX, $$0x0f", "value:"},
		{"block_arm64.s", "invertKernel", `AESIMC`, "AESMC", "value:"},
		{"cbc_amd64.s", "cbcDecryptSSE", `AESDECLAST`, "AESDEC", "value:"},
	} {
		k := plantIn(t, "aesct/"+c.file, c.function, c.pattern, c.replacement)
		if err := proveResults(k); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, want %q", c.function, c.replacement, err, c.want)
		}
	}
}

func TestStrayAccesses(t *testing.T) {
	for _, c := range []struct{ file, function, pattern, replacement, want string }{
		{"aesct/gcm_amd64.s", "sealSSE", "", "", ""},
		{"aesct/gcm_amd64.s", "sealSSE", `CMPQ\s+R11, \$0x08`, "CMPQ R11, $$0x07", "outside aad"},
		{"aesct/ctr_amd64.s", "ctrAVX2", `SUBQ\s+\$\+256, R8`, "SUBQ $$+255, R8", "memory:"}, // after many passes
		{"aesct/ctr_amd64.s", "ctrAVX2", `SUBQ\s+\$\+256, R8`, "SUBQ $$0, R8", "memory:"},
		{"aesct/ctr_amd64.s", "ctrAVX2", `dst_base\+24`, "src_base+48", "a write to src"},
		{"aesct/ctr_amd64.s", "ctrAVX2", `src_len\+56`, "dst_len+32", "depends on the data"},
		{"aesct/ctr_amd64.s", "ctrAVX512", `\$576-72`, "$$560-72", "outside the frame"},
		{"aesct/ctr_amd64.s", "ctrSSE", `MOVOU\s+\(SI\)`, "MOVO (SI)", "multiple of 16"},
		{"aesct/ctr_arm64.s", "ctrARM", `BHS`, "BNE", "memory:"},
	} {
		k := plantIn(t, c.file, c.function, c.pattern, c.replacement)
		if err := k.Safe(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, want %q", c.function, c.replacement, err, c.want)
		}
	}
}
