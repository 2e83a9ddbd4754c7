// Package cpu reports which instruction set extensions kernels may use.
//
// A feature is enabled when the processor and the operating system support
// it and GODEBUG has not turned it off. A purego build enables none.
//
//ct:strict
package cpu

// Features is a set of extensions.
//
// Each constant includes the extensions that it builds on, so turning off
// AVX2 also turns off AVX-512, and turning off AES also turns off VAES.
//
//ct:public
type Features uint64

// The x86 extensions. ADX, BMI1, BMI2, POPCNT and SHA stand outside the vector
// chain. A kernel that needs neither AMD64 nor I386 exists for both ports.
const (
	SSE2   Features = 1 << iota
	AMD64           = 1<<iota | SSE2 // the 64-bit mode, with 16 registers of each kind
	I386            = 1<<iota | SSE2 // the 32-bit mode
	SSSE3           = 1<<iota | SSE2
	SSE41           = 1<<iota | SSSE3
	AVX             = 1<<iota | SSE41 | AMD64
	AVX2            = 1<<iota | AVX
	AVX512          = 1<<iota | AVX2 // F, VL, BW and DQ
	IFMA            = 1<<iota | AVX512

	AES        = 1<<iota | SSE2
	PCLMULQDQ  = 1<<iota | SSE2
	VAES       = 1<<iota | AES | AVX
	VPCLMULQDQ = 1<<iota | PCLMULQDQ | AVX

	BMI1 = 1<<iota | AMD64
	BMI2 = 1<<iota | AMD64
	ADX  = 1<<iota | AMD64
	SHA  = 1<<iota | SSE2

	POPCNT = 1<<iota | AMD64

	// Split512 is a trait, not an extension: the processor runs a 512-bit
	// operation as two 256-bit halves, as Zen 4 does.
	Split512 = 1<<iota | AVX512

	// Latency2 is a trait too: even the simplest vector operation has two
	// cycles of latency, as on Zen 5.
	Latency2 = 1<<iota | AVX512
)

// Arm's extensions. A kernel that needs neither ARM64 nor ARM exists for both ports.
const (
	NEON      Features = 1 << (32 + iota)
	ARM64              = 1<<(32+iota) | NEON // the 64-bit mode
	ARM                = 1<<(32+iota) | NEON // the 32-bit mode, with all of ARMv7
	ARMAES             = 1<<(32+iota) | ARM64
	PMULL              = 1<<(32+iota) | ARM64 // on 64-bit lanes
	ARMSHA1            = 1<<(32+iota) | ARM64
	ARMSHA2            = 1<<(32+iota) | ARM64
	ARMSHA512          = 1<<(32+iota) | ARM64
	ARMSHA3            = 1<<(32+iota) | ARM64 // EOR3, BCAX, RAX1 and XAR

	// NarrowSHA3 is a trait: only one vector pipe may run the SHA-3
	// instructions, as on Neoverse V1 and V2. It is assumed of all but Apple's cores.
	NarrowSHA3 = 1<<(32+iota) | ARMSHA3
)

// Modes is the four features that tell the ports apart. They have no names in String.
const Modes = AMD64 | I386 | ARM64 | ARM

var names = [...]struct {
	features Features
	name     string
}{
	{SSE2, "sse2"}, {SSSE3, "ssse3"}, {SSE41, "sse41"}, {AVX, "avx"}, {AVX2, "avx2"},
	{AVX512, "avx512"}, {IFMA, "avx512ifma"},
	{AES, "aes"}, {PCLMULQDQ, "pclmulqdq"}, {VAES, "vaes"}, {VPCLMULQDQ, "vpclmulqdq"},
	{BMI1, "bmi1"}, {BMI2, "bmi2"}, {ADX, "adx"}, {SHA, "sha"}, {POPCNT, "popcnt"},
	{Split512, "split512"}, {Latency2, "latency2"},
	{NEON, "neon"}, {ARMAES, "aes"}, {PMULL, "pmull"},
	{ARMSHA1, "sha1"}, {ARMSHA2, "sha2"}, {ARMSHA512, "sha512"}, {ARMSHA3, "sha3"},
	{NarrowSHA3, "narrowsha3"},
}

var enabled = detect()

// Enabled returns the features that kernels may use, which never change. Package
// backend chooses by them, and the rest of the library asks that.
func Enabled() Features { return enabled }

// Contains reports whether f has every feature in g.
func (f Features) Contains(g Features) bool { return f&g == g }

// String lists the features, separated by spaces, or returns "none".
func (f Features) String() string {
	list := ""
	for _, n := range names {
		if f.Contains(n.features) {
			list += " " + n.name
		}
	}
	if list == "" {
		return "none"
	}
	return list[1:]
}
