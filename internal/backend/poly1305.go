package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// Poly1305 is the authenticator on its own. On amd64 the vector kernels leave short
// inputs to the scalar one, which MULX would not make faster.
var Poly1305 = define("Poly1305", []Entry{
	{IFMAZen5, cpu.IFMA | cpu.Latency2, 0, "IFMA, from 256 bytes"},
	{IFMA, cpu.IFMA, 0, "IFMA"},
	{AVX2, cpu.AVX2, 0, ""},
	{Scalar, cpu.AMD64, 0, "scalar"},
	{SSE2, cpu.I386, 0, "SSE2"},
	{NEON, cpu.NEON, 0, "NEON"},
})
