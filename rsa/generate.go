package rsa

import (
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

const (
	generateMinBits = 2048

	// generateExponent is a prime, so whatever it does not divide is coprime to it.
	generateExponent = 65537

	// generateAttempts bounds the pairs of primes tried. A random pair is
	// unfit with a probability below 2⁻⁹⁰.
	generateAttempts = 2
)

var errStuckRandom = errors.New("rsa: the random source yields no key; it is stuck or far from random")

// GenerateKey returns a new key whose modulus has exactly the given number of
// bits, from 2,048 to 16,384, and whose public exponent is 65537. Its primes are
// random probable primes, as in FIPS 186-5, appendices A.1.1 and A.1.3. That
// standard allows only even sizes: for an odd one, p is a bit longer than q,
// and each bound is the stricter of its two roundings.
//
// GenerateKey reads rand, or [crypto/rand.Reader] if that is nil, and returns
// its error. A source that is stuck gives an error too. Which key comes of
// given bytes may change between versions.
//
// The time taken varies widely, but only with the candidates that are
// discarded, and those are independent of the primes that are kept. It grows
// with nearly the fourth power of the size.
func GenerateKey(rand io.Reader, bits int) (*PrivateKey, error) {
	if bits < generateMinBits || bits > maxBits {
		return nil, fmt.Errorf("rsa: cannot generate a key of %d bits: the size must be from %d to %d", bits, generateMinBits, maxBits)
	}
	var c *Components
	var err error
	ct.Do[ct.Huge](func() { c, err = generate(rand, bits) })
	if err != nil {
		return nil, err
	}
	// Loading the key like any other checks it, and derives the CRT values.
	defer c.Wipe()
	return NewPrivateKey(c)
}

func generate(rand io.Reader, bits int) (*Components, error) {
	ct.ClearSlots()
	pSize, qSize := (bits+1)/2, bits/2
	p, q := make(bignum.Nat, bignum.Limbs(pSize)), make(bignum.Nat, bignum.Limbs(pSize))
	d := make(bignum.Nat, 2*len(p))
	defer clear(p)
	defer clear(q)
	defer clear(d)

	small := newSieve(sieveBound(pSize))
	for range generateAttempts {
		// Steps 4.7 and 5.8 set these limits. A sound source exceeds them with
		// a probability below 2⁻⁴⁰.
		if err := generatePrime(rand, p, pSize, small, 5*bits); err != nil {
			return nil, err
		}
		if err := generatePrime(rand, q[:bignum.Limbs(qSize)], qSize, small, 10*bits); err != nil {
			return nil, err
		}
		fit := primesAreApart(p, q, pSize) & generatePrivateExponent(d, p, q, pSize)
		if fit == 1 { //ct:declassify an unfit pair of candidates is discarded
			return generatedComponents(p, q, d, bits), nil
		}
	}
	return nil, errStuckRandom
}

// generatePrime sets w to a random prime between 2^size/√2 and 2^size, with
// w - 1 coprime to the exponent: step 4 of appendix A.1.3. It tests at most
// limit candidates. Each is drawn afresh, since stepping from one to the next
// would let the discarded ones speak of the last.
func generatePrime(rand io.Reader, w bignum.Nat, size int, small sieve, limit int) error {
	ct.ClearSlots()
	source, test := newPrimeCandidates(rand, size), newPrimeTest(size)
	defer source.wipe()
	defer test.wipe()
	even := make(bignum.Nat, len(w))
	defer clear(even)

	e := newOddDivisor(generateExponent)
	for range limit {
		if err := source.next(w); err != nil {
			return err
		}
		if small.rejects(w) {
			continue
		}
		even.Sub(w, bignum.Nat{1})
		if e.divides(e.fold(even)) == 1 { //ct:declassify a candidate that does not suit the exponent is discarded
			continue
		}
		if prime, err := test.probablyPrime(rand, w, primeRounds(size)); prime || err != nil {
			return err
		}
	}
	return errStuckRandom
}

// primesAreApart returns whether |p - q| > 2^(size-100): step 5.5.
func primesAreApart(p, q bignum.Nat, size int) ct.Choice {
	bound := powerOfTwo(size - 100)
	bound[0]++
	return differByLess(p, q, bound).Not()
}

// generatePrivateExponent sets d to the inverse of the public exponent modulo
// lcm(p - 1, q - 1), and returns whether d > 2^size: appendix A.1.1, item 3.
// The primes have one length, and d has twice that.
func generatePrivateExponent(d, p, q bignum.Nat, size int) ct.Choice {
	ct.ClearSlots()
	n := len(p)
	scratch := make(bignum.Nat, 6*n)
	defer clear(scratch)
	pEven, qEven, gcd, cofactor, lcm := scratch[:n], scratch[n:2*n], scratch[2*n:3*n], scratch[3*n:4*n], scratch[4*n:]

	pEven.Sub(p, bignum.Nat{1})
	qEven.Sub(q, bignum.Nat{1})
	gcd.GCD(pEven, qEven)
	bignum.DivMod(cofactor, nil, pEven, gcd)
	lcm.Mul(cofactor, qEven)
	invertible := d.InverseMod(bignum.Nat{generateExponent}, lcm)
	return invertible & powerOfTwo(size).Less(d)
}

func powerOfTwo(exponent int) bignum.Nat {
	x := make(bignum.Nat, bignum.Limbs(exponent+1))
	x[len(x)-1] = 1 << (exponent % bignum.LimbBits)
	return x
}

func generatedComponents(p, q, d bignum.Nat, bits int) *Components {
	ct.ClearSlots()
	encode := func(x bignum.Nat, size int) []byte { return natBytes(x, (size+7)/8) }
	n := make(bignum.Nat, len(p)+len(q))
	n.Mul(p, q)
	modulus := encode(n, bits) //ct:declassify the modulus is published
	return &Components{N: modulus, E: generateExponent, D: encode(d, bits), P: encode(p, (bits+1)/2), Q: encode(q, bits/2)}
}
