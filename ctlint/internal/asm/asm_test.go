package asm_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestFindings(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	for _, c := range []struct{ pkg, goarch string }{
		{"flows", "amd64"},
		{"broken", "amd64"},
		{"words", "386"},
		{"words", "arm"},
		{"foreign", "riscv64"},
	} {
		t.Run(c.pkg, func(t *testing.T) {
			t.Setenv("GOOS", "linux")
			t.Setenv("GOARCH", c.goarch)
			analysistest.Run(testutil.IgnoringFacts{T: t}, analysistest.TestData(), analyzer.Analyzer, "./"+c.pkg)
		})
	}
}
