package trace

import (
	"fmt"
	"runtime"
)

// forbidden lists the runtime's entry points for what a fork cannot do.
var forbidden = map[string]string{
	"runtime.newproc": "starts a goroutine",
	"runtime.gopark":  "waits for a goroutine or a timer",
	"runtime.mcall":   "calls the scheduler",
	"runtime.gopanic": "panics",
}

// Forbidden returns an error if pc is in code that a fork must not run.
func Forbidden(pc uint64) error {
	if act, ok := forbidden[runtime.FuncForPC(uintptr(pc)).Name()]; ok {
		return fmt.Errorf("the operation %s, which a traced function must not do", act)
	}
	return nil
}
