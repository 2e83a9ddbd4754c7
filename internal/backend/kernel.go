package backend

import (
	"runtime"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A Kernel names one implementation of a primitive. Primitives share the names,
// and each says which features its own kernel of that name needs.
//
//ct:public
type Kernel uint8

const (
	// Reference is the plain Go that follows the standard. Every primitive has it,
	// in every build.
	Reference Kernel = iota

	// Faster Go, which needs no feature.
	Fixsliced // AES on four blocks at once, a bit of each in a word
	Sparse    // carry-less products from integer ones
	Unrolled  // straight-line code
	Windowed  // several bits of a scalar or an exponent at a time, from tables

	// amd64 and 386.
	Scalar // the baseline's general registers
	BMI
	ADX
	SSE2
	SSSE3
	SSSE3TwoPasses // SSSE3 for the cipher of an AEAD, whose hash runs apart
	NI             // AES-NI, PCLMULQDQ or SHA-NI, on 128 bits
	NITwoPasses    // AES-NI for the counter mode of an AEAD, whose hash runs apart
	AVX2
	AVX512
	IFMA
	IFMAZen5 // IFMA, arranged for two cycles of latency

	// arm64 and arm.
	ARMScalar
	UMAAL // a 32-bit product and two sums at once
	NEON
	NEONTwoPasses // NEON for the cipher of an AEAD, whose hash runs apart
	ARMCrypto     // the AES, PMULL, SHA-1 and SHA-2 instructions
	ARMSHA3       // with EOR3 and its kin
	ARMNarrowSHA3 // those, arranged for a core that runs them on one pipe
)

// An Entry describes one kernel of a primitive.
//
//ct:public
type Entry struct {
	Kernel Kernel
	Needs  cpu.Features
	Avoid  cpu.Features // a trait of processors on which the next kernel is faster
	Detail string       // what it is built on, for people
}

// Tier names the kernel's tier, from the widest vectors that it needs. The
// scalar BMI2 and ADX extensions belong to the AVX2 generation.
func (e Entry) Tier() string {
	switch has := e.Needs.Contains; {
	case has(cpu.AVX512):
		return "avx512"
	case has(cpu.AVX2), has(cpu.BMI2), has(cpu.ADX):
		return "avx2"
	case has(cpu.SSE2):
		return "sse"
	case has(cpu.ARM), e.Needs == cpu.NEON && runtime.GOARCH == "arm":
		return "neon"
	case has(cpu.NEON):
		return "arm64"
	}
	return "portable"
}

// String returns the tier, and the detail in brackets if there is one.
func (e Entry) String() string {
	if e.Detail == "" {
		return e.Tier()
	}
	return e.Tier() + " (" + e.Detail + ")"
}
