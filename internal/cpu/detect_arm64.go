//go:build !purego

package cpu

import (
	"runtime"

	syscpu "golang.org/x/sys/cpu"
)

// detect relies on x/sys/cpu, which reads the auxiliary vector on Linux, sysctl
// on macOS and IsProcessorFeaturePresent on Windows, and applies GODEBUG.
func detect() Features {
	x := &syscpu.ARM64
	found := ARM64 // Go requires NEON
	add := func(f Features, present bool) {
		if present {
			found |= f
		}
	}
	add(ARMAES, x.HasAES)
	add(PMULL, x.HasPMULL)
	add(ARMSHA1, x.HasSHA1)
	add(ARMSHA2, x.HasSHA2)
	add(ARMSHA512, x.HasSHA512)
	add(ARMSHA3, x.HasSHA3)
	add(NarrowSHA3, x.HasSHA3 && runtime.GOOS != "darwin" && runtime.GOOS != "ios")
	return found
}
