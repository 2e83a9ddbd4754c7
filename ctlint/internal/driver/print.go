package driver

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
)

// all returns the findings, by package.
func (t tree) all() (all []diagnostic) {
	for _, path := range slices.Sorted(maps.Keys(t)) {
		all = append(all, t[path][analyzer.Analyzer.Name]...)
	}
	return all
}

// remove takes out the findings that drop chooses, and the packages that then have none.
func (t tree) remove(drop func(diagnostic) bool) {
	for _, path := range slices.Sorted(maps.Keys(t)) {
		left := slices.DeleteFunc(slices.Clone(t[path][analyzer.Analyzer.Name]), drop)
		if t[path][analyzer.Analyzer.Name] = left; len(left) == 0 {
			delete(t, path)
		}
	}
}

// printOutcome prints the findings, or the report, in the format that o asks for.
func printOutcome(o options, packages []listed, records map[string]record, found tree, complete bool) error {
	switch {
	case o.sarif:
		return printJSON(sarif(repositoryRoot(), packages, found.all(), complete))
	case o.github:
		_, err := fmt.Print(annotations(repositoryRoot(), found.all()))
		return err
	case o.json && !o.report:
		return printJSON(found)
	}
	// As go vet prints them, so that editors and CI read both alike.
	for _, d := range found.all() {
		fmt.Fprintf(os.Stderr, "%s: %s\n", relative(d.Posn), d.Message)
		for _, step := range d.Related {
			fmt.Fprintf(os.Stderr, "%s: \t%s\n", relative(step.Posn), step.Message)
		}
	}
	if o.report && complete {
		return printReport(o, packages, records)
	}
	return nil
}

func printJSON[T any](v T) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "\t")
	return out.Encode(v)
}

// relative shortens a position in a file below the working directory.
func relative(posn string) string {
	if dir, err := os.Getwd(); err == nil {
		if rel, err := filepath.Rel(dir, posn); err == nil && filepath.IsLocal(rel) {
			return rel
		}
	}
	return posn
}
