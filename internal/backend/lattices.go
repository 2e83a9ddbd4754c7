package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// The arithmetic of the two lattice schemes' polynomials.
var (
	MLKEM = define("ML-KEM", ringKernels())
	MLDSA = define("ML-DSA", ringKernels())
)

func ringKernels() []Entry {
	return []Entry{
		{AVX512, cpu.AVX512 | cpu.POPCNT, 0, ""},
		{AVX2, cpu.AVX2 | cpu.POPCNT, 0, ""},
		{NEON, cpu.ARM64, 0, ""},
	}
}
