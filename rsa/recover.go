package rsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// factorAttempts bounds the random bases. Each splits a product of two primes
// with a chance of at least a half.
const factorAttempts = 64

var errNotTwoPrimes = errors.New("rsa: inconsistent private key: N, E and D are not those of a key with two primes; more than two primes are not supported")

// absent reports whether a prime is empty or zero.
func absent(prime []byte) bool {
	var set byte
	for _, b := range prime {
		set |= b
	}
	return ct.Equal(uint64(set), 0) == 1 //ct:declassify the verdict on whether a prime was given
}

// loadIncomplete is load for a key that lacks one prime or both.
func (k *material) loadIncomplete(pub *PublicKey, c *Components) error {
	ct.ClearSlots()
	n := pub.n.Nat()
	space := make(bignum.Nat, 2*len(n))
	defer clear(space)
	known, other := space[:len(n)], space[len(n):]
	// If a given prime is no factor, load finds that the product is not n.
	cofactor := func() []byte {
		bignum.DivMod(other, nil, n, known)
		return natBytes(other, pub.Size())
	}
	whole := Components{D: c.D, P: c.P, Q: c.Q}
	switch {
	case !absent(c.P):
		known.SetBytes(c.P)
		whole.Q = cofactor()
		defer clear(whole.Q)
		return k.load(pub, &whole)
	case !absent(c.Q):
		known.SetBytes(c.Q)
		whole.P = cofactor()
		defer clear(whole.P)
		return k.load(pub, &whole)
	}
	if err := findFactor(known, pub, c.D); err != nil {
		return err
	}
	// P is the greater, whichever was found.
	bignum.DivMod(other, nil, n, known)
	known.Select(known.Less(other), other, known)
	whole.P, whole.Q = natBytes(known, pub.Size()), cofactor()
	defer clear(whole.P)
	defer clear(whole.Q)
	err := k.load(pub, &whole)
	if err == errWrongD { // it served to split n, so a factor is composite
		return errNotTwoPrimes
	}
	return err
}

// findFactor sets p to a proper factor of n, given the private exponent.
func findFactor(p bignum.Nat, pub *PublicKey, exponent []byte) error {
	ct.ClearSlots()
	n, limbs, one := pub.n.Nat(), len(p), bignum.Nat{1}
	space := make(bignum.Nat, 4*limbs+1)
	defer clear(space)
	d, even, rest, m := space[:limbs], space[limbs:2*limbs], space[2*limbs:3*limbs], space[3*limbs:]
	if fits := d.SetBytes(exponent); fits&d.Less(n) == 0 { //ct:declassify the verdict on D's range
		return errDRange
	}
	// m = de - 1 is a multiple of lcm(p-1, q-1).
	m.Mul(d, bignum.Nat{uint(pub.e)})
	m.Sub(m, one)
	even.Sub(n, one)
	rest.Mod(m, even)
	d.GCD(even, rest)
	solveForFactor(p, n, m, d)
	if isProperFactor(p, n) {
		return nil
	}

	// No base would split a prime, or a power of one, so they must not use up
	// the attempts. For the first, n-1 divides m; for the second, the prime does.
	if rest.IsZero() == 1 { //ct:declassify the verdict on a prime modulus
		return errNotTwoPrimes
	}
	rest.Mod(m, n)
	p.GCD(rest, n)
	if isProperFactor(p, n) {
		return nil
	}
	return searchForFactor(p, pub, m)
}

func isProperFactor(p, n bignum.Nat) bool {
	ct.ClearSlots()
	rest := make(bignum.Nat, len(n))
	defer clear(rest)
	rest.Mod(n, p)
	return rest.IsZero()&bignum.Nat{1}.Less(p)&p.Less(n) == 1 //ct:declassify a candidate that is no factor is discarded
}

// solveForFactor is the deterministic method of SP 800-56B revision 2, appendix
// C.2, where g = gcd(n-1, m). As gcd(p-1, q-1) divides g, mg is k·φ(n) for some k.
// If k(p+q) < n, as for any key with random primes of similar size, then k is
// ⌊mg/n⌋ + 1. That gives φ(n), so p+q, and so p. Otherwise p is meaningless.
func solveForFactor(p, n, m, g bignum.Nat) {
	ct.ClearSlots()
	limbs, one := len(n), bignum.Nat{1}
	space := make(bignum.Nat, 4*limbs+1)
	defer clear(space)
	k, mean, wide := space[:limbs], space[limbs:2*limbs], space[2*limbs:]
	wide.Mul(m, g)
	bignum.DivMod(k, nil, wide, n)
	k.Add(k, one)
	bignum.DivMod(mean, nil, wide, k)
	mean.Sub(n, mean)
	mean.Add(mean, one)
	mean.Rsh(mean, 1) // (p+q)/2
	square := wide[:2*limbs]
	square.Mul(mean, mean)
	square.Sub(square, n)
	squareRoot(p, square) // (p-q)/2
	p.Add(p, mean)
}

// squareRoot sets z to ⌊√x⌋, a bit at a time. x is twice as long as z.
func squareRoot(z, x bignum.Nat) {
	ct.ClearSlots()
	limbs := len(z) + 1
	space := make(bignum.Nat, 3*limbs)
	defer clear(space)
	// For the bits read so far, rest is their excess over the square of the root.
	fourRoots, rest, trial := space[:limbs], space[limbs:2*limbs], space[2*limbs:]
	for i := len(x)*bignum.LimbBits - 2; i >= 0; i -= 2 {
		rest.Add(rest, rest)
		rest.Add(rest, rest)
		rest[0] |= x[i/bignum.LimbBits] >> (i % bignum.LimbBits) & 3
		trial.Set(fourRoots)
		trial[0] |= 1
		fits := trial.Sub(rest, trial).Not()
		rest.Select(fits, trial, rest)
		fourRoots.Add(fourRoots, fourRoots)
		fourRoots[0] |= uint(fits) << 2
	}
	fourRoots.Rsh(fourRoots, 2)
	z.Set(fourRoots)
}

// searchForFactor is the probabilistic method of appendix C.1: it looks for a
// square root of 1 other than ±1. Every base takes the same path. They are
// random and secret, so only the number that were discarded shows.
func searchForFactor(p bignum.Nat, pub *PublicKey, m bignum.Nat) error {
	ct.ClearSlots()
	n, limbs := pub.n, len(p)
	space, random := make(bignum.Nat, 3*limbs+1), make([]byte, pub.Size()+blinderSurplus)
	wide := make(bignum.Nat, bignum.Limbs(8*len(random)))
	defer clear(space)
	defer clear(random)
	defer clear(wide)
	z, square, odd := space[:limbs], space[limbs:2*limbs], space[2*limbs:]
	odd.Rsh(m, m.TrailingZeros())
	for range factorAttempts {
		if err := readRandom(nil, random); err != nil {
			return err
		}
		wide.SetBytes(random)
		n.Reduce(z, wide)
		n.Exp(z, z, odd)
		n.ToMont(z, z)
		var isRoot ct.Choice
		for range pub.bits {
			n.Square(square, z)
			isRoot = square.Equal(n.One())
			z.Select(isRoot, z, square)
		}
		// If d is right, only a base that shares a factor with n leads to no root.
		n.Sub(square, z, n.One())
		z.Select(isRoot, square, z)
		p.GCD(z, n.Nat())
		if isProperFactor(p, n.Nat()) {
			return nil
		}
		if isRoot == 0 { //ct:declassify the verdict on whether D inverts E
			return errWrongD
		}
	}
	return errNotTwoPrimes
}
