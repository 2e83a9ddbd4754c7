//go:build !linux || !amd64

package qemu

import "github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"

const errRerun = trace.Unavailable("rerunning a test under QEMU needs linux/amd64")

// Rerun needs linux/amd64.
func Rerun(Call, *trace.Job) (trace.Result, error) { return trace.Result{}, errRerun }

// Answer reports that the process is no rerun.
func Answer(Call, *trace.Job) (rerun, answered bool) { return false, false }
