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

// Code that is absent, unbuilt or out of the prover's way must not pass.
func TestNothingEscapes(t *testing.T) {
	const p256 = fieldRoot + "/p256/"
	testCensus(t, p256, []plantedFile{
		{p256 + "element.go", "", "", `^(FAIL field/(f25519|p224|p256scalar|p384|p521).*\n){27}$`}, // the control lacks nine fields
		{p256 + "limbs_64bit.go", `(?s)\nfunc sub\(.*?\n}`, "", "p256/limbs_64bit.go: sub is missing"},
		{p256 + "limbs_32bit.go", `\z`, "var x uint32\n", "x is a variable"},
		{p256 + "kernels_noasm.go", `\z`, "func mul(out, a, b *limbs) {}\n", "a second mul"},
		{p256 + "constants_32bit.go", `\z`, "type uint8 = uint16\n", "hides a predeclared name"},
		{p256 + "limbs_386.go", "^", "package p256\n", "limbs_386.go: no claim"},
		{p256 + "stray_amd64.s", "^", stray, "stray_amd64.s: no claim"},
		{fieldRoot + "/p521/kernels_amd64.s", "^", stray, "p521/kernels_amd64.s: no claim"},
		{fieldRoot + "/internal/inverse/stray_arm64.s", "^", stray, "stray_arm64.s: no claim"},
		{fieldRoot + "/p448/limbs_64bit.go", "^", "package p448\n", "p448/limbs_64bit.go: no claim"},
	}, reportFailures(fieldGoals))
}

func TestNoCurveLimbsEscape(t *testing.T) {
	const p224 = spec.CurveRoot + "/internal/p224/"
	testCensus(t, p224, []plantedFile{
		{p224 + "fused_amd64.s", "", "", `^(FAIL \S+/(curve25519|p256|p384|p521)\b.*\n)+$`}, // the control
		{p224 + "more.go", "^", "package p224\ntype uint64 = uint32\n", "hides a predeclared name"},
		{p224 + "limbs_32bit.go", "halveLimbs", "other", "p224/limbs_32bit.go: halveLimbs is missing"},
	}, reportFailures(curveGoals))
}

func TestNoKernelEscapes(t *testing.T) {
	const p256 = fieldRoot + "/p256/"
	testCensus(t, p256, []plantedFile{
		{p256 + "kernels_amd64.s", "!purego", "ignore", "build constraint"},
		{p256 + "kernels_arm64.s", `(?s)TEXT ·subKernel.*?RET`, "", `p256\\\.subKernel/arm64 is missing`},
		{p256 + "kernels_arm64.s", `\z`, stray, "stray has no Go declaration"},
		{p256 + "kernels_riscv64.s", "^", stray, "no model of its architecture"},
	}, reportFailures(kernelGoals))
}

func reportFailures(find func(root string) (all, failures []goal)) func(io.Writer, string) {
	return func(report io.Writer, root string) {
		_, failures := find(root)
		for _, g := range failures {
			fmt.Fprintf(report, "FAIL %s: %v\n", g.name, g.check())
		}
	}
}

const stray = "TEXT ·stray(SB), 4, $0\n\tRET\n"

// A plantedFile is a change to a file, which may be new, and what the report
// must then match.
type plantedFile struct{ file, old, new, want string }

// testCensus tries each change on a copy of one directory of the checkout.
func testCensus(t *testing.T, dir string, changes []plantedFile, census func(report io.Writer, root string)) {
	t.Parallel()
	root := t.TempDir()
	if err := os.CopyFS(filepath.Join(root, dir), os.DirFS(filepath.Join(checkout, dir))); err != nil {
		t.Fatal(err)
	}
	for _, c := range changes {
		src, absent := os.ReadFile(filepath.Join(root, c.file))
		plant(t, root, c.file, regexp.MustCompile(c.old).ReplaceAllLiteralString(string(src), c.new))
		var report strings.Builder
		if census(&report, root); !regexp.MustCompile(c.want).MatchString(report.String()) {
			t.Errorf("%s: want %q in the report:\n%s", c.file, c.want, &report)
		}
		if plant(t, root, c.file, string(src)); absent != nil {
			os.Remove(filepath.Join(root, c.file))
		}
	}
}
