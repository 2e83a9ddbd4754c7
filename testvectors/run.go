// Package testvectors checks the library against known answers, on every
// kernel that the processor can run. It is what "ctcrypto selftest" calls.
//
// The built-in answers are the standards' short worked examples and edge
// cases derived with independent implementations. Larger conformance sets are
// read from a directory; README.md in this package describes their format.
package testvectors

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
)

//go:embed data
var data embed.FS

// Counts says what became of the records. Each is counted once, however many
// kernels it ran on: it has passed only if it passed on them all.
type Counts struct {
	Passed, Failed, Skipped int
}

// String returns "N passed, N failed, N skipped".
func (c Counts) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d skipped", c.Passed, c.Failed, c.Skipped)
}

// Run checks the built-in records, then the vector files in each of dirs. As
// it goes it writes a report for people, which names each failed record and
// gives the reason for each skip. A built-in record that cannot run has failed.
//
// A wrong answer is counted in Failed and is not an error. An error means a
// damaged file, which it names with the line, or a directory without vector
// files; the counts are then incomplete.
//
// Run is safe beside any other use of the library, which keeps its usual kernels.
func Run(report io.Writer, dirs ...string) (Counts, error) {
	files, err := builtinFiles()
	if err != nil {
		return Counts{}, err
	}
	for _, dir := range dirs {
		outside, err := outsideFiles(dir)
		if err != nil {
			return Counts{}, err
		}
		files = append(files, outside...)
	}
	var total Counts
	for _, f := range files {
		counts, err := runFile(report, f)
		total.Passed += counts.Passed
		total.Failed += counts.Failed
		total.Skipped += counts.Skipped
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

func builtinFiles() ([]file, error) {
	var files []file
	for _, origin := range []string{"standards", "derived", "openssl"} {
		folder, err := fs.Sub(data, "data/"+origin)
		if err != nil {
			return nil, err
		}
		found, err := listFiles(folder, origin)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			f.builtin = true
			files = append(files, f)
		}
	}
	return files, nil
}

// runFile checks every record of a file, and reports the failures as they
// come and then one line for the file.
func runFile(report io.Writer, f file) (Counts, error) {
	var counts Counts
	set := findSet(f.set)
	skips := map[skip]int{}
	err := f.eachLine(func(number int, line []byte) error {
		r, src, err := set.parse(line)
		if err != nil {
			return err
		}
		var reason skip
		switch err := checkOnEachKernel(r, set.primitives); {
		case err == nil:
			counts.Passed++
		case errors.As(err, &reason) && !f.builtin:
			counts.Skipped++
			skips[reason]++
		default:
			counts.Failed++
			fmt.Fprintf(report, "FAIL %s:%d: %q: %v\n", f.label, number, src, err)
		}
		return nil
	})
	if err != nil {
		return counts, err
	}

	var parts []string
	if counts.Passed > 0 {
		parts = append(parts, fmt.Sprintf("%d ok on %s", counts.Passed, kernels(set)))
	}
	if counts.Failed > 0 {
		parts = append(parts, fmt.Sprintf("%d FAILED", counts.Failed))
	}
	for _, reason := range slices.Sorted(maps.Keys(skips)) {
		parts = append(parts, fmt.Sprintf("%d skipped: %s", skips[reason], reason))
	}
	fmt.Fprintf(report, "%s: %s\n", f.label, strings.Join(parts, "; "))
	return counts, nil
}

// eachKernel is a variable so that a test under an emulator can narrow it.
var eachKernel = trial.Each

// checkOnEachKernel returns the first failure, with the names of all the
// kernels that failed. A skip on one kernel does not hide a failure on another.
func checkOnEachKernel(r record, primitives []*backend.Primitive) error {
	var failure, skipped error
	var failed []string
	for kernel := range eachKernel(primitives...) {
		if spared(r) {
			continue
		}
		switch err := checkOnce(r); {
		case err == nil:
		case errors.As(err, new(skip)):
			skipped = err
		default:
			if failed = append(failed, kernel); failure == nil {
				failure = err
			}
		}
	}
	if failure != nil {
		return fmt.Errorf("%w [on %s]", failure, strings.Join(failed, "; "))
	}
	return skipped
}

// checkOnce turns a panic, or a kernel's stray memory access, into a failure,
// so that the record is named and the others still run.
func checkOnce(r record) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return r.check()
}

// kernels says how many code paths a set's records run on.
func kernels(s set) string {
	n := 0
	for range trial.Each(s.primitives...) {
		if !spared(s.blank()) {
			n++
		}
	}
	if n > 1 {
		return fmt.Sprintf("%d code paths", n)
	}
	return "1 code path"
}
