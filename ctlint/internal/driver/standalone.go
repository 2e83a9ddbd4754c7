package driver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
)

// runStandalone checks the packages that match patterns, and prints the outcome.
// A package that cannot be checked sets the status, and hides no other's findings.
func runStandalone(o options, patterns []string) (status int, err error) {
	if err := o.validate(patterns); err != nil {
		return statusError, err
	}
	entries, err := readBaseline(o)
	if err != nil {
		return statusError, err
	}
	toolchain, err := goCommand(options{}, "env", nil, []string{"GOVERSION"}).Output()
	if err := cmp.Or(err, checkToolchain(string(toolchain))); err != nil {
		return statusError, err
	}
	var goarch string
	if o.compiled {
		if goarch, err = target(); err != nil {
			return statusError, err
		}
	}
	packages, err := list(o, patterns)
	if err != nil {
		return statusError, err
	}
	if err := o.filter.check(filesOf(o, packages)); err != nil {
		return statusError, err
	}
	packages, patterns, incomplete := dropUnloadable(packages, patterns)
	if o.fix && len(patterns) > 0 {
		changes, err := vet(o, switches(map[string]bool{"fix": true, "diff": o.diff}), patterns)
		os.Stdout.Write(changes)
		if len(changes) > 0 {
			return statusFindings, incomplete
		}
		if err != nil {
			incomplete = fmt.Errorf("some fixes could not be made (go vet: %v)", err)
		}
	}
	records, unchecked := collect(o, packages, patterns)
	if incomplete = cmp.Or(incomplete, unchecked); incomplete != nil {
		packages = slices.DeleteFunc(packages, func(p listed) bool { _, ok := records[p.Dir]; return !ok })
	}
	if o.compiled {
		incomplete = errors.Join(incomplete, checkCompiled(o, goarch, packages, records))
	}

	found := tree{}
	for _, p := range packages {
		if !p.DepOnly {
			found[p.ImportPath] = map[string][]diagnostic{analyzer.Analyzer.Name: records[p.Dir].Diagnostics}
		}
	}
	found.remove(func(d diagnostic) bool { return !o.filter.keeps(d.rule(), parsePosn(d.Posn).file) })
	if o.updateBaseline && incomplete != nil {
		return statusError, fmt.Errorf("%s is unchanged: %w", o.baseline, incomplete)
	}
	if o.baseline != "" {
		if err := applyBaseline(o, entries, packages, filesOf(o, packages), found); err != nil {
			return statusError, err
		}
	}
	if len(found) > 0 {
		status = statusFindings
	}
	return status, errors.Join(incomplete, printOutcome(o, packages, records, found, incomplete == nil))
}

// collect returns one record for each directory. go vet can visit a package
// several times: with its tests, without them, and for the tests of others.
// With an error, the records are those of the packages that could be checked.
func collect(o options, packages []listed, patterns []string) (map[string]record, error) {
	records := map[string]record{}
	if len(patterns) == 0 {
		return records, nil
	}
	out, failure := vet(o, switches(map[string]bool{"json": true, "collect": true, "operations": o.compiled}), patterns)
	all, err := decodeAll[record](out)
	if err != nil {
		return records, err
	}
	for _, r := range all {
		r.add(records[r.Dir].Diagnostics...)
		r.Operations = append(r.Operations, records[r.Dir].Operations...)
		r.Assumptions = append(r.Assumptions, records[r.Dir].Assumptions...)
		slices.SortFunc(r.Assumptions, assumption.compare)
		r.Assumptions = slices.Compact(r.Assumptions)
		records[r.Dir] = r
	}
	if failure != nil {
		return records, fmt.Errorf("%w (go vet: %v)", errUnchecked, failure)
	}
	for _, p := range packages {
		_, checked := records[p.Dir]
		if !checked && !p.DepOnly && len(p.GoFiles)+len(p.CgoFiles) > 0 && p.ImportPath != "unsafe" {
			return records, fmt.Errorf("go vet gave no result for %s", p.ImportPath)
		}
	}
	return records, nil
}

// add merges diagnostics into r, in source order.
func (r *record) add(diagnostics ...diagnostic) {
	r.Diagnostics = append(r.Diagnostics, diagnostics...)
	slices.SortStableFunc(r.Diagnostics, func(a, b diagnostic) int {
		return cmp.Or(comparePosn(a.Posn, b.Posn), cmp.Compare(a.Message, b.Message))
	})
	r.Diagnostics = slices.CompactFunc(r.Diagnostics, func(a, b diagnostic) bool { return a.message == b.message })
}

// vet runs go vet with this executable as its tool, and returns the standard output.
func vet(o options, flags, patterns []string) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// With -trimpath, two copies of a module would share results that name the files of one.
	flags = slices.Concat([]string{"-vettool=" + self, "-trimpath=false"}, flags, switches(map[string]bool{"testfiles": o.testFiles}))
	return goCommand(o, "vet", flags, patterns).Output()
}

func goCommand(o options, verb string, flags, patterns []string) *exec.Cmd {
	args := []string{verb}
	if o.tags != "" {
		args = append(args, "-tags="+o.tags)
	}
	cmd := exec.Command("go", slices.Concat(args, flags, patterns)...)
	cmd.Stderr = os.Stderr
	return cmd
}

func decodeAll[T any](stream []byte) ([]T, error) {
	var all []T
	for d := json.NewDecoder(bytes.NewReader(stream)); d.More(); {
		var v T
		if err := d.Decode(&v); err != nil {
			return nil, fmt.Errorf("reading the go command's output: %w", err)
		}
		all = append(all, v)
	}
	return all, nil
}
