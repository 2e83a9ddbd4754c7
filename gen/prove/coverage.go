package main

import (
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// aboutProcessor matches the only functions whose results need no claim: those that
// detect features, and those that read or change the processor's settings.
const aboutProcessor = `internal/cpu\.(cpuid|readDIT|(rounds|products)\d+)|internal/testutil/mxcsr\.(read|write)`

// reportShares says how many of the assembly's instructions are in functions whose goals passed.
func reportShares(w io.Writer, kernels []*machine.Kernel, passed map[string]bool) {
	type status struct{ unsafe, unproved, exempt bool }
	functions := map[*asmparse.Func]status{}
	for _, k := range kernels {
		name := k.String()
		note := func(f *asmparse.Func) {
			s := functions[f]
			s.unsafe = s.unsafe || !passed[name+":memory"] && !(k.Contract.Sampler && passed[name])
			s.unproved = s.unproved || !passed[name]
			s.exempt = contract.Matches(aboutProcessor, name)
			functions[f] = s
		}
		note(k.Text)
		for _, f := range k.Subroutines { // of its file
			note(f)
		}
	}
	var all, safe, proved, exempt int
	for f, s := range functions {
		n := len(f.Instrs)
		if all += n; !s.unsafe {
			safe += n
		}
		if s.exempt {
			exempt += n
		} else if !s.unproved {
			proved += n
		}
	}
	// Rounded down, so that 100% means all.
	share := func(part, whole int) string {
		return fmt.Sprintf("%g%%, %d of %d instructions", float64(1000*part/max(whole, 1))/10, part, whole)
	}
	fmt.Fprintf(w, "memory safety: %s, in %d functions\n", share(safe, all), len(functions))
	fmt.Fprintf(w, "results: %s; %d more detect features or handle processor settings\n", share(proved, all-exempt), exempt)
}

// reportLimit says what a function's results are proved for, if that is not all that its contract allows.
func reportLimit(w io.Writer, function string) {
	if c := claimFor(function); c != nil && c.Limit != "" {
		fmt.Fprintf(w, "limit: %s is proved only for %s\n", function, c.Limit)
	}
}
