// Prove checks, for all inputs, that each assembly function stays within its memory and computes
// what its standard says, and does the same for the Go of the fields' limbs.
//
// Usage:
//
//	go run ./gen/prove [-v] [-run regexp] [root]
//
// It reads the Go and assembly text of the checkout at root, by default the current directory.
// Code that it does not understand fails, and so does a function without a claim. The -run flag
// picks goals by names such as aesct.ctrSSE/amd64, aesct.ctrSSE/amd64:memory and
// field/p256/limbs_32bit.go:mul. The exit status is 1 if anything fails. docs/proofs.md says
// what is proved and what is trusted.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"time"
)

func main() {
	pattern := flag.String("run", "", "prove only the functions that match `regexp`")
	verbose := flag.Bool("v", false, "list the functions that pass")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: prove [-v] [-run regexp] [root]")
		flag.PrintDefaults()
	}
	flag.Parse()
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(4 << 30)
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	match, err := regexp.Compile(*pattern)
	if err != nil {
		fmt.Fprintln(os.Stderr, "prove: -run:", err)
		os.Exit(2)
	}
	if !proveAll(os.Stdout, filepath.Clean(flag.Arg(0)), match, *verbose) {
		os.Exit(1)
	}
}

// A goal is one line of the report.
type goal struct {
	name  string
	check func() error
}

// run checks g. A panic fails it, and no other goal.
func (g goal) run() (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the prover panicked: %v\n%s", r, debug.Stack())
		}
	}()
	return g.check()
}

func failed(name string, err error) goal { return goal{name, func() error { return err }} }

func goals(root string, match *regexp.Regexp) []goal {
	var all []goal
	for _, find := range []func(root string) (all, failures []goal){kernelGoals, fieldGoals, curveGoals, columnGoals, inversionGoals, latticeGoals, builtGoals} {
		kernels, failures := find(root)
		all = append(all, failures...)
		for _, g := range kernels {
			if match.MatchString(g.name) {
				all = append(all, g)
			}
		}
	}
	if len(all) == 0 {
		return []goal{failed(match.String(), fmt.Errorf("no function matches"))}
	}
	return all
}

// proveAll reports on the functions that match, and returns whether all passed.
func proveAll(w io.Writer, root string, match *regexp.Regexp, verbose bool) bool {
	type result struct {
		name string
		err  error
		took time.Duration
	}
	// The queue keeps the report in order, and slots limits the work in hand.
	all := goals(root, match)
	queue := make(chan chan result, len(all))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	go func() {
		defer close(queue)
		for _, g := range all {
			done := make(chan result, 1)
			queue <- done
			slots <- struct{}{}
			go func() {
				start := time.Now()
				err := g.run()
				<-slots
				done <- result{g.name, err, time.Since(start)}
			}()
		}
	}()
	failures, passed := 0, map[string]bool{}
	for done := range queue {
		r := <-done
		if passed[r.name] = r.err == nil; r.err != nil {
			failures++
			fmt.Fprintf(w, "FAIL %s: %v\n", r.name, r.err)
		} else if verbose {
			fmt.Fprintf(w, "ok   %s (%v)\n", r.name, r.took.Round(time.Millisecond))
			reportLimit(w, r.name)
		}
	}
	if match.String() == "" {
		kernels, _ := allKernels(root)
		for _, k := range kernels {
			if passed[k.String()] {
				reportLimit(w, k.String())
			}
		}
		reportShares(w, kernels, passed)
	}
	fmt.Fprintf(w, "%d passed, %d failed\n", len(all)-failures, failures)
	return failures == 0
}
