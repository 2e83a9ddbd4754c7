package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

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

// ChaCha20Poly1305 is the AEAD. A stitched kernel interleaves scalar Poly1305 with
// the vector rounds. The others and the reference make two passes, over whatever
// ChaCha20 and Poly1305 select. With IFMA, only longer messages do.
var ChaCha20Poly1305 = define("ChaCha20-Poly1305", []Entry{
	{IFMAZen5, cpu.IFMA | cpu.BMI2 | cpu.Latency2, 0, "IFMA, two passes above 960 bytes"},
	{IFMA, cpu.IFMA | cpu.BMI2, 0, "IFMA, two passes"},
	{AVX512, cpu.AVX512 | cpu.BMI2, 0, "stitched"},
	{AVX2, cpu.AVX2 | cpu.BMI2, 0, "stitched"},
	{SSSE3, cpu.SSSE3 | cpu.AMD64, 0, "SSSE3, stitched"},
	{SSSE3TwoPasses, cpu.SSSE3 | cpu.I386, 0, "SSSE3, two passes"},
	{SSE2, cpu.SSE2, 0, "SSE2, two passes"},
	{NEON, cpu.ARM64, 0, "NEON, stitched"},
	{NEONTwoPasses, cpu.ARM, 0, "NEON, two passes"},
})

// Salsa20 serves XSalsa20 and the reduced rounds too. None of its rotations is by
// whole bytes, so SSSE3 would add nothing.
var Salsa20 = define("Salsa20", []Entry{
	{AVX512, cpu.AVX512, 0, ""},
	{AVX2, cpu.AVX2, 0, ""},
	{SSE2, cpu.SSE2, 0, "SSE2"},
	{NEON, cpu.ARM64, 0, "NEON"},
})

// HC is the table look-ups of HC-128 and HC-256. SSE2 scans a table for one index
// at a time; the others shuffle it for an index in each lane.
var HC = define("HC", []Entry{
	{AVX512, cpu.AVX512, 0, ""},
	{AVX2, cpu.AVX2, 0, ""},
	{SSSE3, cpu.SSSE3 | cpu.AMD64, 0, "SSSE3"},
	{SSE2, cpu.AMD64, 0, "SSE2"},
})
