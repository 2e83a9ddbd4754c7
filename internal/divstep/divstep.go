// Package divstep runs the steps of Bernstein and Yang, "Fast constant-time gcd
// computation and modular inversion" (2019), on single words. A divstep takes
// (δ, f, g), with f odd, to
//
//	(1-δ, g, (g-f)/2)  if g is odd and δ > 0
//	(1+δ, f, (g+f)/2)  if g is odd and δ < 0
//	(1+δ, f, g/2)      if g is even
//
// Steps of them depend only on as many low bits of f and g. The caller applies
// their product, a matrix, to the whole numbers.
//
// The Cortex-A53 and A55 finish a 64-bit multiplication early if both operands
// are short, that is, fit in 32 bits. Matrices and shrinking numbers often do, so
// every product in an inversion has one operand made long, and is then corrected.
//
//ct:strict
package divstep

import (
	"runtime"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const runSteps = 20

// Steps is the number of divsteps in a batch.
const Steps = 3 * runSteps

// A Matrix is the effect of n divsteps, scaled by 2^n: they take (f, g) to
// (Uf + Vg, Qf + Rg)/2^n. Neither |U| + |V| nor |Q| + |R| exceeds 2^n.
type Matrix struct{ U, V, Q, R int64 }

// Batches returns how many batches bring g to zero for every input of b bits.
//
// If f is odd, 0 ≤ g ≤ f ≤ 2^b, and δ starts at 1/2, then g is zero after any
// n steps with 9437b + 1 ≤ 4096n. This is theorem DIVSTEP_ENDTOEND_BITS_SIMPLE
// of Bernstein and Harrison (2023), in Divstep/divstep_bounds.ml of HOL Light.
func Batches(b int) int {
	const perBatch = 4096 * Steps
	return (9437*b + 1 + perBatch - 1) / perBatch
}

// Bias makes an operand of at most 2^61 in magnitude long, and positive, when added
// to it. The low 62 bits of a product stay the same.
const Bias = 1 << 62

// Long returns a long operand with the low 60 bits of x.
func Long(x int64) int64 { return x&(1<<Steps-1) | Bias }

// WordInverse returns 1/v modulo 2^64, for an odd v. 3v XOR 2 is right to five
// bits, and each Newton step doubles that.
func WordInverse(_ ct.NoDump, v uint64) uint64 {
	inverse := 3*v ^ 2
	for range 4 {
		inverse = oddProduct(inverse, 2-oddProduct(v, inverse))
	}
	return inverse
}

// oddProduct returns xy, for an odd y. On arm64 it makes the top two bits of x
// differ: flipping the top bit of x flips only that of the product.
func oddProduct(x, y uint64) uint64 {
	if runtime.GOARCH != "arm64" {
		return x * y
	}
	flip := ^(x ^ x<<1) & (1 << 63)
	return (x^flip)*y ^ flip
}

// Batch runs 60 divsteps on the low limbs f and g, and sets t to their matrix.
// It takes and returns z = δ - 1/2.
func Batch(_ ct.NoDump, t *Matrix, z, f, g int64) int64 {
	f, g = Long(f), Long(g)
	z, a := run(ct.NoDump{}, z, f, g)
	z, b := run(ct.NoDump{}, z, (a.U*f+a.V*g)>>runSteps, (a.Q*f+a.R*g)>>runSteps)
	a = times(ct.NoDump{}, b, a)
	z, b = run(ct.NoDump{}, z, (a.U*f+a.V*g)>>(2*runSteps), (a.Q*f+a.R*g)>>(2*runSteps))
	*t = times(ct.NoDump{}, b, a)
	return z
}

// times returns ab. Its entries fit in 62 bits, above which the bias is dropped.
func times(_ ct.NoDump, a, b Matrix) Matrix {
	u, v, q, r := b.U+Bias, b.V+Bias, b.Q+Bias, b.R+Bias
	return Matrix{
		(a.U*u + a.V*q) << 2 >> 2, (a.U*v + a.V*r) << 2 >> 2,
		(a.Q*u + a.R*q) << 2 >> 2, (a.Q*v + a.R*r) << 2 >> 2,
	}
}

// run takes 20 divsteps, and returns the new z and their matrix.
//
// A step does the same to a row of the matrix as to its number, so one word
// holds both, as three signed fields: f - 2^21·u - 2^42·v, and likewise for g.
// Here f is cut to 20 bits, and the matrix starts as 2^20 times the identity,
// so that every halving is exact. Entries are negated because they lie in
// (-2^20, 2^20]. Those of g's row stay below 2^20 after the first step, so no
// sum overflows.
func run(_ ct.NoDump, z, f, g int64) (int64, Matrix) {
	const low = 1<<runSteps - 1
	f = f&low - 1<<(21+runSteps)
	g = g&low - 1<<(42+runSteps)
	for range runSteps / 5 {
		z, f, g = step(z, f, g)
		z, f, g = step(z, f, g)
		z, f, g = step(z, f, g)
		z, f, g = step(z, f, g)
		z, f, g = step(z, f, g)
	}
	// Half a unit in each lower field stops it from borrowing.
	const round = 1<<20 + 1<<41
	f, g = f+round, g+round
	return z, Matrix{1<<20 - f>>21&(1<<21-1), -(f >> 42), 1<<20 - g>>21&(1<<21-1), -(g >> 42)}
}

// step is one divstep. Where it must add f it subtracts ^f, which gives one too
// many, and the shift drops that.
func step(z, f, g int64) (int64, int64, int64) {
	odd, negative := -(g & 1), z>>63
	swap := odd &^ negative
	return (z ^ swap) + 1, f ^ (f^g)&swap, (g - (f^negative)&odd) >> 1
}
