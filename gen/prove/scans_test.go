package main

import (
	"strings"
	"testing"
)

func TestFaultsInTableScans(t *testing.T) {
	const (
		scan, neon, edwards = "internal/scan/scan_amd64.s", "internal/scan/scan_arm64.s", "internal/scan/edwards_amd64.s"
		hc, blowfish        = "estream/hc/lookup_amd64.s", "internal/blowfish/pick_arm64.s"
	)
	for _, c := range []struct{ name, file, function, pattern, replacement, refusal string }{
		{"a scan", scan, "selectAVX512", "", "", ""},
		{"pairs are counted as one", scan, "selectAVX512", `VPSUBD +Z8,`, "VPSUBD Z13,", "value: out[0]"},
		{"the last entry is left out", scan, "selectAVX2", `JLS +entries_2`, "JCS entries_2", "value: out is written before"},
		{"a column is repeated", scan, "selectSSE2", `X1, 16\(DI\)`, "X0, 16(DI)", "value: out[2]"},
		{"16 bits of the digit are compared", neon, "selectNEON", `(?s)(entries_3:.*?)VCMEQ V31.S4, V28.S4, V29.S4`, "${1}VCMEQ V31.H8, V28.H8, V29.H8", "value: out[0]"},
		{"a store is missing", scan, "selectSSE2", `MOVOU +X1, 16\(DI\)`, "", "value: a part of out"},
		{"the wrong limb of the prime", edwards, "selectEdwardsAVX512", `Z8, Z14, K1`, "Z8, Z15, K1", "value: out[2][0][0] is wrong for the digit -32"},

		{"h", hc, "hAVX512", "", "", ""},
		{"only the first vector is read", hc, "hAVX512", `VMOVDQU64 \(DI\), Z13`, "MOVQ words+0(FP), BX\nVMOVDQU64 (BX), Z13", "value: words[16]"},
		{"a bit of the index is lost", hc, "pickAVX512", `all200_64`, "all100_64", "value: a is not"},
		{"Blowfish", blowfish, "pickNEON", "", "", ""},
		{"a row too few", blowfish, "pickNEON", `\$32, R1`, "$$31, R1", "value: out[0]"},
	} {
		k := plantIn(t, c.file, c.function, c.pattern, c.replacement)
		err := claimOf(k).Prove(k)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.refusal)
		}
	}
}
