// Package cttest tests that compiled code runs in constant time. It runs an
// operation under several secrets, and requires the same sequence of
// instructions and of memory addresses from each.
//
//	func TestSeal(t *testing.T) {
//		cttest.Check(t, 32, func(secret []byte) func() {
//			k := newKey(secret)               // not traced
//			return func() { k.seal(out, msg) } // traced
//		})
//	}
//
// It needs Linux. It single-steps on an x86 processor, and uses qemu-user
// for long operations and other architectures. Where it cannot trace, it
// skips the test with the reason.
//
// Store the operation's result, or the compiler may remove the work and its
// leak. A trace does not show a path that no tried secret takes, or an
// instruction whose time depends on its operands, such as a division.
package cttest

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// Check is [CheckSecrets] with four secrets of size bytes: all zero bits, all
// one bits, and two pseudorandom ones that are the same in every test run.
func Check(t testing.TB, size int, prepare func(secret []byte) func()) {
	t.Helper()
	if size < 1 {
		t.Fatalf("cttest: the size of a secret is %d, and must be at least 1", size)
	}
	secrets := [][]byte{make([]byte, size), bytes.Repeat([]byte{0xff}, size), make([]byte, size), make([]byte, size)}
	random := rand.NewChaCha8([32]byte{})
	random.Read(secrets[2])
	random.Read(secrets[3])
	CheckSecrets(t, secrets, prepare)
}

// CheckSecrets calls prepare with a copy of each secret, and traces the
// function that it returns. If two traces differ, it marks the test as failed
// and names the first source line at which they do. The first secret runs
// twice, as a control. At least two secrets must differ.
//
// Both functions are called several times: first in the test's process, where
// they may fail the test as usual, and then in forks of it, whose effects on
// memory are lost. A fork has one thread and no garbage collector, so they may
// allocate but must not panic, start a goroutine, or wait for one or for a
// timer. The time that prepare takes may depend on the secret. What it
// allocates must not, since that moves the addresses that are compared.
//
// While it forks, CheckSecrets sets GOMAXPROCS to 1 and turns off the garbage
// collector.
func CheckSecrets(t testing.TB, secrets [][]byte, prepare func(secret []byte) func()) {
	t.Helper()
	if !slices.ContainsFunc(secrets, func(s []byte) bool { return !bytes.Equal(s, secrets[0]) }) {
		t.Fatal("cttest: a check needs at least two different secrets")
	}
	if prepare == nil {
		t.Fatal("cttest: prepare is nil")
	}
	if flag := trace.Sanitizer(); flag != "" {
		t.Skipf("cttest: cannot trace code built with %s", flag)
	}
	job := trace.NewJob(secrets, func(secret []byte) func() {
		operation := prepare(secret)
		if operation == nil {
			t.Fatal("cttest: prepare returned no function to trace")
		}
		return operation
	})
	job.Warm()
	result, err := compare(t, job)
	if reason, ok := errors.AsType[trace.Unavailable](err); ok {
		t.Skipf("cttest: cannot trace: %v", reason)
	}
	if err == nil {
		err = verdict(job, result)
	}
	if err != nil {
		t.Errorf("cttest: %v", err)
	}
}

// verdict says what is wrong with a result, if anything.
func verdict(job *trace.Job, result trace.Result) error {
	d := result.Difference
	switch {
	case d == nil && result.Events == 0:
		return errors.New("the trace is empty: the function only returns; store its result, so that the compiler keeps the work")
	case d == nil:
		return nil
	case d.Run == 1:
		return fmt.Errorf("the control failed: two runs with one secret differ, so something else varies, such as a random input or a clock: %v", d)
	}
	err := fmt.Errorf("%v\n\tbetween secrets %s and %s", d, label(job, 1), label(job, d.Run))
	if !job.PreparesAlike(d.Run) {
		return fmt.Errorf("%w\n\tprepare allocates differently for these secrets, which moves addresses and may be the cause", err)
	}
	return err
}

// label names the secret of a run by its index, and shows none of its bytes.
func label(job *trace.Job, run int) string {
	secret := job.Secrets[run]
	switch len(secret) {
	case bytes.Count(secret, []byte{0}):
		return fmt.Sprintf("%d (all zeros)", run-1)
	case bytes.Count(secret, []byte{0xff}):
		return fmt.Sprintf("%d (all ones)", run-1)
	}
	return fmt.Sprint(run - 1)
}
