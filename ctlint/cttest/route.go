package cttest

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/ptrace"
	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/qemu"
	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// long is the native time above which starting QEMU costs less than stepping.
const long = 10 * time.Microsecond

// Under qemu-user, the test binary restarts here with the tracing plugin.
var emulated, errPlugin = qemu.Load()

// compare traces a warmed job by the best route that there is.
func compare(t testing.TB, job *trace.Job) (trace.Result, error) {
	if errPlugin != nil {
		return trace.Result{}, errPlugin
	}
	call := nextCall(t)
	if emulated {
		switch rerun, answered := qemu.Answer(call, job); {
		case answered:
			return trace.Result{}, trace.Unavailable("the rerun has done its work")
		case rerun: // the first process judges this call, and the test must go on
			return trace.Result{Events: 1}, nil
		}
		return qemu.Compare(job)
	}
	if job.Elapsed > long && runtime.GOARCH == "amd64" {
		result, err := qemu.Rerun(call, job)
		if err == nil {
			return result, nil
		}
		t.Logf("cttest: not using QEMU: %v", err)
	}
	return ptrace.Compare(job)
}

// calls counts the checks of each running test, by its name.
var calls sync.Map

func nextCall(t testing.TB) qemu.Call {
	name := t.Name()
	count, found := calls.LoadOrStore(name, new(atomic.Int32))
	if !found {
		t.Cleanup(func() { calls.Delete(name) })
	}
	return qemu.Call{Test: name, Index: int(count.(*atomic.Int32).Add(1)) - 1}
}
