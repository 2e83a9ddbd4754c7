package ct

import "runtime"

// This file keeps secrets off the stack, and so out of memory after a Wipe and out of
// goroutine dumps.
//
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

// A function whose frame held a key must be followed by a scrub, or a later call of
// any kind may show the key. That function must not be inlined: a variable of the
// caller's needs its own clear.

// ScrubSmall zeroes 512 bytes below its caller's frame.
func ScrubSmall() {
	registers()
	small()
}

// ScrubMedium zeroes 1 KiB below its caller's frame.
func ScrubMedium() {
	registers()
	medium()
}

// ScrubLarge zeroes 2 KiB below its caller's frame.
func ScrubLarge() {
	registers()
	large()
}

// ScrubHuge zeroes 8 KiB below its caller's frame.
func ScrubHuge() {
	registers()
	huge()
}

// These frames and the depths below are made of words: on arm, Go zeroes
// an array of bytes one at a time.

//go:noinline
func small() {
	if runtime.GOARCH == "386" { // where up to 512 bytes take a STOSL a word: on Zen 3, 120 ns against 34
		runtime.KeepAlive(new([512/8 + 1]uint64))
	} else {
		runtime.KeepAlive(new([512 / 8]uint64))
	}
}

//go:noinline
func medium() { runtime.KeepAlive(new([1 << 10 / 8]uint64)) }

//go:noinline
func large() { runtime.KeepAlive(new([2 << 10 / 8]uint64)) }

//go:noinline
func huge() { runtime.KeepAlive(new([8 << 10 / 8]uint64)) }

// registers zeroes the general registers of amd64 and arm64, since preemption
// would put what they hold back on the stack.
//
//go:noinline
func registers() {
	if runtime.GOARCH == "arm64" {
		rotate26(NoDump{}, new([26]uintptr))
	} else {
		rotate13(NoDump{}, new([13]uintptr))
	}
}

// rotate13 has to load every word before it stores one.
//
//go:noinline
func rotate13(_ NoDump, z *[13]uintptr) {
	z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12] =
		z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12], z[0]
}

//go:noinline
func rotate26(_ NoDump, z *[26]uintptr) {
	z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12],
		z[13], z[14], z[15], z[16], z[17], z[18], z[19], z[20], z[21], z[22], z[23], z[24], z[25] =
		z[1], z[2], z[3], z[4], z[5], z[6], z[7], z[8], z[9], z[10], z[11], z[12], z[13],
		z[14], z[15], z[16], z[17], z[18], z[19], z[20], z[21], z[22], z[23], z[24], z[25], z[0]
}

// The amounts of stack that [Do] can clear. A test of each operation checks that
// it stays within its amount.
type (
	Small  = [4 << 10 / 8]uint64
	Medium = [12 << 10 / 8]uint64
	Large  = [28 << 10 / 8]uint64
	Huge   = [60 << 10 / 8]uint64
)

// A Depth bounds the stack that an operation uses.
type Depth interface {
	Small | Medium | Large | Huge
}

// Do runs an operation on a private key, under [WithDIT], and then zeroes the
// stack that it used. Secrets must enter and leave f by pointer.
//
// Go moves a stack when it is full, or when a collection finds under a quarter of it
// in use, and does not clear the old one. So Do first grows it, while it holds no
// secret, and keeps half of that growth in use.
func Do[D Depth](f func()) { padded[D](NoDump{}, f, false) }

// padded has a frame of a D, which it never touches.
//
//go:noinline
func padded[D Depth](_ NoDump, f func(), never bool) {
	if never {
		var pad D
		keep(&pad[0])
	}
	clearStack[D](NoDump{}, false)
	below(NoDump{}, f)
	clearStack[D](NoDump{}, true)
}

// below keeps f's variables out of its caller's frame.
//
//go:noinline
func below(_ NoDump, f func()) { WithDIT(f) }

// clearStack has a frame of a D, which it zeroes if asked.
//
//go:noinline
func clearStack[D Depth](_ NoDump, zero bool) {
	if zero {
		var frame D
		keep(&frame[0])
	}
}

// keep stops the compiler from dropping stores that nothing reads.
//
//go:noinline
func keep(*uint64) {}
