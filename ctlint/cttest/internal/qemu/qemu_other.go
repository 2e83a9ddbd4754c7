//go:build !linux

package qemu

import "github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"

const errSystem = trace.Unavailable("qemu-user needs Linux")

// Load reports that the process does not run under qemu-user.
func Load() (emulated bool, err error) { return false, nil }

// Compare needs Linux.
func Compare(*trace.Job) (trace.Result, error) { return trace.Result{}, errSystem }
