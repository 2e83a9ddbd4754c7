package qemu

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

const (
	emulator = "qemu-x86_64"
	// QEMU 7.2 computes the upper half of a 256-bit VAESENC wrongly.
	model = "max,-vaes"

	// A rerun finds its question in this variable, and inherits two files.
	questionVariable = "CTTEST_RERUN"
	pluginFD         = 3
	answerFD         = 4
)

// A rerun starts as this process did.
var (
	directory, _ = os.Getwd()
	environment  = os.Environ()
	asked        = os.Getenv(questionVariable)
)

// An answer is what a rerun found.
type answer struct {
	Result trace.Result
	Ran    []span // the code of the first run
}

// question names a call. It also pins the secrets, and the address of the code.
func question(call Call, job *trace.Job) string {
	begin, _ := trace.Markers()
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %d %x %x", call.Test, call.Index, begin, job.Secrets)))
}

var plugin = sync.OnceValues(func() (*os.File, error) {
	if _, err := exec.LookPath(emulator); err != nil {
		return nil, err
	}
	return build(emulator, os.Args[0])
})

// Rerun runs the calling test again under QEMU, where [Answer] traces the same
// call. The emulated processor has fewer features than the real one, so Rerun
// then runs the job here, and fails if that needs code that QEMU did not run.
func Rerun(call Call, job *trace.Job) (trace.Result, error) {
	// A test for overlap branches on the order of two buffers in memory, which
	// varies between processes, so one rerun may miss a few instructions.
	var ran []span
	for tries := 3; ; tries-- {
		a, err := ask(call, job)
		if err != nil {
			return trace.Result{}, trace.Unavailable(err.Error())
		}
		runs, differs := len(job.Secrets), a.Result.Difference != nil
		if differs {
			runs = 1 // the others may well run other code
		}
		ran = append(ran, a.Ran...)
		if err = confine(job, runs, ran); err == nil {
			return a.Result, nil
		}
		if differs || tries == 1 {
			return trace.Result{}, trace.Unavailable(err.Error())
		}
	}
}

func ask(call Call, job *trace.Job) (a answer, err error) {
	library, err := plugin()
	if err != nil {
		return a, err
	}
	self, err := os.Executable()
	if err != nil {
		return a, err
	}
	r, w, err := os.Pipe()
	if err != nil {
		return a, err
	}
	defer r.Close()
	cmd := exec.Command(emulator, "-plugin", fmt.Sprint(pluginOption, pluginFD), "-cpu", model, self)
	cmd.Args = append(cmd.Args, testFlags(call.Test)...)
	cmd.Dir = directory
	cmd.Env = append([]string{questionVariable + "=" + question(call, job)}, environment...)
	cmd.ExtraFiles = []*os.File{library, w}
	err = cmd.Start()
	w.Close()
	if err != nil {
		return a, err
	}
	defer cmd.Wait()
	if json.NewDecoder(r).Decode(&a) != nil {
		return a, errors.New("under QEMU the test does not complete the same check with the same secrets")
	}
	return a, nil
}

// testFlags selects one test, and passes on the flags that may steer it.
func testFlags(test string) []string {
	flags := []string{"-test.run=^" + strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^") + "$"}
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") || f.Name == "test.short" || f.Name == "test.timeout" {
			flags = append(flags, "-"+f.Name+"="+f.Value.String())
		}
	})
	return flags
}

// Answer reports whether this process is a rerun, and whether call is the one
// that it was started for. If so, Answer has traced the job for [Rerun].
func Answer(call Call, job *trace.Job) (rerun, answered bool) {
	if asked == "" || asked != question(call, job) {
		return asked != "", false
	}
	out := os.NewFile(answerFD, "answer")
	defer out.Close()
	var a answer
	var err error
	a.Result, err = record(job, func(traces []trace.Trace) (trace.Result, error) {
		first := &coverage{Trace: traces[0], blocks: map[span]bool{}}
		traces[0] = first
		result, err := trace.Compare(traces)
		if err == nil {
			a.Ran, err = first.finish()
		}
		return result, err
	})
	if err == nil { // without an answer, the real processor traces the job
		json.NewEncoder(out).Encode(a)
	}
	return true, true
}
