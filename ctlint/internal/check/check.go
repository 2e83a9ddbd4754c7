// Package check runs the source check on one package.
package check

import (
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/known"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

// Options adds to what Run does.
type Options struct {
	TestFiles  bool // check _test.go files too
	Operations bool // as in flow.Input
}

// Run reports the findings in a package, and exports its facts.
func Run(pass *analysis.Pass, o Options) flow.Result {
	ignored := func(f *ast.File) bool {
		return !o.TestFiles && strings.HasSuffix(pass.Fset.File(f.FileStart).Name(), "_test.go")
	}
	files := slices.DeleteFunc(slices.Clone(pass.Files), ignored)
	marks, findings := directive.Read(pass, files)
	var result flow.Result
	if len(files) > 0 && (!marks.Empty() || !closed(pass)) {
		assembly := asm.Load(pass)
		findings = append(findings, assembly.Faults...)
		result = flow.Check(flow.Input{
			Pass:       pass,
			Files:      files,
			Program:    lower.Build(pass, files, marks),
			Marks:      marks,
			Assembly:   assembly,
			Operations: o.Operations,
		})
	}
	finding.Report(pass, marks.Filter(append(findings, result.Findings...)))
	return result
}

// closed reports whether the package is one of the standard library's whose
// source is left unread. A module's package may have such a path too.
func closed(pass *analysis.Pass) bool {
	standard := pass.Module == nil || pass.Module.Path == "" || pass.Module.Path == "std"
	return standard && known.Closed(pass.Pkg.Path())
}
