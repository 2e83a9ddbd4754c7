package cttest_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A routeRecorder also keeps the reason for not using QEMU.
type routeRecorder struct {
	recorder
	refusal string
}

func (r *routeRecorder) Logf(format string, args ...any) { r.refusal += fmt.Sprintf(format, args...) }

// inRerun stands in for a processor feature that QEMU lacks.
var inRerun = os.Getenv("CTTEST_RERUN") != ""

// slow takes long enough for QEMU, in few steps.
func slow() {
	for range 400 {
		syscall.RawSyscall(syscall.SYS_GETPPID, 0, 0, 0)
	}
}

func TestLongOperations(t *testing.T) {
	if testing.Short() {
		t.Skip("starts QEMU several times")
	}
	if !inRerun {
		testutil.Full(t)
		testutil.Program(t, "qemu-x86_64")
		testutil.Program(t, "cc")
	}
	check := func(t *testing.T, failure, refusal string, operation func([]byte)) {
		t.Helper()
		r := &routeRecorder{recorder: recorder{TB: t}}
		cttest.Check(r, 16, whole(operation))
		for got, want := range map[*string]string{&r.failure: failure, &r.refusal: refusal} {
			if !strings.Contains(*got, want) || want == "" && *got != "" {
				t.Errorf("got %q, want %q", *got, want)
			}
		}
	}
	t.Run("each call has its own verdict (of 2+)", func(t *testing.T) {
		check(t, "", "", func(secret []byte) { slow(); out = secret[0] })
		check(t, "cttest_test.substitute", "", func(secret []byte) {
			slow()
			slow() // so that the leak lies among events that share a digest
			out = substitute(secret[0])
			slow()
		})
	})
	t.Run("code that only the real processor runs", func(t *testing.T) {
		check(t, "cttest_test.substitute", "runs code that QEMU does not", func(secret []byte) {
			if !inRerun {
				out = substitute(secret[0])
			}
			slow()
		})
	})
	if !inRerun {
		t.Run("test that only the real processor runs", func(t *testing.T) {
			check(t, "cttest_test.substitute", "does not complete the same check", func(secret []byte) { out = substitute(secret[0]); slow() })
		})
	}
}
