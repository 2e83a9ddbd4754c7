package ptrace

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// registers are those of a stopped child.
type registers struct{ unix.PtraceRegs }

func (r *registers) pcOffset() uintptr { return unsafe.Offsetof(r.PtraceRegs.Rip) }

// general returns the general registers in the order of the encoding.
func (r *registers) general() [16]uint64 {
	return [...]uint64{r.Rax, r.Rcx, r.Rdx, r.Rbx, r.Rsp, r.Rbp, r.Rsi, r.Rdi, r.R8, r.R9, r.R10, r.R11, r.R12, r.R13, r.R14, r.R15}
}
