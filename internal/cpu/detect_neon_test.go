//go:build (arm || arm64) && !purego

package cpu_test

import (
	"os"
	"testing"
	"unsafe"
)

// hwcap returns AT_HWCAP. QEMU shows a guest its own auxiliary vector, but the
// host's /proc/cpuinfo.
func hwcap(t *testing.T) uint {
	auxv, err := os.ReadFile("/proc/self/auxv")
	if err != nil {
		t.Skip("needs Linux's /proc/self/auxv")
	}
	type entry struct{ tag, value uint }
	for _, e := range unsafe.Slice((*entry)(unsafe.Pointer(&auxv[0])), len(auxv)/int(unsafe.Sizeof(entry{}))) {
		if e.tag == 16 {
			return e.value
		}
	}
	return 0
}
