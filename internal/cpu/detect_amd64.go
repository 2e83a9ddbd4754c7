//go:build !purego

package cpu

import (
	"os"
	"strings"

	syscpu "golang.org/x/sys/cpu"
)

// cpuid runs the CPUID instruction.
func cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32)

func detect() Features {
	x := &syscpu.X86
	godebug := os.Getenv("GODEBUG")

	// x/sys/cpu has no flag for SHA, and reports VAES and VPCLMULQDQ only
	// beside AVX-512. They are in leaf 7 (Intel SDM, volume 2A, CPUID).
	var ebx7, ecx7 uint32
	maxLeaf, vendor, _, _ := cpuid(0, 0)
	if maxLeaf >= 7 {
		_, ebx7, ecx7, _ = cpuid(7, 0)
	}
	signature, _, _, _ := cpuid(1, 0)

	found := SSE2
	// add counts a feature only if all that it builds on is already counted.
	add := func(f, base Features, present bool) {
		if present && found.Contains(base) {
			found |= f
		}
	}
	add(SSSE3, SSE2, x.HasSSSE3)
	add(SSE41, SSSE3, x.HasSSE41)
	add(AVX, SSE41, x.HasAVX)
	add(AVX2, AVX, x.HasAVX2)
	add(AVX512, AVX2, x.HasAVX512 && x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ)
	add(IFMA, AVX512, x.HasAVX512IFMA)
	add(AES, SSE2, x.HasAES)
	add(PCLMULQDQ, SSE2, x.HasPCLMULQDQ)
	if found.Contains(AES|AVX) && ecx7>>9&1 == 1 && !turnedOff(godebug, "avx512vaes") {
		add(VAES, AVX, widensRightly(found, rounds128, rounds256, rounds512))
	}
	if found.Contains(PCLMULQDQ|AVX) && ecx7>>10&1 == 1 && !turnedOff(godebug, "avx512vpclmulqdq") {
		add(VPCLMULQDQ, AVX, widensRightly(found, products128, products256, products512))
	}
	add(BMI1, SSE2, x.HasBMI1)
	add(BMI2, SSE2, x.HasBMI2)
	add(ADX, SSE2, x.HasADX)
	add(POPCNT, SSE2, x.HasPOPCNT)
	add(SHA, SSE2, ebx7>>29&1 == 1 && !turnedOff(godebug, "sha"))
	add(Split512, AVX512, amdFamily(vendor, signature) == zen3And4)
	add(Latency2, AVX512, amdFamily(vendor, signature) == zen5)
	return found
}

// The vendor words, in EBX of leaf 0.
const (
	amd   = 'A' | 'u'<<8 | 't'<<16 | 'h'<<24 // "AuthenticAMD"
	intel = 'G' | 'e'<<8 | 'n'<<16 | 'u'<<24 // "GenuineIntel"
)

// AMD's families.
const (
	zen3And4 = 0x19
	zen5     = 0x1a
)

// amdFamily returns the family in CPUID's signature (leaf 1, EAX), or 0 if the
// vendor word (leaf 0, EBX) is not AMD's.
func amdFamily(vendor, signature uint32) uint32 {
	if vendor != amd {
		return 0
	}
	family := signature >> 8 & 0xf
	if family == 0xf {
		family += signature >> 20 & 0xff
	}
	return family
}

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
