package curve25519

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// order is L, from RFC 8032, section 5.1.
var order, _ = new(big.Int).SetString("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", 16)

func fromBytes(b [32]byte) *big.Int {
	slices.Reverse(b[:])
	return new(big.Int).SetBytes(b[:])
}

func toBytes(x *big.Int) *[32]byte {
	b := x.FillBytes(make([]byte, 32))
	slices.Reverse(b)
	return (*[32]byte)(b)
}

func randomBits(r *testutil.Rand, n int) *big.Int {
	x := new(big.Int).SetBytes(r.Bytes(32))
	return x.Rsh(x, uint(256-n))
}

// awkwardScalar returns a scalar that is short, or near a fraction of 8L, where
// Euclid's algorithm meets a large quotient.
func awkwardScalar(r *testutil.Rand) *[32]byte {
	k := randomBits(r, r.IntN(256))
	if r.IntN(4) > 0 {
		n := 1 + r.IntN(130)
		fraction := new(big.Int).Mul(order, randomBits(r, n+3))
		denominator := randomBits(r, n)
		k.Add(k, fraction.Div(fraction, denominator.SetBit(denominator, n, 1)))
	}
	return toBytes(k.SetBit(k, 255, 0).SetBit(k, 256, 0))
}

func TestShorten(t *testing.T) {
	r := testutil.NewRand(t)
	modulus := new(big.Int).Lsh(order, 3)
	check := func(k *[32]byte) (length int) {
		ub, vb, negative := varTimeShorten(k)
		u, v := fromBytes(ub), fromBytes(vb)
		if negative {
			u.Neg(u)
		}
		rest := new(big.Int).Mul(v, fromBytes(*k))
		if rest.Sub(rest, u).Mod(rest, modulus).Sign() != 0 || v.Bit(0) == 0 || v.BitLen() > 128 {
			t.Fatalf("k = %x gives u = %x, v = %x", fromBytes(*k), u, v)
		}
		return u.BitLen()
	}
	for i := range uint(256) { // the ends of the range, and each boundary of words
		power := new(big.Int).Lsh(big.NewInt(1), i)
		check(toBytes(new(big.Int).Sub(power, big.NewInt(1))))
		check(toBytes(power.SetBit(power, 255, 0)))
		check(toBytes(new(big.Int).Rsh(order, i)))
	}
	rounds, total := 20000, 0
	if testing.Short() {
		rounds = 500
	}
	for range rounds {
		check(awkwardScalar(r))
		total += check(toBytes(randomBits(r, 252)))
	}
	if total > 128*rounds {
		t.Errorf("u has %.1f bits on average", float64(total)/float64(rounds))
	}
}

// torsion returns the eight points of small order.
func torsion(r *testutil.Rand) (points [8]Point) {
	for {
		var p Point
		if p.Decode((*[32]byte)(r.Bytes(32))) == 0 {
			continue
		}
		p.ScalarMult(toBytes(order), &p)
		points[0].SetIdentity()
		for i := range 7 {
			points[i+1].Add(&points[i], &p)
		}
		if points[4].Equal(&points[0]) == 0 {
			return points
		}
	}
}

// Of the eight points that a cofactored check would take, only one is the sum.
func TestVerify(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		small := torsion(r)
		rounds := 160
		if testing.Short() {
			rounds = 8
		}
		for round := range rounds {
			a, b := toBytes(randomBits(r, 255)), awkwardScalar(r)
			if r.IntN(2) == 0 {
				a = awkwardScalar(r)
			}
			var sum, p Point
			q := small[round%8]
			if r.IntN(4) > 0 {
				q.Add(&q, p.ScalarBaseMult(toBytes(randomBits(r, 255))))
			}
			sum.Add(sum.ScalarMult(a, &q), p.ScalarBaseMult(b))
			table := VarTimeNewTable(p.Negate(&q))
			for i := range small {
				var encoding [32]byte
				p.Add(&sum, &small[i]).Encode(&encoding)
				if got := VarTimeVerify(b, &encoding, a, p.Negate(&q)); got != (i == 0) {
					t.Fatalf("a = %x, b = %x, off by point %d of small order: got %v", *a, *b, i, got)
				}
				if got := table.VarTimeVerify(*b, encoding, *a); got != (i == 0) {
					t.Fatalf("a = %x, b = %x, off by point %d of small order: with a table, got %v", *a, *b, i, got)
				}
			}
		}
	}, backend.Curve25519)
}

func TestVerifyIsCanonical(t *testing.T) {
	testutil.EachKernel(t, testVerifyIsCanonical, backend.Curve25519)
}

func testVerifyIsCanonical(t *testing.T) {
	one, zero := [32]byte{1}, [32]byte{}
	for y := range int64(19) {
		for _, y := range []*big.Int{big.NewInt(y), new(big.Int).Add(prime, big.NewInt(y)), new(big.Int).Sub(prime, big.NewInt(y))} {
			for sign := range uint(2) {
				given := toBytes(y.SetBit(y, 255, sign))
				var q Point
				var canonical [32]byte
				onCurve := q.Decode(given) == 1
				q.Encode(&canonical)
				if got := VarTimeVerify(&zero, given, &one, q.Negate(&q)); got != (onCurve && canonical == *given) {
					t.Errorf("%x: got %v", *given, got)
				}
			}
		}
	}
}
