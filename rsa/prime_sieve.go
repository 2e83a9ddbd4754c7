package rsa

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// An oddDivisor is a public odd word, prepared so that a secret can be tested
// for divisibility by multiplying alone (Jebelean, "An algorithm for exact
// division", 1993). Below, B is 2 to the size of a word.
type oddDivisor struct {
	_       ct.NoDump
	value   uint
	inverse uint // modulo B
}

func newOddDivisor(value uint) oddDivisor {
	// An odd number is its own inverse modulo 8, and each of Newton's steps
	// doubles the number of correct bits.
	inverse := value
	for range 5 {
		inverse *= 2 - value*inverse
	}
	return oddDivisor{value: value, inverse: inverse}
}

// fold returns a word congruent to -x/B^len(x) modulo d. A factor of d
// therefore divides that word exactly if it divides x.
func (d oddDivisor) fold(x []uint) uint {
	var owed uint // at most d
	for _, limb := range x {
		// Subtract the multiple of d that clears this limb.
		low, borrow := bits.Sub(limb, owed, 0)
		high, _ := bits.Mul(low*d.inverse, d.value)
		owed = high + borrow
	}
	return owed
}

// divides returns whether d divides x: it does if the quotient modulo B is the
// true one, so that multiplying back does not overflow.
func (d oddDivisor) divides(x uint) ct.Choice {
	high, _ := bits.Mul(x*d.inverse, d.value)
	return ct.Equal(uint64(high), 0)
}

// A sieve is the odd primes below a bound, for trial division (FIPS 186-5,
// appendix B.7). They are grouped so that one pass over a candidate serves as
// many as fit in a word.
type sieve []sieveGroup

type sieveGroup struct {
	product oddDivisor
	primes  []oddDivisor
}

// sieveBound returns the bound that suits candidates of a size in bits. A
// prime r is worth trying while that costs less than 1/r of an exponentiation;
// the one is linear in the size and the other cubic.
func sieveBound(size int) uint {
	return uint(min(size*size/32, 1<<20))
}

func newSieve(bound uint) sieve {
	var primes []oddDivisor
	composite := make([]bool, bound/2) // of the odd numbers
	for r := uint(3); r < bound; r += 2 {
		if composite[r/2] {
			continue
		}
		primes = append(primes, newOddDivisor(r))
		for multiple := 3 * r; multiple < bound; multiple += 2 * r {
			composite[multiple/2] = true
		}
	}

	var s sieve
	for len(primes) > 0 {
		product, count := uint(1), 0
		for ; count < len(primes); count++ {
			high, low := bits.Mul(product, primes[count].value)
			if high != 0 {
				break
			}
			product = low
		}
		s = append(s, sieveGroup{newOddDivisor(product), primes[:count]})
		primes = primes[count:]
	}
	return s
}

// rejects reports whether one of the primes divides x. Every x that is not
// rejected takes the same path.
func (s sieve) rejects(x []uint) bool {
	for _, group := range s {
		folded := group.product.fold(x)
		var divisible ct.Choice
		for _, prime := range group.primes {
			divisible |= prime.divides(folded)
		}
		if divisible == 1 { //ct:declassify a candidate with a small factor is discarded
			return true
		}
	}
	return false
}
