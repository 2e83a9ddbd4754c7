package main

import (
	"math/big"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// n is the coefficients of a polynomial.
const n = 256

// A ring is the polynomials modulo X^n + 1 and q.
//
// Both rings' transforms treat a 32-bit word as one element: a coefficient of
// ML-DSA, or the pair that ML-KEM's never parts.
type ring struct {
	folder    string
	primitive *backend.Primitive
	kernels   []kernel // beside the shared ones

	q           int64
	zeta        int64 // a root of unity whose order is twice the words
	bits        int   // of a coefficient in memory
	maxTerms    int64 // in a sum of products
	maxWordBits int   // the most that a word is packed into

	candidates, candidateBits int // for a sampler
}

func (r *ring) words() int { return n * r.bits / 32 }

// power returns x^e modulo q, for an e of either sign.
func (r *ring) power(x int64, e int) int64 {
	return new(big.Int).Exp(big.NewInt(x), big.NewInt(int64(e)), big.NewInt(r.q)).Int64()
}

// reversed is BitRev₇ or BitRev₈.
func (r *ring) reversed(i int) int {
	return int(bits.Reverse(uint(i)) >> (bits.UintSize - bits.Len(uint(r.words()-1))))
}

// Zetas is appendix A of FIPS 203, and appendix B of FIPS 204.
func (r *ring) Zetas() (zetas []int64) {
	for i := range r.words() {
		zetas = append(zetas, r.power(r.zeta, r.reversed(i)))
	}
	return zetas
}

// Gammas has the γ of each modulus X² - γ that ML-KEM's transform ends with.
func (r *ring) Gammas() (gammas []int64) {
	for i := range r.words() {
		gammas = append(gammas, r.power(r.zeta, 2*r.reversed(i)+1))
	}
	return gammas
}

// Scaled returns ⌊2^32·w/q⌋.
func (r *ring) Scaled(w int64) int64 { return w << 32 / r.q }

// EndsLine says where a table's line of that many entries ends.
func (*ring) EndsLine(i, entries int) bool { return i%entries == entries-1 }
