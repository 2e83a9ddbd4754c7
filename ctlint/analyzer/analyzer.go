package analyzer

import (
	_ "embed"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/check"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
)

// Analyzer checks that a package is constant time. Its result is for the ctlint
// command's report, and of no use to other analyzers.
//
// A plain unitchecker built on it can pass a leaky package from go vet's cache,
// if that package was last seen as a dependency. The ctlint command cannot.
var Analyzer = &analysis.Analyzer{
	Name:       "ctlint",
	Doc:        help(),
	Run:        run,
	ResultType: reflect.TypeFor[[]sink.Assumption](),
	FactTypes:  []analysis.Fact{new(directive.MarkFact), new(directive.Func), new(directive.AssumeFact), new(flow.Fact), new(flow.GlobalsFact)},
}

var checkTests bool

func init() {
	Analyzer.Flags.BoolVar(&checkTests, "testfiles", false, "also report findings in _test.go files")
}

//go:embed doc.go
var docFile string

// help returns the part of the package comment that describes the analyzer.
func help() string {
	_, text, _ := strings.Cut(docFile, "// ctlint: ")
	text, _, _ = strings.Cut(text, "\npackage ")
	return strings.NewReplacer("\n// ", "\n", "\n//", "\n").Replace(text)
}

func run(pass *analysis.Pass) (any, error) {
	return check.Run(pass, check.Options{TestFiles: checkTests}).Assumptions, nil
}
