package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestSeal requires that a program's ciphertexts are public, and that a secret
// which was in dst before Seal stays secret.
func TestSeal(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	source, err := os.ReadFile("testdata/seal/seal.go")
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for i, line := range strings.Split(string(source), "\n") {
		if strings.HasSuffix(line, "// reported") {
			want = append(want, strconv.Itoa(i+1))
		}
	}
	out, _ := exec.Command("go", "run", "-buildvcs=false", ".", "./testdata/seal").CombinedOutput() // findings make it fail
	for _, match := range regexp.MustCompile(`(?m)^\S*seal\.go:(\d+):\d+: \[`).FindAllStringSubmatch(string(out), -1) {
		got = append(got, match[1])
	}
	if !slices.Equal(got, want) {
		t.Errorf("findings on lines %v, want %v:\n%s", got, want, out)
	}
}
