// Package golangci registers ctlint as a module plugin of golangci-lint.
// docs/ctlint-ci.md says how to build and configure it.
//
// Only golangci-lint's build compiles this package, and that build supplies the
// module that it registers with. Our go.mod has an ignore line for this
// directory, which keeps that module from all who depend on ours.
package golangci

import (
	"fmt"
	"go/ast"
	"path/filepath"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/check"
)

func init() {
	register.Plugin(analyzer.Analyzer.Name, func(settings any) (register.LinterPlugin, error) {
		return register.DecodeSettings[plugin](settings)
	})
}

// A plugin holds the settings from golangci-lint's configuration.
type plugin struct {
	TestFiles bool `json:"testfiles"`
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	a := *analyzer.Analyzer
	a.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) { pass.Report(issue(pass, d)) }
		return check.Run(&inner, check.Options{TestFiles: p.TestFiles}).Assumptions, nil
	}
	return []*analysis.Analyzer{&a}, nil
}

// issue fits a finding to golangci-lint, which would make an issue of each step
// of its trace, and drop it if it is not in a Go file.
func issue(pass *analysis.Pass, d analysis.Diagnostic) analysis.Diagnostic {
	if at := pass.Fset.Position(d.Pos); filepath.Ext(at.Filename) != ".go" {
		d.Message += fmt.Sprintf(" (at %s:%d)", filepath.Base(at.Filename), at.Line)
		d.Pos = pass.Files[0].Package
		for _, file := range pass.Files {
			if !ast.IsGenerated(file) && !strings.HasSuffix(pass.Fset.File(file.Package).Name(), "_test.go") {
				d.Pos = file.Package // issues in the others are often excluded
				break
			}
		}
		for _, step := range d.Related {
			for _, file := range pass.Files {
				if file.FileStart <= step.Pos && step.Pos < file.FileEnd && !ast.IsGenerated(file) {
					d.Pos = step.Pos
				}
			}
		}
	}
	d.Related = nil
	return d
}
