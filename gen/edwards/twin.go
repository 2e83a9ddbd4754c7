package main

import (
	"regexp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
)

// looseCall matches the Go of a step that twin has marked with a function.
var looseCall = regexp.MustCompile(`(?m)^(\w+)\.\w+\((.*) @(\w+)$`)

// twin returns a formula in Go. A sum that is only multiplied skips its carries.
func twin(fm *formula.Formula) string {
	marked := *fm
	marked.Steps = slices.Clone(fm.Steps)
	for i, s := range fm.Steps {
		name := map[formula.Op]string{formula.Add: "addLoose", formula.Sub: "subLoose"}[s.Op]
		if isScaleAdd(s) {
			name = "scaleAddLoose"
		}
		if name != "" && mayBeLoose(fm, i) {
			marked.Steps[i] = formula.Step{Op: formula.Add, Out: s.Out, Args: s.Args, Text: s.Text + " @" + name}
		}
	}
	return looseCall.ReplaceAllString(marked.Go(fm.Name+"Elements", element.Name), "$3(&$1, $2")
}

func isScaleAdd(s formula.Step) bool { return slices.Equal(s.Coefficients, []int{a24, 1}) }

// mayBeLoose reports whether step i assigns a temporary that goes only to steps
// that accept loose limbs.
func mayBeLoose(fm *formula.Formula, i int) bool {
	name := fm.Steps[i].Out
	if _, _, isParam := fm.Find(name); isParam {
		return false
	}
	for j := i + 1; j < len(fm.Steps); j++ {
		s := fm.Steps[j]
		switch {
		case !slices.Contains(s.Args, name):
		case s.Op == formula.Mul, s.Op == formula.Square:
		case s.Op == formula.Select && mayBeLoose(fm, j):
		case isScaleAdd(s) && s.Args[1] != name && mayBeLoose(fm, j):
		default:
			return false
		}
		if s.Out == name {
			break
		}
	}
	return true
}
