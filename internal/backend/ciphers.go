package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// AES is the key schedule and the cipher on single blocks.
var AES = define("AES", []Entry{
	{NI, cpu.AES | cpu.SSSE3, 0, "AES-NI"},
	{ARMCrypto, cpu.ARMAES, 0, "AES"},
	{Fixsliced, 0, 0, "fixsliced"},
})

// The modes. The reference of each runs over whatever AES, GHASH and POLYVAL
// select. CBC encryption is serial, so an architecture's kernels share one loop for it.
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
	}
	aesAEADs = []Entry{
		{AVX512, cpu.VAES | cpu.VPCLMULQDQ | cpu.AVX512, cpu.Split512, "512-bit VAES, VPCLMULQDQ"},
		{AVX2, cpu.VAES | cpu.VPCLMULQDQ | cpu.AVX2, 0, "256-bit VAES, VPCLMULQDQ"},
		{NI, cpu.AES | cpu.PCLMULQDQ | cpu.SSE41, 0, "AES-NI, PCLMULQDQ"},
		{ARMSHA3, cpu.ARMAES | cpu.PMULL | cpu.ARMSHA3, 0, "AES, PMULL, EOR3"},
		{ARMCrypto, cpu.ARMAES | cpu.PMULL, 0, "AES, PMULL"},
	}
)

// The hashes of GCM and GCM-SIV, on their own.
var (
	GHASH   = define("GHASH", carryless)
	POLYVAL = define("POLYVAL", carryless)

	carryless = []Entry{
		{AVX512, cpu.VPCLMULQDQ | cpu.AVX512, cpu.Split512, "512-bit VPCLMULQDQ"},
		{AVX2, cpu.VPCLMULQDQ | cpu.AVX2, 0, "256-bit VPCLMULQDQ"},
		{NI, cpu.PCLMULQDQ | cpu.SSE41, 0, "PCLMULQDQ"},
		{ARMSHA3, cpu.PMULL | cpu.ARMSHA3, 0, "PMULL, EOR3"},
		{ARMCrypto, cpu.PMULL, 0, "PMULL"},
		{Sparse, 0, 0, "sparse products"},
	}
)

// OpenSSH starts a packet of chacha20-poly1305@openssh.com, and leaves the rest to
// ChaCha20 and Poly1305.
var (
	ChaCha20 = define("ChaCha20", append(chacha, Entry{Unrolled, 0, 0, "unrolled"}))
	OpenSSH  = define("ChaCha20-Poly1305-SSH", chacha)

	chacha = []Entry{
		{AVX512, cpu.AVX512, 0, ""},
		{AVX2, cpu.AVX2, 0, ""},
		{SSSE3, cpu.SSSE3, 0, "SSSE3"}, // rotates by a byte shuffle
		{SSE2, cpu.SSE2, 0, "SSE2"},
		{NEON, cpu.NEON, 0, "NEON"},
	}
)

// Poly1305 is the authenticator on its own. The vector kernels leave short inputs
// to the scalar one, which MULX would not make faster.
var Poly1305 = define("Poly1305", []Entry{
	{IFMAZen5, cpu.IFMA | cpu.Latency2, 0, "IFMA, from 256 bytes"},
	{IFMA, cpu.IFMA, 0, "IFMA"},
	{AVX2, cpu.AVX2, 0, ""},
	{Scalar, cpu.SSE2, 0, "scalar"},
	{NEON, cpu.NEON, 0, "NEON"},
})

// ChaCha20Poly1305 is the AEAD. Its kernels interleave scalar Poly1305 with the
// vector rounds. The reference makes two passes, over whatever ChaCha20 and
// Poly1305 select, and with IFMA so do longer messages.
var ChaCha20Poly1305 = define("ChaCha20-Poly1305", []Entry{
	{IFMAZen5, cpu.IFMA | cpu.BMI2 | cpu.Latency2, 0, "IFMA, two passes above 1,152 bytes"},
	{IFMA, cpu.IFMA | cpu.BMI2, 0, "IFMA, two passes"},
	{AVX512, cpu.AVX512 | cpu.BMI2, 0, "stitched"},
	{AVX2, cpu.AVX2 | cpu.BMI2, 0, "stitched"},
	{SSSE3, cpu.SSSE3, 0, "SSSE3, stitched"},
	{SSE2, cpu.SSE2, 0, "SSE2, two passes"},
	{NEON, cpu.NEON, 0, "NEON, stitched"},
})

// Salsa20 serves XSalsa20 and the reduced rounds too. None of its rotations is by
// whole bytes, so SSSE3 would add nothing.
var Salsa20 = define("Salsa20", []Entry{
	{AVX512, cpu.AVX512, 0, ""},
	{AVX2, cpu.AVX2, 0, ""},
	{SSE2, cpu.SSE2, 0, "SSE2"},
	{NEON, cpu.NEON, 0, "NEON"},
})

// HC is the table look-ups of HC-128 and HC-256. SSE2 scans a table for one index
// at a time; the others shuffle it for an index in each lane.
var HC = define("HC", []Entry{
	{AVX512, cpu.AVX512, 0, ""},
	{AVX2, cpu.AVX2, 0, ""},
	{SSSE3, cpu.SSSE3, 0, "SSSE3"},
	{SSE2, cpu.SSE2, 0, "SSE2"},
})
