package rsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

var errFault = errors.New("rsa: the result failed its check with the public key: a fault, or a prime that is composite")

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
	k.raise(x)
	n.ToMont(x, x)
	n.Mul(m, m, x)

	// A result that is wrong modulo one prime would reveal the other (Boneh,
	// DeMillo and Lipton, 1997). The check comes last, and uses neither prime.
	n.ExpVarTimeExponent(x, m, uint(pub.e))
	if !holds(x.Equal(c)) {
		b.wipe() // the fault may be in it
		return errFault
	}
	k.blinders.put(b)
	m.FillBytes(out)
	return nil
}

// raise sets x, which is below n, to x^(d-1) mod n by the CRT.
func (k *material) raise(x bignum.Nat) {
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
