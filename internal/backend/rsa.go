package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// RSA is exponentiation as a whole. IFMA multiplies 52-bit limbs in vector lanes, at
// the common key sizes. The reference is built from [RSAWords] and [TableScan].
var RSA = define("RSA exponentiation", []Entry{{IFMA, cpu.IFMA, 0, "IFMA"}})

// RSAWords is Montgomery multiplication and squaring on machine words.
var RSAWords = define("RSA multiplication", []Entry{
	adx,
	umulh,
	{SSE2, cpu.I386, 0, "SSE2"},
	{UMAAL, cpu.ARM, 0, "UMAAL"},
	{Unrolled, 0, 0, "unrolled"},
})
