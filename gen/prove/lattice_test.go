package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
)

// A latticeSource is a ring's assembly for one architecture, perhaps with a fault.
type latticeSource struct {
	ring *rings.Ring
	arch *architecture
	text string
}

func readLattice(t *testing.T, r *rings.Ring, arch *architecture) latticeSource {
	src, err := os.ReadFile(filepath.Join(checkout, latticeFile(r, arch)))
	if err != nil {
		t.Fatal(err)
	}
	return latticeSource{r, arch, string(src)}
}

func (s latticeSource) kernels(t *testing.T) ([]*rings.Kernel, error) {
	dir, name := t.TempDir(), "kernels_"+s.arch.name+".s"
	plant(t, dir, name, s.text)
	return latticeKernels(checkout, s.ring, s.arch, filepath.Join(dir, name))
}

func (s latticeSource) prove(t *testing.T, name string) error {
	kernels, err := s.kernels(t)
	for _, k := range kernels {
		if kernelName(k.Text) == name {
			return s.ring.Prove(k)
		}
	}
	return fmt.Errorf("%s was not read: %v", name, err)
}

// body returns the text of a function.
func (s latticeSource) body(name string) string {
	return regexp.MustCompile(`(?s)TEXT ·` + name + `\(.*?RET\n`).FindString(s.text)
}

// Each kind of claim must fail on a fault that it is there to find, and say why.
func TestLatticeFaults(t *testing.T) {
	t.Parallel()
	kem, dsa := rings.Rings[0], rings.Rings[1]
	for _, c := range []struct {
		ring           *rings.Ring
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
		{kem, "dotAVX512", `MOVQ +a_len\+16\(FP\)`, "MOVQ $$1", `congruence.*terms = 2`},
		{kem, "dotNEON", `a_len\+16`, "a_cap+24", "memory: .* is no parameter"},
		{kem, "compressAVX2", `(compressAVX2_constants<>.*)0680`, "${1}067f", `value: for \d+, out has`},
		{dsa, "power2RoundNEON", `0fff`, "1000", "value: for 4096, high has 1"},
		{dsa, "normAVX512", `VEXTRACTI64X4 \$0x01`, "VEXTRACTI64X4 $$0", `leaves out in\[8\]`},
		{kem, "packAVX2", `VPOR`, "VPAND", "value: bit 0 of out"},
		{dsa, "unpackNEON", `VAND (V\d+.B16), (V\d+.B16)`, "VORR $2, $2", `value: out\[0\]`},
		{kem, "uniformAVX2", `0d01`, "0d02", "depends on more than which candidates"},
		{kem, "uniformAVX2", `(keepOrders<>.*)0706050403020100`, "${1}0607050403020100", "coefficient 6 is wrong where the mask 0b11111111"},
		{dsa, "keepAVX512", `\tPOPCNTL.*\n`, "", "the count is wrong"},
		{dsa, "uniformNEON", `ADD (R\d+)<<2`, "ADD $1<<3", "is not at the count so far"},
		{kem, "addAVX2", `\tDECQ (.*\n)`, "\tADDQ $$0, $1", "not understood: JNE"},
		{kem, "addAVX2", `MOVL +\$0x\w+`, "MOVL $$99", "memory: .* outside a, which has 512"},
		{kem, "addAVX2", `MOVL +\$0x\w+`, "MOVL $$1", "never written"},
		{kem, "reduceNEON", `out\+0`, "in+8", "memory: a write to in"},
		{kem, "reduceAVX2", `RET`, "MOVQ in+8(FP), AX\nVMOVDQU (AX), Y0\nRET", "aliasing"},
		{kem, "reduceAVX2", `\bY0\b`, "Y16", "not understood"},
		{kem, "reduceAVX2", `VMOVDQU`, "VMOVDQU64", "not understood"},
		{kem, "reduceAVX2", `RET`, "VPABSW Y0, Y0\nRET", "not understood: VPABSW"},
		{kem, "reduceNEON", `RET`, "WORD $$0x4e609400 // VMUL V0.H8, V0.H8, V0.H8\nRET", "not understood: WORD"},
		{kem, "reduceNEON", `RET`, "RET\nTEXT ·stray(SB), 4, $$0\nRET", "stray has no claim"},
		{kem, "reduceNEON", `(?s).*`, "", "reduceNEON is missing"},
	} {
		arch := amd64
		if strings.HasSuffix(c.name, "NEON") {
			arch = arm64
		}
		s, old := readLattice(t, c.ring, arch), regexp.MustCompile(c.old)
		part := s.body(c.name)
		if !old.MatchString(part) {
			part = s.text
		}
		s.text = strings.Replace(s.text, part, old.ReplaceAllString(part, c.new), 1)
		if err := s.prove(t, c.name); !regexp.MustCompile(`\.s:.*(` + c.want + ")").MatchString(fmt.Sprint(err)) {
			t.Errorf("%s.%s with %q for %q: got %v, want %q", c.ring.Package, c.name, c.new, c.old, err, c.want)
		}
	}
}

func TestNoLatticeKernelEscapes(t *testing.T) {
	const kem = latticeRoot + "/kemring/"
	testCensus(t, latticeRoot, []plantedFile{
		{kem + "kernels_amd64.s", "", "", "uniformAVX2"}, // the control lacks package keccak, which sizes an input
		{kem + "kernels_amd64.s", "!purego", "ignore", "build constraint"},
		{kem + "kernels_arm64.go", "func addNEON", "func other", "addNEON has no Go declaration"},
		{kem + "ring.go", "MaxRank = 4", "MaxRank = 5", "MaxRank must be 4"},
		{kem + "more_amd64.s", "^", stray, "more_amd64.s: no claim"},
		{latticeRoot + "/bitpack/kernels_arm64.s", "^", stray, "bitpack/kernels_arm64.s: no claim"},
	}, reportFailures(latticeGoals))
}
