//go:build !linux || !amd64

package ptrace

import "github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"

// Compare needs linux/amd64.
func Compare(job *trace.Job) (trace.Result, error) {
	return trace.Result{}, trace.Unavailable("single-stepping needs linux/amd64")
}
