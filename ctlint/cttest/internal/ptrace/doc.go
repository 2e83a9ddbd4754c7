// Package ptrace traces the forks of a job on the real processor, on
// linux/amd64 and linux/386.
//
// Stopping a process is slow, so it does not stop at every instruction. It
// runs to a breakpoint through straight-line code whose addresses all follow
// from the registers at the start, and checks on arrival that the registers
// it relied on have not changed.
package ptrace
