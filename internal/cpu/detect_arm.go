//go:build !purego

package cpu

import syscpu "golang.org/x/sys/cpu"

// GOARM=7 does not promise NEON. x/sys/cpu finds it in Linux's auxiliary vector, and
// applies GODEBUG. Other systems, and bare metal, run the plain Go.
func detect() Features {
	if !syscpu.ARM.HasNEON {
		return 0
	}
	return ARM
}
