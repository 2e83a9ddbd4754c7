// Package radix52 exponentiates modulo RSA's moduli in limbs of 52 bits, which
// AVX-512 IFMA multiplies eight at a time. It is empty except on amd64.
//
// A vector holds one number, or two with their limbs interleaved, so that both
// halves of the CRT run together and fill the same registers as the whole
// modulus does. A modulus m of w words takes n = 5w/4 limbs, and R = 2^(52n).
//
// # Reduction
//
// A product drops one limb of its sum in each of n steps. All but the last add a
// multiple of km, where k = -1/m mod 2⁵². As km is -1 modulo 2⁵², the multiple
// that clears the lowest limb is that limb itself, and no multiplication is
// spent on finding it (Orup, "Simplifying quotient determination in high-radix
// modular multiplication", 1995). The kernels are given (km + 1)/2⁵², the scaled
// modulus, which is at most m. Those steps together add less than Rm, and so
// does the last, which is Montgomery's on m itself.
//
// # Bounds
//
// Every limb in memory is below 2⁵². Every product is below 3m, and its factors
// are two such numbers, or one and a base of w words. As R is at least 2^(64w+16),
// xy/R is below m, so (xy + qm)/R with q < 2R is again below 3m, and nothing is
// subtracted until the end. Doubling an operand cannot overflow n limbs.
//
// Within a product, a limb of the sum lives for at most n ≤ 80 steps. In each
// it gains four halves of products, or five in the product's last, all below
// 2⁵², and once a carry below 2⁹. So it stays below 322·2⁵² < 2⁶¹.
//
// Only the sizes and a public exponent affect branches and addresses.
//
//ct:strict
package radix52
