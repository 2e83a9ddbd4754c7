package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// The scalar multiplications. IFMA has a field product in each vector lane.
var (
	NISTCurves = define("NIST curves", []Entry{{IFMA, cpu.IFMA, 0, "IFMA"}, adx, umulh, {Windowed, 0, 0, "windowed"}})
	Curve25519 = define("Curve25519", []Entry{{IFMA, cpu.IFMA, 0, "IFMA"}, adx, umulh, {Windowed, 0, 0, "windowed"}})
)

// X25519 is the Montgomery ladder. Eight lanes make a shorter chain of products,
// and are chosen only where that has been measured to pay.
var X25519 = define("X25519 ladder", []Entry{
	{IFMAZen5, cpu.IFMA | cpu.Latency2, 0, "IFMA, eight lanes"},
	{IFMA, cpu.IFMA, 0, "IFMA, four lanes"},
	{AVX2, cpu.AVX2, 0, "four lanes"},
	adx,
	umulh,
	{Unrolled, 0, 0, "lazy carries"},
})

// TableScan picks an entry of a table by a secret digit, for the curves and RSA.
var TableScan = define("Table scans", []Entry{
	{AVX512, cpu.IFMA, 0, ""}, // processors without IFMA slow their clocks for such vectors
	{AVX2, cpu.AVX2, 0, ""},
	{SSE2, cpu.AMD64, 0, ""},
	{NEON, cpu.ARM64, 0, "NEON"},
})
