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
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // which could move the stack
	words, stack := wordsOf(secrets), make([]byte, stackDepth)
	var fault string
	for range 5 { // preemption saves registers on the stack, now and then
		paintStack()
		op()
		readStack(stack)
		if fault = residue(stack, words); fault == "" {
			return
		}
	}
	t.Error(fault)
}

func residue(stack []byte, words wordSet) string {
	for i := 0; i+8 <= len(stack); i += 4 {
		depth, w := len(stack)-i, binary.NativeEndian.Uint32(stack[i:])
		if words[uint64(w)] || words[binary.NativeEndian.Uint64(stack[i:])] {
			return fmt.Sprintf("part of a secret is left %d bytes down the stack", depth)
		}
		// A clearing leaves a few words below its padding, and below its zeros.
		if depth > stackSlack && w != 0 && w != paint*0x01010101 && !blankAbove(stack[i:]) {
			return fmt.Sprintf("the stack is not cleared %d bytes down", depth)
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
