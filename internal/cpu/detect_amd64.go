//go:build !purego

package cpu

import (
	"os"

	syscpu "golang.org/x/sys/cpu"
)

func detect() Features {
	x, found := &syscpu.X86, detectSSE(AMD64)
	godebug := os.Getenv("GODEBUG")

	// x/sys/cpu reports VAES and VPCLMULQDQ only beside AVX-512.
	_, ecx7 := leaf7()
	_, vendor, _, _ := cpuid(0, 0)
	signature, _, _, _ := cpuid(1, 0)

	add := found.add
	add(AVX, SSE41, x.HasAVX)
	add(AVX2, AVX, x.HasAVX2)
	add(AVX512, AVX2, x.HasAVX512 && x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ)
	add(IFMA, AVX512, x.HasAVX512IFMA)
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
	add(Split512, AVX512, amdFamily(vendor, signature) == zen3And4)
	add(Latency2, AVX512, amdFamily(vendor, signature) == zen5)
	return found
}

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
