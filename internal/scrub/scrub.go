// Package scrub zeroes the stack that a callee has just used.
//
// For an argument that came in a register, a goroutine dump prints whatever was
// last on the stack in its place. So a function whose frame held a key must be
// followed by a scrub, or a later call of any kind may show the key. That
// function must not be inlined: a variable of the caller's needs its own clear.
//
//ct:strict
package scrub

import (
	"runtime"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Small zeroes 512 bytes below its caller's frame.
func Small() {
	registers()
	small()
}

// Medium zeroes 1 KiB below its caller's frame.
func Medium() {
	registers()
	medium()
}

// Large zeroes 2 KiB below its caller's frame.
func Large() {
	registers()
	large()
}

// Huge zeroes 8 KiB below its caller's frame.
func Huge() {
	registers()
	huge()
}

//go:noinline
func small() { runtime.KeepAlive(new([512]byte)) }

//go:noinline
func medium() { runtime.KeepAlive(new([1 << 10]byte)) }

//go:noinline
func large() { runtime.KeepAlive(new([2 << 10]byte)) }

//go:noinline
func huge() { runtime.KeepAlive(new([8 << 10]byte)) }

// registers zeroes the general registers of amd64 and arm64, since preemption
// would put what they hold back on the stack.
//
//go:noinline
func registers() {
	if runtime.GOARCH == "arm64" {
		rotate26(ct.NoDump{}, new([26]uintptr))
	} else {
		rotate13(ct.NoDump{}, new([13]uintptr))
	}
}

// rotate13 has to load every word before it stores one.
//
//go:noinline
func rotate13(_ ct.NoDump, z *[13]uintptr) {
	z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12] =
		z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12], z[0]
}

//go:noinline
func rotate26(_ ct.NoDump, z *[26]uintptr) {
	z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12],
		z[13], z[14], z[15], z[16], z[17], z[18], z[19], z[20], z[21], z[22], z[23], z[24], z[25] =
		z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12], z[13],
		z[14], z[15], z[16], z[17], z[18], z[19], z[20], z[21], z[22], z[23], z[24], z[25], z[0]
}
