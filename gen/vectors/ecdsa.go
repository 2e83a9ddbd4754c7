package main

//lint:file-ignore SA1019 crypto/elliptic's point arithmetic is the oracle.

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"log"
	"math/big"
	"slices"
)

func init() { register(ecdsaVectors) }

func ecdsaVectors() {
	write := func(name string, fill func(ecdsaCases)) {
		writeSet(name, func(s *set) {
			for _, c := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
				fill(ecdsaCases{s, c, c.Params().N, c.Params().P, (c.Params().BitSize + 7) / 8})
			}
		})
	}
	write("ecdsa-sign", ecdsaCases.signatures)
	write("ecdsa-verify", func(c ecdsaCases) {
		c.specialSums()
		c.largeX()
		c.outOfRange()
	})
}

// ecdsaCases adds one curve's records to a set.
type ecdsaCases struct {
	set   *set
	curve elliptic.Curve
	n, p  *big.Int
	size  int
}

type ecdsaPoint struct{ x, y *big.Int }

func (c ecdsaCases) mod(x *big.Int) *big.Int    { return new(big.Int).Mod(x, c.n) }
func (c ecdsaCases) small(x int64) *big.Int     { return c.mod(big.NewInt(x)) }
func (c ecdsaCases) neg(x *big.Int) *big.Int    { return c.mod(new(big.Int).Neg(x)) }
func (c ecdsaCases) sum(x, y *big.Int) *big.Int { return c.mod(new(big.Int).Add(x, y)) }
func (c ecdsaCases) mul(x, y *big.Int) *big.Int { return c.mod(new(big.Int).Mul(x, y)) }
func (c ecdsaCases) div(x, y *big.Int) *big.Int { return c.mul(x, new(big.Int).ModInverse(y, c.n)) }
func (c ecdsaCases) bytes(x *big.Int) []byte    { return x.FillBytes(make([]byte, c.size)) }

func (c ecdsaCases) random() *big.Int { return c.mod(new(big.Int).SetBytes(c.set.bytes(c.size + 16))) }

func (c ecdsaCases) base(k *big.Int) ecdsaPoint {
	x, y := c.curve.ScalarBaseMult(k.Bytes())
	return ecdsaPoint{x, y}
}

// digest returns a digest that is cut to e.
func (c ecdsaCases) digest(e *big.Int) []byte {
	return c.bytes(new(big.Int).Lsh(e, uint(8*c.size-c.n.BitLen())))
}

// add appends a record, once crypto/ecdsa has agreed with its verdict.
func (c ecdsaCases) add(src string, q ecdsaPoint, digest []byte, r, s *big.Int, valid bool, more ...field) {
	name := c.curve.Params().Name
	pub := must(ecdsa.ParseUncompressedPublicKey(c.curve, slices.Concat([]byte{4}, c.bytes(q.x), c.bytes(q.y))))
	if ecdsa.Verify(pub, digest, r, s) != valid {
		log.Fatalf("%s, %s: crypto/ecdsa disagrees", name, src)
	}
	fields := append([]field{
		plainField("curve", name), hexField("x", c.bytes(q.x)), hexField("y", c.bytes(q.y)),
		hexField("digest", digest), hexField("r", c.bytes(r)), hexField("s", c.bytes(s)),
	}, more...)
	if !valid {
		fields = append(fields, plainField("valid", false))
	}
	c.set.add(name+", "+src, fields...)
}

func (c ecdsaCases) sign(src string, d, k *big.Int, digest []byte) {
	e := new(big.Int).SetBytes(digest)
	e.Rsh(e, uint(max(0, 8*len(digest)-c.n.BitLen())))
	r := c.mod(c.base(k).x)
	s := c.div(c.sum(e, c.mul(r, d)), k)
	c.add(src, c.base(d), digest, r, s, true, hexField("d", c.bytes(d)), hexField("k", c.bytes(k)))
}

// digestFor returns the digest that d and k sign with the given s.
func (c ecdsaCases) digestFor(d, k, s *big.Int) []byte {
	return c.digest(c.sum(c.mul(s, k), c.neg(c.mul(c.base(k).x, d))))
}

func (c ecdsaCases) signatures() {
	d, k := c.random(), c.random()
	c.sign("a digest of 20 bytes", d, k, c.set.bytes(20))
	c.sign("a long digest", d, k, c.set.bytes(c.size+16))
	c.sign("a long digest that starts with zeros", d, k, append(make([]byte, 4), c.set.bytes(c.size+12)...))
	c.sign("a digest above the order", d, k, bytes.Repeat([]byte{0xff}, c.size))

	c.sign("d = 1, k = n - 1", c.small(1), c.small(-1), c.set.bytes(32))
	c.sign("d = n - 2, k = 2", c.small(-2), c.small(2), c.set.bytes(32))
	c.sign("d = 6, k = n - 34", c.small(6), c.small(-34), c.set.bytes(32))

	short := 8*(c.size-1) - 1 // bits that leave DER a byte short
	for c.base(k).x.BitLen() > short {
		k = c.random()
	}
	s := new(big.Int).Rsh(c.random(), uint(c.n.BitLen()-short))
	c.sign("r and s a byte short", d, k, c.digestFor(d, k, s))
}

// meet adds a verification that computes u1·G + u2·Q for Q = d·G.
func (c ecdsaCases) meet(src string, d, u1, u2 *big.Int) {
	k := c.sum(u1, c.mul(u2, d))
	r := c.mod(c.base(k).x)
	if k.Sign() == 0 { // The likeliest wrong answer is a doubling.
		r = c.mod(c.base(c.sum(u1, u1)).x)
	}
	s := c.div(r, u2)
	c.add(src, c.base(d), c.digest(c.mul(u1, s)), r, s, k.Sign() != 0)
}

// specialSums makes the two products equal or opposite, as wholes or, for an
// algorithm that interleaves them, in their leading digits.
func (c ecdsaCases) specialSums() {
	d, u := c.random(), c.random()
	one, high := c.small(1), new(big.Int).Lsh(big.NewInt(1), 200)
	c.meet("the last sum is a doubling", d, c.mul(u, d), u)
	c.meet("the last sum is infinity", d, c.neg(c.mul(u, d)), u)
	c.meet("G + G", one, one, one)
	c.meet("G - G", c.small(-1), one, one)
	c.meet("the first sum is a doubling", one, c.sum(high, c.small(5)), c.sum(high, one))
	c.meet("the first sum is infinity", c.small(-1), c.sum(high, c.small(5)), c.sum(high, one))
	c.meet("a digest of zeros", d, c.small(0), u)
}

// lift returns the point with the least x above the given one.
func (c ecdsaCases) lift(above *big.Int) ecdsaPoint {
	for x := new(big.Int).Set(above); ; {
		x.Add(x, big.NewInt(1))
		if _, y := elliptic.UnmarshalCompressed(c.curve, append([]byte{2}, c.bytes(x)...)); y != nil {
			return ecdsaPoint{x, y}
		}
	}
}

// reach adds a verification of r that arrives at the point R, by choosing the
// key Q = (s·R - e·G) / r.
func (c ecdsaCases) reach(src string, R ecdsaPoint, r *big.Int, valid bool) {
	e, s := c.random(), c.random()
	x, y := c.curve.ScalarMult(R.x, R.y, c.div(s, r).Bytes())
	g := c.base(c.neg(c.div(e, r)))
	x, y = c.curve.Add(x, y, g.x, g.y)
	c.add(src, ecdsaPoint{x, y}, c.digest(e), r, s, valid)
}

func (c ecdsaCases) largeX() {
	large, small := c.lift(c.n), c.lift(new(big.Int))
	c.reach("x above the order", large, c.mod(large.x), true)
	c.reach("x above the order, r unreduced", large, large.x, false)
	c.reach("r + n is x + p", small, c.sum(small.x, c.p), false)
}

func (c ecdsaCases) outOfRange() {
	d, k, one, zero := c.random(), c.random(), c.small(1), c.small(0)
	q, r, digest := c.base(d), c.mod(c.base(k).x), c.digestFor(d, k, one)
	c.add("s = n + 1 for 1", q, digest, r, new(big.Int).Add(c.n, one), false)
	c.add("r = s = 0", q, digest, zero, zero, false)
	c.add("s = n - 1 for 1", q, digest, r, c.neg(one), true)
}
