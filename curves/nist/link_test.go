package nist_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A program that uses one curve must hold that curve's tables as initialized
// data, and no other curve's, and must run nothing to set them up.
func TestOneCurveLinksOnlyItsTables(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	goTool, program := testutil.Program(t, "go"), filepath.Join(t.TempDir(), "onecurve")
	if out, err := exec.Command(goTool, "build", "-o", program, "./testdata/onecurve").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	symbols, err := exec.Command(goTool, "tool", "nm", "-size", program).Output()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	pattern := regexp.MustCompile(`(?m) (\d+) (\w) \S*/curves/(?:internal/)?((?:p\d+|nist)\.(?:baseTable|oddTable|init\S*))$`)
	for _, match := range pattern.FindAllSubmatch(symbols, -1) {
		// An init this small only sets a flag for the kernels.
		if size, _ := strconv.Atoi(string(match[1])); size > 100 {
			got = append(got, string(match[2])+" "+string(match[3]))
		}
	}
	slices.Sort(got)
	if want := []string{"D p384.baseTable", "D p384.oddTable"}; !slices.Equal(got, want) {
		t.Errorf("got symbols %q, want %q", got, want)
	}
}
