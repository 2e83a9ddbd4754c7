package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// The compression functions. Without SHA instructions the rounds are scalar, and
// vectors make the message schedule.
var (
	SHA1 = define("SHA-1", []Entry{
		{NI, cpu.SHA | cpu.SSSE3 | cpu.AMD64, 0, "SHA-NI"},
		{AVX2, cpu.AVX2 | cpu.BMI1 | cpu.BMI2, 0, ""},
		{ARMCrypto, cpu.ARMSHA1, 0, "SHA1"},
		{Unrolled, 0, 0, "unrolled"},
	})
	SHA256 = define("SHA-256", []Entry{
		{NI, cpu.SHA | cpu.SSSE3, 0, "SHA-NI"},
		{AVX2, cpu.AVX2 | cpu.BMI2, 0, ""},
		{SSE2, cpu.I386, 0, "SSE2"},
		{ARMCrypto, cpu.ARMSHA2, 0, "SHA2"},
	})
	SHA512 = define("SHA-512", []Entry{
		{AVX512, cpu.AVX512 | cpu.BMI2, 0, ""},
		{AVX2, cpu.AVX2 | cpu.BMI2, 0, ""},
		{ARMCrypto, cpu.ARMSHA512, 0, "SHA512"},
	})
)

// SHA3 is the permutation under SHA-3, SHAKE and cSHAKE.
var SHA3 = define("SHA-3", []Entry{
	{AVX512, cpu.AVX512, 0, ""},
	{BMI, cpu.BMI1 | cpu.BMI2, 0, "BMI"},
	{Scalar, cpu.AMD64, 0, "scalar"},
	{ARMSHA3, cpu.ARMSHA3, cpu.NarrowSHA3, "SHA-3"},
	{ARMScalar, cpu.ARM64, 0, "scalar"},
	{Unrolled, 0, 0, "unrolled"},
})

// SHAKEBatch is that permutation on several states at once. Its reference gives
// one state at a time to SHA3's kernel.
var SHAKEBatch = define("SHAKE batches", []Entry{
	{AVX512, cpu.AVX512, 0, "8 states"},
	{AVX2, cpu.AVX2, 0, "4 states"},
	{ARMNarrowSHA3, cpu.NarrowSHA3, 0, "SHA-3 and scalar, 3 states"},
	{ARMSHA3, cpu.ARMSHA3, 0, "SHA-3, 2 states"},
	{NEON, cpu.ARM64, 0, "NEON and scalar, 3 states"},
})

// BLAKE2's compression functions. A block is one chain of dependent steps, so
// vectors pay only where each step takes them one cycle.
var (
	BLAKE2s = define("BLAKE2s", blake2Kernels)
	BLAKE2b = define("BLAKE2b", blake2Kernels)

	blake2Kernels = []Entry{
		{AVX512, cpu.AVX512, cpu.Latency2, ""},
		{AVX2, cpu.AVX2, cpu.Latency2, ""},
		{Scalar, cpu.AMD64, 0, "scalar"},
		{ARMScalar, cpu.ARM64, 0, "scalar"},
		{Unrolled, 0, 0, "unrolled"},
	}
)
