package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// AES is the key schedule and the cipher on single blocks.
var AES = define("AES", []Entry{
	{NI, cpu.AES | cpu.SSSE3, 0, "AES-NI"},
	{ARMCrypto, cpu.ARMAES, 0, "AES"},
	{SSSE3, cpu.SSSE3, 0, "SSSE3, bitsliced and shuffled"},
	{NEON, cpu.NEON, 0, "NEON, bitsliced and shuffled"},
	{Fixsliced, 0, 0, "fixsliced"},
})

// The modes. The reference of each runs over whatever AES, GHASH and POLYVAL
// select. A kernel of two passes is that reference with at most its counter mode
// replaced. CBC encryption is serial, so an architecture's kernels share one loop for it.
// With SSSE3 or NEON only that loop is assembly: the other modes are Go over the vector cipher.
var (
	AESCTR    = define("AES-CTR", aesModes)
	AESCBC    = define("AES-CBC", aesModes)
	AESGCM    = define("AES-GCM", aesAEADs)
	AESGCMSIV = define("AES-GCM-SIV", aesAEADs)

	aesModes = []Entry{
		{AVX512, cpu.VAES | cpu.AVX512, cpu.Split512, "512-bit VAES"},
		{AVX2, cpu.VAES | cpu.AVX2, 0, "256-bit VAES"},
		{NI, cpu.AES | cpu.SSSE3, 0, "AES-NI"},
		{ARMSHA3, cpu.ARMAES | cpu.ARMSHA3, 0, "AES, EOR3"},
		{ARMCrypto, cpu.ARMAES, 0, "AES"},
		{SSSE3, cpu.SSSE3, 0, "SSSE3"},
		{NEON, cpu.NEON, 0, "NEON"},
	}
	aesAEADs = []Entry{
		{AVX512, cpu.VAES | cpu.VPCLMULQDQ | cpu.AVX512, cpu.Split512, "512-bit VAES, VPCLMULQDQ"},
		{AVX2, cpu.VAES | cpu.VPCLMULQDQ | cpu.AVX2, 0, "256-bit VAES, VPCLMULQDQ"},
		{NI, cpu.AES | cpu.PCLMULQDQ | cpu.SSE41 | cpu.AMD64, 0, "AES-NI, PCLMULQDQ"},
		{NITwoPasses, cpu.AES | cpu.SSSE3, 0, "AES-NI, two passes"},
		{ARMSHA3, cpu.ARMAES | cpu.PMULL | cpu.ARMSHA3, 0, "AES, PMULL, EOR3"},
		{ARMCrypto, cpu.ARMAES | cpu.PMULL, 0, "AES, PMULL"},
		{SSSE3TwoPasses, cpu.SSSE3, 0, "SSSE3, two passes"},
		{NEONTwoPasses, cpu.NEON, cpu.ARMAES, "NEON, two passes"},
	}
)
