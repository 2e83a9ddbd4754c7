//go:build !purego

package cpu

import syscpu "golang.org/x/sys/cpu"

// With GO386=softfloat, a program may run where there is no SSE2.
func detect() Features {
	if !syscpu.X86.HasSSE2 {
		return 0
	}
	return detectSSE(I386)
}
