package flow_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow"
)

// lenient drops the complaints that contain a phrase.
type lenient struct {
	testing.TB
	phrase string
}

func (t lenient) Errorf(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !strings.Contains(text, t.phrase) {
		t.Error(text)
	}
}

func TestCoarseGrainLosesNoLeak(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	dir, err := filepath.Abs("../../analyzer/testdata")
	if err != nil {
		t.Fatal(err)
	}
	flow.Coarsen(t, 1)
	analysistest.Run(lenient{t, "unexpected"}, dir, analyzer.Analyzer, "./memory", "./funcs", "./order", "./promises")
}

func TestAbandonedFunctionsFailClosed(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	flow.Coarsen(t, 2)
	analysistest.Run(lenient{t, "unexpected fact"}, analysistest.TestData(), analyzer.Analyzer, "./abandoned")
}
