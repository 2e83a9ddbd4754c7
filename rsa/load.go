package rsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/secret"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

var (
	errMissingValue  = errors.New("rsa: private key is incomplete: D is required")
	errWrongFactors  = errors.New("rsa: inconsistent private key: N is not the product of P and Q; more than two primes are not supported")
	errTrivialFactor = errors.New("rsa: inconsistent private key: a prime is 1")
	errSharedFactor  = errors.New("rsa: inconsistent private key: P and Q are equal or share a factor")
	errDRange        = errors.New("rsa: inconsistent private key: D is not below N")
	errWrongD        = errors.New("rsa: inconsistent private key: D is not an inverse of E")
	errClosePrimes   = errors.New("rsa: weak private key: P and Q are so close that N can be factored; make a new key")
	errSmallD        = errors.New("rsa: weak private key: D is no more than half as long as N, so it may be found from the public key; make a new key")
)

// NewPrivateKey validates c and returns the key. Only N, E and D are needed: it
// recovers a prime that is empty or zero, and derives Dp, Dq and Qinv if they are
// empty or wrong. It keeps nothing of c, which the caller may then wipe. N, E and
// PSS are as for [NewPSSPublicKey].
//
// Like crypto/rsa, it refuses two kinds of weak key. If N has n bits, |P - Q|
// must have more than n/2 - 100, and D more than n/2.
//
// P and Q are not tested for primality. If one is composite, operations that
// would give a wrong result give an error.
//
// The time taken, now and when the key is used, depends on N and E, on the
// lengths of the slices, and on whether both primes fit in half the length of
// N, as those of FIPS 186-5 always do. Loading also tells which primes were
// given, and whether Qinv was right. For a bad key it tells what the error does.
//
// Recovering both primes takes one path for all keys but those with a very
// small prime, or with a huge factor common to P-1 and Q-1. For these it tries
// bases from crypto/rand, and the time tells how many it discarded.
func NewPrivateKey(c *Components) (*PrivateKey, error) {
	if c == nil {
		return nil, errMissingValue
	}
	var public *PublicKey
	var err error
	private, k := secret.New[material]()
	ct.Do[ct.Huge](func() {
		switch public, err = NewPSSPublicKey(c.N, c.E, c.PSS); {
		case err != nil:
		case len(c.D) == 0:
			err = errMissingValue
		case absent(c.P) || absent(c.Q):
			err = k.loadIncomplete(public, c)
		default:
			err = k.load(public, c)
		}
	})
	if err != nil {
		private.Wipe()
		return nil, err
	}
	return &PrivateKey{public, private}, nil
}

// load checks the conditions of RFC 8017, section 3.2, the cheapest first.
func (k *material) load(pub *PublicKey, c *Components) error {
	ct.ClearSlots()
	if err := k.loadPrimes(pub, c); err != nil {
		return err
	}
	d := bignum.Nat(k.d[:pub.n.Limbs()])
	if fits := d.SetBytes(c.D); fits&d.Less(pub.n.Nat()) == 0 { //ct:declassify the verdict on D's range
		return errDRange
	}
	pInverts, qInverts := k.p.loadExponent(d, pub.e), k.q.loadExponent(d, pub.e)
	if pInverts&qInverts == 0 { //ct:declassify the verdict on whether D inverts E
		return errWrongD
	}
	if err := k.loadCoefficient(c.Qinv); err != nil {
		return err
	}
	// The bounds of FIPS 186-5, appendix A.1.1, rounded down. They stop Fermat's
	// factoring, and the attacks of Wiener and of Boneh and Durfee.
	if differByLess(k.p.Nat(), k.q.Nat(), powerOfTwo(pub.bits/2-100)) == 1 { //ct:declassify the verdict on close primes
		return errClosePrimes
	}
	if d.Less(powerOfTwo(pub.bits/2)) == 1 { //ct:declassify the verdict on a small D
		return errSmallD
	}
	padded := natBytes(d, pub.Size())
	k.dDigest = sha256.Sum256(padded)
	clear(padded)
	k.blinders = newBlinderStore()
	return nil
}

// differByLess returns whether |p - q| < bound. The primes have one length.
func differByLess(p, q, bound bignum.Nat) ct.Choice {
	space := make(bignum.Nat, 2*len(p))
	defer clear(space)
	distance, negated := space[:len(p)], space[len(p):]
	negated.Sub(q, p)
	distance.Select(distance.Sub(p, q), negated, distance)
	return distance.Less(bound)
}

// primeSize returns the length in bytes at which to hold both primes. That is
// half the modulus if they fit, so that leading zeros do not slow an ordinary
// key, and otherwise the length of the longer slice.
func primeSize(pub *PublicKey, p, q []byte) int {
	half := (pub.Size() + 1) / 2
	var excess byte
	for _, b := range [...][]byte{p, q} {
		for _, v := range b[:max(len(b)-half, 0)] {
			excess |= v
		}
	}
	//ct:declassify a length: whether the primes have the standard one
	if excess == 0 {
		return half
	}
	return min(max(len(p), len(q)), pub.Size())
}

func (k *material) loadPrimes(pub *PublicKey, c *Components) error {
	ct.ClearSlots()
	k.primeSize = primeSize(pub, c.P, c.Q)
	limbs := bignum.Limbs(8 * k.primeSize)
	space := make(bignum.Nat, 4*limbs)
	defer clear(space)
	p, q, product := space[:limbs], space[limbs:2*limbs], space[2*limbs:]
	fit := p.SetBytes(c.P) & q.SetBytes(c.Q)
	product.Mul(p, q)
	one := bignum.Nat{1}
	if fit&product.Equal(pub.n.Nat()) == 0 { //ct:declassify the verdict on whether P and Q make N
		return errWrongFactors
	}
	if p.Equal(one)|q.Equal(one) == 1 { //ct:declassify the verdict on a factor of 1
		return errTrivialFactor
	}
	if p.Equal(q) == 1 { //ct:declassify the verdict on equal primes
		return errSharedFactor
	}
	// Both are odd, since n is.
	k.p.Set(p)
	k.q.Set(q)
	return nil
}

// loadExponent derives the CRT exponent, and returns whether it inverts e
// modulo p-1.
func (p *prime) loadExponent(d bignum.Nat, e int) ct.Choice {
	ct.ClearSlots()
	limbs, one := p.Limbs(), bignum.Nat{1}
	space := make(bignum.Nat, 3*limbs+1)
	defer clear(space)
	order, x, product := space[:limbs], space[limbs:2*limbs], space[2*limbs:]

	exponent := p.exponent()
	order.Sub(p.Nat(), one)
	exponent.Mod(d, order)
	product.Mul(exponent, bignum.Nat{uint(e)})
	x.Mod(product, order)
	exponent.Sub(exponent, one) // an inverse is not zero
	return x.Equal(one)
}

// loadCoefficient sets the inverse of q modulo p. Checking a given one is much
// quicker than deriving it.
func (k *material) loadCoefficient(given []byte) error {
	ct.ClearSlots()
	p := &k.p
	space := make(bignum.Nat, 2*p.Limbs())
	defer clear(space)
	qInv, q, product := bignum.Nat(k.qInv[:p.Limbs()]), space[:p.Limbs()], space[p.Limbs():]
	p.Reduce(q, k.q.Nat())
	qInv.SetBytes(given)
	p.ToMont(qInv, qInv)
	p.Mul(product, q, qInv)
	if product.Equal(bignum.Nat{1}) == 1 { //ct:declassify the verdict on the given Qinv
		return nil
	}
	if p.Inverse(qInv, q) == 0 { //ct:declassify the verdict on a shared factor
		return errSharedFactor
	}
	p.ToMont(qInv, qInv)
	return nil
}
