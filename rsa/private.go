package rsa

import (
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

var errFault = errors.New("rsa: the result failed its check with the public key: a fault, or a prime that is composite")

// signEncoded turns an encoded message into its signature, in place.
func (priv *PrivateKey) signEncoded(em []byte) ([]byte, error) {
	if err := priv.decrypt(em, em); err != nil {
		return nil, err
	}
	return em, nil //ct:declassify the signature is published
}

// decrypt sets out to in^d mod n: RSADP and RSASP1 of RFC 8017, sections 5.1.2
// and 5.2.1. The input may be out. An error leaves out alone.
func (priv *PrivateKey) decrypt(out, in []byte) error {
	ct.ClearSlots()
	k, err := priv.acquire()
	if err != nil {
		return err
	}
	defer priv.private.Release()
	pub, n := priv.public, priv.public.n
	var input natSpace
	c, err := pub.readInput(&input, out, in)
	if err != nil {
		return err
	}
	var space [2]natSpace
	m, x := bignum.Nat(space[0][:len(c)]), bignum.Nat(space[1][:len(c)])
	defer clear(m)
	defer clear(x)

	b := k.blinders.take()
	if err := b.advance(pub, k); err != nil {
		return err
	}
	b.blind(n, x, m, c)
	k.expCRT(x)
	n.ToMont(x, x)
	n.Mul(m, m, x)

	// A result that is wrong modulo one prime would reveal the other (Boneh,
	// DeMillo and Lipton, 1997). The check comes last, and uses neither prime.
	n.ExpVarTimeExponent(x, m, uint(pub.e))
	if x.Equal(c) == 0 { //ct:declassify the verdict of the fault check
		b.wipe() // the fault may be in it
		return errFault
	}
	k.blinders.put(b)
	m.FillBytes(out)
	return nil
}

// expCRT sets x, which is below n, to x^(d-1) mod n by the CRT.
func (k *material) expCRT(x bignum.Nat) {
	ct.ClearSlots()
	p, q, limbs := &k.p.Modulus, &k.q.Modulus, k.p.Limbs()
	var space [4 * bignum.MaxLimbs]uint
	all := bignum.Nat(space[:4*limbs])
	xp, xq, sum := all[:limbs], all[limbs:2*limbs], all[2*limbs:]
	p.Reduce(xp, x)
	q.Reduce(xq, x)
	bignum.Exp2(xp, xp, k.p.exponent(), p, xq, xq, k.q.exponent(), q)

	// Garner's formula: xq + q·((xp - xq)/q mod p). As q may exceed p, the
	// subtraction waits until the multiplications have reduced both terms.
	qInv, term := k.qInv[:limbs], sum[:limbs]
	p.Mul(xp, xp, qInv)
	p.Mul(term, xq, qInv)
	p.Sub(xp, xp, term)
	sum.Mul(xp, q.Nat())
	sum.Add(sum, xq)
	x.Set(sum)
	clear(all)
}

const (
	// blinderUses is how many operations descend from one random number.
	blinderUses = 32

	// blinderAttempts bounds the candidates for that number. Even if a prime
	// is 3, a sound source has them all refused with a chance below 2⁻²⁰⁰.
	blinderAttempts = 128

	// blinderSurplus is how many bytes beyond the modulus a candidate has, which
	// leaves its remainder within 2⁻¹²⁸ of uniform.
	blinderSurplus = 16
)

var errStuckBlinding = errors.New("rsa: crypto/rand is broken: it gives no usable blinding factor")

// A blinder hides the base of the private exponentiation behind a random r. It
// needs no inverse of r (Ebeid and Lambert, "A new CRT-RSA algorithm resistant
// to powerful fault attacks", 2010), since modulo n
//
//	c^d = (c·r^e)^(d-1) · c·r^(e-1).
//
// Blinding is modulo n, so it covers the reductions by p and q and the
// recombination too. A blinder belongs to one operation at a time.
type blinder struct {
	r, power bignum.Nat // r and r^(e-1), in Montgomery form
	random   []byte     // a buffer for crypto/rand, zero when idle
	left     int        //ct:public
}

// advance gives b a pair that has not been used: the square of the last one,
// or after blinderUses a new one.
func (b *blinder) advance(pub *PublicKey, k *material) error {
	ct.ClearSlots()
	if b.left > 0 {
		pub.n.Square(b.r, b.r)
		pub.n.Square(b.power, b.power)
	} else if err := b.renew(pub, k); err != nil {
		b.wipe()
		return err
	}
	b.left--
	return nil
}

func (b *blinder) renew(pub *PublicKey, k *material) error {
	ct.ClearSlots()
	n := pub.n
	if b.r == nil {
		b.r, b.power = make(bignum.Nat, n.Limbs()), make(bignum.Nat, n.Limbs())
		b.random = make([]byte, pub.Size()+blinderSurplus)
	}
	if err := b.draw(n, k); err != nil {
		return err
	}
	n.ExpVarTimeExponent(b.power, b.r, uint(pub.e-1))
	n.ToMont(b.power, b.power)
	n.ToMont(b.r, b.r)
	b.left = blinderUses
	return nil
}

// draw sets r to a random number below n that neither prime divides.
func (b *blinder) draw(n *bignum.Modulus, k *material) error {
	ct.ClearSlots()
	var space [bignum.MaxLimbs + blinderSurplus]uint
	defer clear(space[:])
	defer clear(b.random)
	wide, residue := bignum.Nat(space[:bignum.Limbs(8*len(b.random))]), bignum.Nat(space[:k.p.Limbs()])
	for range blinderAttempts {
		if err := readRandom(k.blinding, b.random); err != nil {
			return err
		}
		wide.SetBytes(b.random)
		n.Reduce(b.r, wide)
		k.p.Reduce(residue, b.r)
		divisible := residue.IsZero()
		k.q.Reduce(residue, b.r)
		//ct:declassify the rejection of a discarded candidate
		if divisible|residue.IsZero() == 0 {
			return nil
		}
	}
	return errStuckBlinding
}

// blind sets base to c·r^e and factor to c·r^(e-1).
func (b *blinder) blind(n *bignum.Modulus, base, factor, c bignum.Nat) {
	ct.ClearSlots()
	n.Mul(factor, c, b.power)
	n.Mul(base, factor, b.r)
}

func (b *blinder) wipe() {
	clear(b.r)
	clear(b.power)
	b.left = 0
}

// A blinderStore keeps a key's idle blinders, and makes nobody wait. Unlike a
// sync.Pool it drops none unwiped, and all that it holds can be reached.
type blinderStore []atomic.Pointer[blinder]

// newBlinderStore has room for each processor's blinder, and as many again for
// goroutines that are preempted.
func newBlinderStore() blinderStore { return make(blinderStore, 2*runtime.NumCPU()) }

// take returns a blinder that nobody else has: an idle one, or a new one.
func (s blinderStore) take() *blinder {
	for i := range s {
		if b := s[i].Load(); b != nil && s[i].CompareAndSwap(b, nil) {
			return b
		}
	}
	return new(blinder)
}

// put keeps b for later, or wipes it if there is no room.
func (s blinderStore) put(b *blinder) {
	for i := range s {
		if s[i].Load() == nil && s[i].CompareAndSwap(nil, b) {
			return
		}
	}
	b.wipe()
}

func (s blinderStore) wipe() {
	for i := range s {
		if b := s[i].Swap(nil); b != nil {
			b.wipe()
		}
	}
}
