package golangci

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestOneIssueForEachFinding(t *testing.T) {
	t.Setenv("GOARCH", "amd64")
	create, err := register.GetPlugin("ctlint")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := create(map[string]bool{"tests": true}); err == nil {
		t.Error("an unknown setting is accepted")
	}
	p, err := create(nil)
	if err != nil {
		t.Fatal(err)
	}
	analyzers, err := p.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range analysistest.Run(testutil.IgnoringFacts{T: t}, analysistest.TestData(), analyzers[0], "./...") {
		for _, d := range result.Action.Diagnostics {
			if d.Related != nil {
				t.Errorf("%q has steps, each of which would be an issue", d.Message)
			}
		}
	}
}
