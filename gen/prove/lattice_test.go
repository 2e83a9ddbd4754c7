package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// Each kind of claim must fail on a fault that it is there to find, and say why.
func TestLatticeFaults(t *testing.T) {
	t.Parallel()
	kem, dsa := spec.Rings[0], spec.Rings[1]
	for _, c := range []struct {
		ring           *spec.Ring
		name           string
		old, new, want string // every match changes, in the function or else in the data
	}{
		// Without its reductions, the transform is right for all but rare inputs.
		{kem, "inverseNEON", `(VSQRDMULH.*\n).*VMLS.*\n`, "$1", "overflow: a signed operand"},
		{kem, "nttNEON", `(VSQRDMULH.*\n).*VMLS.*\n`, "$1", "bound: "},
		{kem, "nttAVX2", `VPMINUW`, "VPADDW", "bound: the result"},
		{dsa, "nttAVX512", `(nttAVX512_turns\d*<>\+8\(SB\)/8, \$0x\w+)\w\n`, "${1}0\n", "overflow|bound|congruence"},
		{dsa, "subtractAVX2", `a\+8\(FP\)`, "b+16(FP)", "congruence"},
		{dsa, "addNEON", `\tVUMIN.*\n`, "", "bound: the result"},
		{dsa, "dotAVX2", `VPADDQ`, "VPADDD", "not understood"},
		{kem, "dotAVX512", `MOVQ +a_len\+16\(FP\)`, "MOVQ $$1", `congruence.*len\(a\) = 2`},
		{kem, "dotNEON", `a_len\+16`, "a_cap+24", "depends on the data"},
		{kem, "compressAVX2", `(compressAVX2_constants<>.*)0680`, "${1}067f", `value: for \d+, out has`},
		{dsa, "power2RoundNEON", `0fff`, "1000", "value: for 4096, high has 1"},
		{dsa, "normAVX512", `VEXTRACTI64X4 \$0x01`, "VEXTRACTI64X4 $$0", `leaves out in\[8\]`},
		{kem, "packAVX2", `VPOR`, "VPAND", "value: bit 0 of out"},
		{dsa, "unpackNEON", `VAND (V\d+.B16), (V\d+.B16)`, "VORR $2, $2", `value: out\[0\]`},
		{kem, "uniformAVX2", `0d01`, "0d02", "depends on more than which candidates"},
		{kem, "uniformAVX2", `(keepOrders<>.*)0706050403020100`, "${1}0607050403020100", "coefficient 6 is wrong where the mask 0b11111111"},
		{dsa, "keepAVX512", `\tPOPCNTL.*\n`, "", "the count is wrong"},
		{dsa, "uniformNEON", `ADD (R\d+)<<2`, "ADD $1<<3", "is not at the count so far"},
		{kem, "addAVX2", `\tDECQ (.*\n)`, "\tADDQ $$0, $1", "memory: .* outside a"},
		{kem, "addAVX2", `MOVL +\$0x\w+`, "MOVL $$99", "memory: .* outside a, which has 512"},
		{kem, "addAVX2", `MOVL +\$0x\w+`, "MOVL $$1", `no arithmetic .* out\[32\]`},
		{kem, "reduceNEON", `out\+0`, "in+8", "memory: a write to in"},
		{kem, "reduceAVX2", `RET`, "MOVQ in+8(FP), AX\nVMOVDQU (AX), Y0\nRET", "aliasing"},
		{kem, "dotAVX2", `RET`, "MOVQ a_base+8(FP), AX\nMOVQ a_len+16(FP), BX\nCMPQ BX, $$2\nJB 2(PC)\nVMOVDQU 512(AX), Y0\nRET", `aliasing.*len\(a\) = 2`},
		{kem, "reduceAVX2", `RET`, "VPABSW Y0, Y0\nRET", "not understood: VPABSW"},
		{kem, "reduceNEON", `RET`, "WORD $$0x4e609400 // VMUL V0.H8, V0.H8, V0.H8\nRET", "not understood: WORD"},
		{kem, "reduceNEON", `RET`, "RET\nTEXT ·stray(SB), 4, $$0\nRET", "stray has no Go declaration"},
	} {
		file := c.ring.Package + "/kernels_amd64.s"
		if strings.HasSuffix(c.name, "NEON") {
			file = c.ring.Package + "/kernels_arm64.s"
		}
		source, err := os.ReadFile(filepath.Join(checkout, file))
		if err != nil {
			t.Fatal(err)
		}
		text, old := string(source), regexp.MustCompile(c.old)
		part := regexp.MustCompile(`(?s)TEXT ·` + c.name + `\(.*?RET\n`).FindString(text)
		if !old.MatchString(part) {
			part = text
		}
		k, err := kernelFromText(t, file, c.name, strings.Replace(text, part, old.ReplaceAllString(part, c.new), 1))
		if err == nil {
			err = claimOf(k).Prove(k)
		}
		if !regexp.MustCompile(`\.s:.*(` + c.want + ")").MatchString(fmt.Sprint(err)) {
			t.Errorf("%s.%s with %q for %q: got %v, want %q", c.ring.Package, c.name, c.new, c.old, err, c.want)
		}
	}
}

func TestNoLatticeKernelEscapes(t *testing.T) {
	k := plantIn(t, "internal/lattice/kemring/kernels_arm64.s", "addNEON", "", "")
	k.Name = "stray"
	if err := claimOf(k).Prove(k); !strings.Contains(fmt.Sprint(err), "stray has no claim") {
		t.Errorf("got %v", err)
	}
	const kem = "internal/lattice/kemring/"
	testCensus(t, kem, []plantedFile{
		{kem + "ring.go", "", "", "^<nil>$"},
		{kem + "ring.go", "MaxRank = 4", "MaxRank = 5", "MaxRank must be 4"},
	}, func(report io.Writer, root string) {
		all, _ := latticeGoals(root)
		fmt.Fprint(report, all[0].check())
	})
}
