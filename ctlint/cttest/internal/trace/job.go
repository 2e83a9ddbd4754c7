// Package trace runs one operation under several secrets, each in a fork of
// this process, and compares what a tracer recorded of the forks.
package trace

import (
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// A Job is an operation and the secrets to run it under.
type Job struct {
	// Secrets has one entry for each run. The first two are equal: the second
	// run is the control.
	Secrets [][]byte

	// Prepare is not traced. It returns the function that is.
	Prepare func(secret []byte) func()

	// Elapsed is the shortest time that the operation took in Warm.
	Elapsed time.Duration

	buffer []byte // holds each secret in turn, so all have one address
}

// NewJob returns a job that runs the first secret twice and the others once.
func NewJob(secrets [][]byte, prepare func([]byte) func()) *Job {
	size := 0
	for _, secret := range secrets {
		size = max(size, len(secret))
	}
	return &Job{Secrets: slices.Concat(secrets[:1], secrets), Prepare: prepare, buffer: make([]byte, size)}
}

func (j *Job) prepare(run int) func() {
	n := copy(j.buffer, j.Secrets[run])
	return j.Prepare(j.buffer[:n:n])
}

// Warm runs the job once for each secret in this process. That finishes lazy
// initialization, and lets a panic or a failed test surface as usual.
func (j *Job) Warm() {
	for run := 1; run < len(j.Secrets); run++ {
		operation := j.prepare(run)
		start := time.Now()
		operation()
		if elapsed := time.Since(start); run == 1 || elapsed < j.Elapsed {
			j.Elapsed = elapsed
		}
	}
}

// PreparesAlike reports whether the preparation of a run allocates as much as
// that of the first.
func (j *Job) PreparesAlike(run int) bool {
	defer quiet()()
	allocated := func(run int) [2]uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		j.prepare(run)
		runtime.ReadMemStats(&after)
		return [2]uint64{after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc}
	}
	// Other goroutines allocate too, so one match is enough.
	for range 3 {
		if allocated(0) == allocated(run) {
			return true
		}
	}
	return false
}

var settings sync.Mutex

// quiet leaves one goroutine running at a time, and no collector or heap
// profiler, until restore is called.
func quiet() (restore func()) {
	settings.Lock()
	procs, percent, limit := runtime.GOMAXPROCS(1), debug.SetGCPercent(-1), debug.SetMemoryLimit(1<<63-1)
	rate := runtime.MemProfileRate
	runtime.MemProfileRate = 0
	return func() {
		runtime.MemProfileRate = rate
		debug.SetMemoryLimit(limit)
		debug.SetGCPercent(percent)
		runtime.GOMAXPROCS(procs)
		settings.Unlock()
	}
}

// Markers returns the entry points of the functions that a fork calls just
// before and just after the operation.
func Markers() (beginPC, endPC uint64) {
	return uint64(reflect.ValueOf(begin).Pointer()), uint64(reflect.ValueOf(end).Pointer())
}

//go:noinline
//go:nosplit
func begin() {}

//go:noinline
//go:nosplit
func end() {}

// An Unavailable error says why a tracer cannot work here.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// Sanitizer returns the build flag, if any, that links in a runtime with
// threads and locks of its own.
func Sanitizer() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if (s.Key == "-race" || s.Key == "-msan" || s.Key == "-asan") && s.Value == "true" {
				return s.Key
			}
		}
	}
	return ""
}
