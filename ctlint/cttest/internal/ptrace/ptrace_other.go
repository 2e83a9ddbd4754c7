//go:build !linux || !(amd64 || 386)

package ptrace

import "github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"

// Compare needs Linux on x86.
func Compare(job *trace.Job) (trace.Result, error) {
	return trace.Result{}, trace.Unavailable("single-stepping needs linux/amd64 or linux/386")
}
