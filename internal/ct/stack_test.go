package ct

import (
	"runtime"
	"testing"
	"unsafe"
)

// moves reports whether collections move the stack of a new goroutine under run.
func moves(run func(func())) bool {
	moved := make(chan bool)
	go run(func() {
		var here byte
		before := uintptr(unsafe.Pointer(&here))
		for range 3 {
			runtime.GC()
		}
		moved <- uintptr(unsafe.Pointer(&here)) != before
	})
	return <-moved
}

func TestStackStaysPut(t *testing.T) {
	if moves(Do[Medium]) || moves(Do[Large]) || moves(Do[Huge]) {
		t.Error("the stack moved, which leaves a copy of it behind")
	}
	if !moves(func(f func()) { clearStack[Huge](NoDump{}, false); f() }) {
		t.Error("without the padding the stack did not move either")
	}
}
