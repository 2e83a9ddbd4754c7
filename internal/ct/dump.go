package ct

// A goroutine dump prints the first ten components of each frame's arguments.
// For one that came in a register it prints a slot in the caller's frame, which
// holds whatever was last on the stack there.

// A NoDump is twelve components of no size. As a function's first parameter, or
// the first field of its receiver, it keeps all the arguments out of dumps, at
// no cost.
type NoDump struct{ _, _, _ struct{ _, _, _, _ struct{} } }

// ClearSlots zeroes the slots in which the calling function's callees keep their
// arguments, so that a dump shows no stale secret in them.
func ClearSlots() { occupy([24]uintptr{}) }

//go:noinline
func occupy([24]uintptr) {}
