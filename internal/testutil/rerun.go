package testutil

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A rerun is a way to repeat a test in a new process, in which the runtime cannot
// have put a secret where the check looks. So what it finds is the code's fault.
// The new process also has other addresses, which may match a word by chance.
type rerun string

const (
	// These stop a goroutine only at a call, where it has no registers to save.
	stackAtCalls rerun = "stack at calls"
	dumpsAtCalls rerun = "dumps at calls"
	// This stops it anywhere, but only once after its stack is painted.
	firstDumps rerun = "first dumps"

	rerunVariable  = "CTCRYPTO_RERUN"
	faultsVariable = "CTCRYPTO_RERUN_FAULTS"
)

// currentRerun returns the rerun that this process is, if any.
func currentRerun() rerun { return rerun(os.Getenv(rerunVariable)) }

// fault reruns t, and returns what the checks in it reported.
func (r rerun) fault(t testing.TB) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "faults")
	env := []string{rerunVariable + "=" + string(r), faultsVariable + "=" + file}
	if r != firstDumps {
		env = append(env, "GODEBUG="+os.Getenv("GODEBUG")+",asyncpreemptoff=1")
	}
	out, _ := Child(t, "^"+strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^")+"$", env...)
	faults, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("the rerun for %s did not finish its check: %v\n%s", r, err, out)
	}
	return string(faults)
}

// report gives the result of a check, which may be empty, to the test that
// started this rerun.
func report(t testing.TB, fault string) {
	t.Helper()
	file := os.Getenv(faultsVariable)
	earlier, _ := os.ReadFile(file)
	if err := os.WriteFile(file, append(earlier, fault...), 0o600); err != nil {
		t.Fatal(err)
	}
}
