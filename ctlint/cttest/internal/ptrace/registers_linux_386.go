package ptrace

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// registers are those of a stopped child.
type registers struct{ unix.PtraceRegs }

func (r *registers) pcOffset() uintptr { return unsafe.Offsetof(r.PtraceRegs.Eip) }

// general returns the general registers in the order of the encoding.
func (r *registers) general() (all [16]uint64) {
	for i, v := range [...]int32{r.Eax, r.Ecx, r.Edx, r.Ebx, r.Esp, r.Ebp, r.Esi, r.Edi} {
		all[i] = uint64(uint32(v))
	}
	return all
}
