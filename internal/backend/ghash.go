package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// The hashes of GCM and GCM-SIV, on their own.
var (
	GHASH   = define("GHASH", carryless)
	POLYVAL = define("POLYVAL", carryless)

	carryless = []Entry{
		{AVX512, cpu.VPCLMULQDQ | cpu.AVX512, cpu.Split512, "512-bit VPCLMULQDQ"},
		{AVX2, cpu.VPCLMULQDQ | cpu.AVX2, 0, "256-bit VPCLMULQDQ"},
		{NI, cpu.PCLMULQDQ | cpu.SSE41, 0, "PCLMULQDQ"},
		{SSSE3, cpu.SSSE3, 0, "SSSE3"},
		{ARMSHA3, cpu.PMULL | cpu.ARMSHA3, 0, "PMULL, EOR3"},
		{ARMCrypto, cpu.PMULL, 0, "PMULL"},
		{NEON, cpu.NEON, 0, "NEON"},
		{Sparse, 0, 0, "sparse products"},
	}
)
