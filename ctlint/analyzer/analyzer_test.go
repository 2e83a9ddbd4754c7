package analyzer_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestAnalyzer(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	var path []string
	for _, result := range analysistest.Run(testutil.IgnoringFacts{T: t}, analysistest.TestData(), analyzer.Analyzer, "./...") {
		for _, d := range result.Action.Diagnostics {
			if !strings.HasPrefix(d.Message, "["+d.Category+"] ") {
				t.Errorf("%q has the category %q", d.Message, d.Category)
			}
			if strings.Contains(d.Message, "parameter traced") {
				for _, step := range d.Related {
					at := result.Action.Package.Fset.Position(step.Pos)
					name, _ := filepath.Rel(analysistest.TestData(), at.Filename)
					if name != filepath.Join("user", "user.go") {
						step.Message += fmt.Sprintf(" (%s:%d)", filepath.ToSlash(name), at.Line)
					}
					path = append(path, step.Message)
				}
			}
		}
	}
	want := []string{
		"parameter traced is secret",
		"it is passed to user.relay",
		"it is passed to lib.lookup (lib/lib.go:8)",
		"it is used as an index (lib/lib.go:6)",
	}
	if !slices.Equal(path, want) {
		t.Errorf("the path to a leak is\n%q, want\n%q", path, want)
	}
}
