package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/ctcrypto/ctcrypto/cmd/ctcrypto/internal/timing"
)

const timingHelp = `Usage: ctcrypto timing [-run REGEXP] [-samples N] [-time DURATION]

Measures whether time depends on secrets, on this processor and on the code
paths that "ctcrypto info" shows. Each operation runs on random, fixed and
special secrets in random order, and Welch's t-test compares them. A difference
is a leak if a second run finds it again. A full run takes about four minutes,
and sees most on an idle machine. Progress goes to standard error.

Two controls always run: a planted leak, which must be found, and a blank,
which must not. The last line is "N passed, N failed", and counts them too.
The exit status is 1 for a leak. It is 3 if the machine was too noisy to tell:
a control went wrong, or an operation could not be measured finely enough.

`

// errInconclusive is a measurement that the output has called too noisy.
var errInconclusive = fmt.Errorf("too noisy: %w", errReported)

// maxSamples keeps a second run, at five bytes a sample, within a 32-bit process.
const maxSamples = 50_000_000

func timingCommand(flags *flag.FlagSet) func(console) error {
	pattern, budget := regexp.MustCompile(""), timing.Budget{Samples: 1_000_000, Time: 2500 * time.Millisecond}
	flags.Func("run", "measure only the operations whose names match `REGEXP`, such as 'GCM|P-256'", func(s string) (err error) {
		pattern, err = regexp.Compile(s)
		return err
	})
	flags.Func("samples", fmt.Sprintf("take `N` samples of each operation (default %d)", budget.Samples), func(s string) (err error) {
		if budget.Samples, err = strconv.Atoi(s); err != nil || budget.Samples < 100 || budget.Samples > maxSamples {
			return fmt.Errorf("want a whole number from 100 to %d", maxSamples)
		}
		return nil
	})
	flags.Func("time", fmt.Sprintf("stop a slow operation after `DURATION`, with fewer samples (default %v)", budget.Time), func(s string) (err error) {
		if budget.Time, err = time.ParseDuration(s); err != nil || budget.Time <= 0 || budget.Time > 24*time.Hour {
			return errors.New("want a positive duration of at most 24h, such as 10s")
		}
		return nil
	})

	return func(c console) error {
		ops := slices.DeleteFunc(timing.Operations(), func(op timing.Operation) bool { return !pattern.MatchString(op.Name) })
		if len(ops) == 0 && !pattern.MatchString(timing.Planted.Name) && !pattern.MatchString(timing.Blank.Name) {
			return usageError(fmt.Sprintf("timing: -run %q matches no operation; they have names like %s", pattern, timing.Operations()[0].Name))
		}
		return reportTiming(c, ops, budget, timing.Measure)
	}
}

// reportTiming measures the controls and then ops, and prints each result as it comes.
func reportTiming(c console, ops []timing.Operation, budget timing.Budget, measure func(timing.Operation, timing.Budget, float64) timing.Result) error {
	ops = append([]timing.Operation{timing.Planted, timing.Blank}, ops...)
	threshold, width := timing.Threshold(len(ops)), 0
	for _, op := range ops {
		width = max(width, len(op.Name))
	}
	fmt.Fprintf(c.out, "Each operation gets %d samples, or as many as fit in %v. The clock steps by %v.\n", budget.Samples, budget.Time, timing.ClockStep())
	fmt.Fprintf(c.out, "A leak is |t| above %.1f in two runs. \"could see\" is the least steady difference that would show.\n\n", threshold)
	const columns = "%-*s %9v %10s %6s %10s  %s\n"
	fmt.Fprintf(c.out, columns, width, "operation", "samples", "time", "t", "could see", "verdict")

	var leaks, unclear int
	for i, op := range ops {
		erase := showProgress(c.err, fmt.Sprintf("measuring %s (%d of %d)", op.Name, i+1, len(ops)))
		r := measure(op, budget, threshold)
		erase()
		text, counts := describe(op, r)
		switch counts {
		case timing.Leak:
			leaks++
		case timing.Noisy:
			unclear++
		}
		if _, err := fmt.Fprintf(c.out, columns, width, op.Name, r.Samples, duration(r.Time), fmt.Sprintf("%.1f", r.Worst.T), difference(r.Resolution), text); err != nil {
			return err
		}
	}

	var err error
	fmt.Fprintln(c.out)
	if unclear > 0 {
		fmt.Fprintln(c.out, "The machine is too noisy to tell. Stop other work, or raise -samples and -time.")
		err = errInconclusive
	}
	if leaks > 0 {
		fmt.Fprintln(c.out, "Time depended on a secret. docs/timing.md says what to do next.")
		err = errReported
	}
	fmt.Fprintf(c.out, "%d passed, %d failed\n", len(ops)-leaks-unclear, leaks+unclear)
	return err
}

// describe words a result, and says what it counts as. A control that goes wrong
// says nothing of the library, so it counts as noise.
func describe(op timing.Operation, r timing.Result) (text string, counts timing.Verdict) {
	direction := "slower"
	if r.Worst.Difference < 0 {
		direction = "faster"
	}
	found := fmt.Sprintf("%q is %s by about %s", r.Worst.Class, direction, difference(math.Abs(r.Worst.Difference)))
	switch {
	case op.Name == timing.Planted.Name && r.Verdict == timing.Leak:
		return "ok, found: " + found, timing.Steady
	case op.Name == timing.Planted.Name:
		return "FAIL, too noisy: the planted leak was missed", timing.Noisy
	case op.Name == timing.Blank.Name && r.Verdict == timing.Leak:
		return "FAIL, the measuring is biased: " + found, timing.Noisy
	case r.Verdict == timing.Leak:
		return "FAIL, leak: " + found, timing.Leak
	case r.Verdict == timing.Noisy:
		return "FAIL, too noisy to tell", timing.Noisy
	case r.Repeated:
		return "ok, on a second run", timing.Steady
	}
	return "ok", timing.Steady
}

// difference formats a time that may be far below a nanosecond, or unknown.
func difference(ns float64) string {
	switch {
	case math.IsInf(ns, 0):
		return "nothing"
	case ns < 1:
		return fmt.Sprintf("%.3f ns", ns)
	}
	return duration(ns)
}
