//go:build (amd64 || 386) && !purego

package cpu

import (
	"os"
	"strings"

	syscpu "golang.org/x/sys/cpu"
)

// cpuid runs the CPUID instruction (Intel SDM, volume 2A).
func cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32)

// leaf7 has the flags that x/sys/cpu lacks.
func leaf7() (ebx, ecx uint32) {
	if maxLeaf, _, _, _ := cpuid(0, 0); maxLeaf >= 7 {
		_, ebx, ecx, _ = cpuid(7, 0)
	}
	return ebx, ecx
}

// detectSSE adds to a mode the extensions that work on 128 bits.
func detectSSE(found Features) Features {
	x := &syscpu.X86
	ebx7, _ := leaf7()
	found.add(SSSE3, SSE2, x.HasSSSE3)
	found.add(SSE41, SSSE3, x.HasSSE41)
	found.add(AES, SSE2, x.HasAES)
	found.add(PCLMULQDQ, SSE2, x.HasPCLMULQDQ)
	found.add(SHA, SSE2, ebx7>>29&1 == 1 && !turnedOff(os.Getenv("GODEBUG"), "sha"))
	return found
}

// add counts a feature only if all that it builds on is already counted.
func (f *Features) add(feature, base Features, present bool) {
	if present && f.Contains(base) {
		*f |= feature
	}
}

// The vendor words, in EBX of leaf 0.
const (
	amd   = 'A' | 'u'<<8 | 't'<<16 | 'h'<<24 // "AuthenticAMD"
	intel = 'G' | 'e'<<8 | 'n'<<16 | 'u'<<24 // "GenuineIntel"
)

// turnedOff reports whether a GODEBUG value disables the named feature. As in
// the runtime, the last of cpu.NAME and cpu.all decides.
func turnedOff(godebug, name string) bool {
	off := false
	for setting := range strings.SplitSeq(godebug, ",") {
		key, value, _ := strings.Cut(setting, "=")
		if (key == "cpu."+name || key == "cpu.all") && (value == "on" || value == "off") {
			off = value == "off"
		}
	}
	return off
}
