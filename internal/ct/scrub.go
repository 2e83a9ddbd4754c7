package ct

import "runtime"

// Scrub zeroes the frames of the functions that its caller has just called, to a
// depth of 1.25 KiB.
//
// A goroutine dump prints each frame's arguments. For one that came in a register
// it prints whatever an earlier call left at that place on the stack. So code that
// handles the words of a key clears its own variables, and then calls Scrub.
//
//go:noinline
func Scrub() {
	var frame [1280]byte // the compiler zeroes this much without a slow start
	runtime.KeepAlive(&frame)
}
