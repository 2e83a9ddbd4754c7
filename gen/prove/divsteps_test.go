package main

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
)

// A kernelFault is the arguments of [plantIn], and what the prover's answer must then match.
type kernelFault struct{ arch, function, pattern, replacement, want string }

func testKernelFaults(t *testing.T, stem string, cases []contract.Case, faults []kernelFault) {
	t.Parallel()
	for _, c := range faults {
		k := plantIn(t, stem+c.arch+".s", c.function, c.pattern, c.replacement)
		if k.Contract.Cases != nil {
			k.Contract.Cases = cases
		}
		if got := fmt.Sprint(claimOf(k).Prove(k)); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%v, %q for %q: got %s, want %s", k, c.replacement, c.pattern, got, c.want)
		}
	}
}

func TestRowFaults(t *testing.T) {
	const row = "addMulKernel"
	testKernelFaults(t, bignumRoot+"/row_", nil, []kernelFault{
		{"amd64", row, "", "", "<nil>"},
		{"amd64", row, `ADOXQ R9, BX`, "", "identity"},
		{"amd64", row, `ADCXQ R9, CX`, "", "identity"},
		{"amd64", row, `MULXQ 56\(SI\)`, "MULXQ 48(SI)", "identity"},
		{"amd64", row, `LEAQ  64\(SI\)`, "LEAQ 56(SI)", "identity"},
		{"amd64", row, `XORL BX, BX`, "MOVL $$1, BX", "identity"},
		{"amd64", row, `CMPQ R8, \$0x01`, "CMPQ R8, $$2", "not all of z"},
		{"arm64", row, "", "", "<nil>"},
		{"arm64", row, `ADC ZR, R23, R25`, "MOVD R23, R25", "identity"},
		{"arm64", row, `ADC ZR, R21, R25`, "MOVD R21, R25", "identity"},
		{"arm64", row, `R25, carry`, "R20, carry", "identity|undefined"},
	})
}

func TestInversionKernelFaults(t *testing.T) {
	const advance, settle = "advanceKernel", "settleKernel"
	one := []contract.Case{{Counts: contract.Counts{"n": contract.OneOf(3), "live": contract.OneOf(2)}}}
	testKernelFaults(t, inverseRoot+"/kernels_", one, []kernelFault{
		{"amd64", advance, "", "", "<nil>"},
		{"amd64", advance, `\$-2,`, "$$-1,", "no word holds δ after step 1 "},
		{"amd64", advance, `(?s)(.*)MOVQ +\$-2,.*?SUBQ +SI, CX`, "$1", "after step 60 "},
		{"amd64", advance, `SARQ( +\$0x01)`, "SHRQ$1", "divstep"},
		{"amd64", advance, `SHLQ +\$0x18, CX`, "SHLQ $$0x19, CX", "low bits of f and g after 20"},
		{"amd64", advance, `\$0x0+10000080000`, "$$0x10000000000", "low bits of f and g after 20"},
		{"amd64", advance, `NEGQ +R9`, "", "divstep|of t"},
		{"amd64", settle, `ADCQ`, "ADDQ", "value: word 0 of d"},
		{"amd64", settle, `SARQ +\$0x3f, R13`, "XORL R13, R13", "value"},
		{"arm64", advance, "", "", "<nil>"},
		{"arm64", advance, `\$0, \$8`, "$$1, $$8", "divstep"},
		{"arm64", advance, `TST \$2`, "TST $$1", "after step 2 "},
		{"arm64", advance, `(?s)(.*)SBFX \$0, (\w+), \$62`, "${1}SBFX $$0, $2, $$61", "value: word 3 of t"},
		{"arm64", advance, `(?s)(.*?done:.*?)SMULH`, "${1}UMULH", "value: word 0 of f"},
		{"arm64", settle, `SUB R25<<2`, "SUB R25<<1", "value"},
		{"arm64", settle, `\tRET`, "MOVD ZR, (R0)\nRET", "word 0 of the state is changed"},
	})
}
