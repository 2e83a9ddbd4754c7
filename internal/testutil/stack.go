package testutil

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"
	"unsafe"
)

const (
	stackDepth = 240 << 10
	paint      = 0xa5
	// An operation may leave this much of its caller's stack uncleared, for
	// what it does besides: reading, allocating, encoding its result.
	stackSlack = 3 << 10
)

// ClearsItsStack fails the test if op leaves a word of a secret on the stack, or
// leaves anything at all below its first few frames.
func ClearsItsStack(t testing.TB, op func(), secrets ...[]byte) {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly has its own layout of frames")
	}
	leavesNothing(t, op, wordsOf(secrets), secretLeft, uncleared)
}

// leavesNothing runs op on a painted stack, and fails the test if a check finds a
// fault in what is left. Preemption saves registers there, so a fault counts only
// if it is also found in a process that saves none.
func leavesNothing(t testing.TB, op func(), words wordSet, checks ...func([]byte, wordSet) string) {
	t.Helper()
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // which could move the stack
	stack := make([]byte, stackDepth)
	look := func() string {
		paintStack()
		op()
		readStack(stack)
		for _, check := range checks {
			if fault := check(stack, words); fault != "" {
				return fault
			}
		}
		return ""
	}
	switch currentRerun() {
	case "":
		var fault string
		for range 5 { // which is cheaper than a process
			if fault = look(); fault == "" {
				return
			}
		}
		if !signalsCrash() { // or else this process saves none
			fault = stackAtCalls.fault(t)
		}
		if fault != "" {
			t.Error(fault)
		}
	case stackAtCalls:
		op() // a first call may set something up
		report(t, look())
	}
}

func secretLeft(stack []byte, words wordSet) string {
	for i := 0; i+8 <= len(stack); i += 4 {
		if words[uint64(binary.NativeEndian.Uint32(stack[i:]))] || words[binary.NativeEndian.Uint64(stack[i:])] {
			return fmt.Sprintf("part of a secret is left %d bytes down the stack", len(stack)-i)
		}
	}
	return ""
}

func uncleared(stack []byte, _ wordSet) string {
	for i := 0; len(stack)-i > stackSlack; i += 4 {
		// A clearing leaves a few words below its padding, and below its zeros.
		if w := binary.NativeEndian.Uint32(stack[i:]); w != 0 && w != paint*0x01010101 && !blankAbove(stack[i:]) {
			return fmt.Sprintf("the stack is not cleared %d bytes down", len(stack)-i)
		}
	}
	return ""
}

// blankAbove allows for the words of one more clearing, since they nest.
func blankAbove(stack []byte) bool {
	above := stack[256:][:1024+64]
	return bytes.Count(above, []byte{0})+bytes.Count(above, []byte{paint}) >= 1024
}

//go:noinline
func paintStack() {
	var a, b [stackDepth/2 + 1024]byte // one variable would go to the heap
	for i := range a {
		a[i], b[i] = paint, paint
	}
	runtime.KeepAlive(&a)
	runtime.KeepAlive(&b)
}

// readStack copies what lies below its own small frame.
//
//go:noinline
//go:nocheckptr
//go:norace
func readStack(into []byte) {
	var here uint32
	below := (*[stackDepth]byte)(unsafe.Add(unsafe.Pointer(&here), -stackDepth))
	//lint:ignore S1001 A call of copy would overwrite the stack that is being read.
	for i := range below {
		into[i] = below[i]
	}
}
