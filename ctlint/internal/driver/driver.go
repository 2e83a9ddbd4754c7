// Package driver is the command line of ctlint.
//
// The go command does the loading, scheduling and caching in every mode, and
// each package is analysed in a process of its own, which bounds memory. So one
// executable plays three parts:
//
//   - the command that a user runs, which starts go vet and prints what comes
//     back (standalone.go, and each file that is not named below);
//   - the tool that go vet runs on each package, which decides what go vet may
//     cache (unit.go, cache.go);
//   - the worker that this tool starts to do the analysis (worker.go).
package driver

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
)

// The exit statuses.
const (
	statusClean    = 0
	statusFindings = 1
	statusError    = 2
)

// options holds the command line.
type options struct {
	json, fix, diff, testFiles, report, compiled bool
	sarif, github, updateBaseline                bool
	tags, gcflags, baseline                      string
	filter                                       filter

	// Flags that only programs pass.
	listFlags, collect, operations bool
	version, notes                 string
}

// vetFlags are the flags that go vet may pass on. Each is part of its cache
// key, which is why -tags, whose effect the key covers already, is not here.
var vetFlags = []string{"json", "fix", "diff", "testfiles", "collect", "operations"}

func (o *options) flags() *flag.FlagSet {
	set := flag.NewFlagSet("ctlint", flag.ExitOnError)
	set.BoolVar(&o.json, "json", false, "print JSON on standard output")
	set.BoolVar(&o.fix, "fix", false, "apply the suggested fixes, then report what is left")
	set.BoolVar(&o.diff, "diff", false, "with -fix, print the changes and leave the files alone")
	set.BoolVar(&o.testFiles, "testfiles", false, "also report findings in _test.go files")
	set.BoolVar(&o.report, "report", false, "list declassifications, variable-time functions and what was trusted")
	set.BoolVar(&o.compiled, "compiled", false, "also check the code that the compiler emits for GOARCH")
	set.StringVar(&o.gcflags, "gcflags", "", "with -compiled, flags for the compiler")
	set.StringVar(&o.tags, "tags", "", "comma-separated build tags")
	set.BoolVar(&o.sarif, "sarif", false, "print SARIF 2.1.0 on standard output")
	set.BoolVar(&o.github, "github", false, "print annotations for GitHub Actions on standard output")
	set.StringVar(&o.baseline, "baseline", "", "a file of findings to accept")
	set.BoolVar(&o.updateBaseline, "update-baseline", false, "write the findings to the -baseline file")
	set.Func("rules", "report only these comma-separated rules", o.filter.rules.add)
	set.Func("exclude-rules", "do not report these rules", o.filter.excludeRules.add)
	set.Func("paths", "report only in files that match these comma-separated patterns", o.filter.paths.add)
	set.Func("exclude-paths", "do not report in files that match these patterns", o.filter.excludePaths.add)

	set.BoolVar(&o.listFlags, "flags", false, "")
	set.BoolVar(&o.collect, "collect", false, "")
	set.BoolVar(&o.operations, "operations", false, "")
	set.StringVar(&o.version, "V", "", "")
	set.StringVar(&o.notes, "notes", "", "")

	set.Usage = func() {
		fmt.Fprint(os.Stderr, "usage: ctlint [flags] packages\n\n")
		set.VisitAll(func(f *flag.Flag) {
			if f.Usage != "" {
				fmt.Fprintf(os.Stderr, "\t-%-16s %s\n", f.Name, f.Usage)
			}
		})
		fmt.Fprintf(os.Stderr, "\nctlint: %s\n", analyzer.Analyzer.Doc)
	}
	return set
}

// validate refuses a command line whose parts do not go together.
func (o options) validate(patterns []string) error {
	if i := slices.IndexFunc(patterns, func(p string) bool { return strings.HasPrefix(p, "-") }); i >= 0 {
		return fmt.Errorf("%s: flags must come before the packages", patterns[i])
	}
	switch {
	case o.diff && (!o.fix || o.json || o.report || o.sarif || o.github):
		return errors.New("-diff needs -fix, and goes with no other kind of output")
	case o.gcflags != "" && !o.compiled:
		return errors.New("-gcflags needs -compiled")
	case o.sarif && o.github || (o.sarif || o.github) && (o.json || o.report):
		return errors.New("-sarif and -github go with no other kind of output")
	case o.updateBaseline && o.baseline == "":
		return errors.New("-update-baseline needs -baseline FILE")
	case o.fix && (o.baseline != "" || !o.filter.empty()):
		return errors.New("-fix changes every package named, so it goes with no baseline or filter")
	}
	return nil
}

// Main checks the packages named on the command line, or the one that go vet
// hands over, and exits.
func Main() {
	var o options
	set := o.flags()
	set.Parse(os.Args[1:])
	args := set.Args()

	status, err := statusClean, error(nil)
	switch {
	case o.version != "":
		// go vet asks once, with its version in the environment, and shows the error.
		if err = checkToolchain(os.Getenv("GOVERSION")); err == nil {
			unitchecker.Main(analyzer.Analyzer) // prints a hash of the executable
		}
	case o.listFlags:
		err = listFlags(set)
	case len(args) == 0:
		set.Usage()
		status = statusError
	case len(args) == 1 && args[0] == "help":
		set.Usage()
	case len(args) == 1 && o.notes != "":
		work(o, args[0])
	case len(args) == 1 && isConfig(args[0]):
		err = runUnit(o, args[0])
	default:
		status, err = runStandalone(o, args)
	}
	if err != nil {
		// A child that exits with a status has given its own reason, unless the error wraps it with one.
		if exit, ok := err.(*exec.ExitError); !ok || !exit.Exited() {
			fmt.Fprintln(os.Stderr, "ctlint:", err)
		}
		status = statusError
	}
	os.Exit(status)
}

func isConfig(arg string) bool {
	info, err := os.Stat(arg)
	return strings.HasSuffix(arg, ".cfg") && err == nil && !info.IsDir()
}

// listFlags answers go vet's question about which flags the tool takes.
func listFlags(set *flag.FlagSet) error {
	type description struct {
		Name, Usage string
		Bool        bool
	}
	var all []description
	for _, name := range vetFlags {
		all = append(all, description{name, set.Lookup(name).Usage, true})
	}
	return json.NewEncoder(os.Stdout).Encode(all)
}

// switches spells the flags that are on.
func switches(on map[string]bool) []string {
	var args []string
	for _, name := range vetFlags {
		if on[name] {
			args = append(args, "-"+name)
		}
	}
	return args
}

func readJSON[T any](name string) (T, error) {
	var v T
	data, err := os.ReadFile(name)
	if err != nil {
		return v, err
	}
	if err := json.Unmarshal(data, &v); err != nil {
		return v, fmt.Errorf("%s: %w", name, err)
	}
	return v, nil
}

func writeJSON[T any](name string, v T) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
