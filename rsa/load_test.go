package rsa

import (
	"bytes"
	stdrsa "crypto/rsa"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"
)

func bigOf(b []byte) *big.Int { return new(big.Int).SetBytes(b) }

func bigPlus(x *big.Int, v int64) *big.Int { return new(big.Int).Add(x, big.NewInt(v)) }

// componentsFrom returns the key of p, q and e, or nil if e has no inverse.
func componentsFrom(p, q *big.Int, e int) *Components {
	order := new(big.Int).Mul(bigPlus(p, -1), bigPlus(q, -1))
	d := new(big.Int).ModInverse(big.NewInt(int64(e)), order)
	if d == nil {
		return nil
	}
	return &Components{N: new(big.Int).Mul(p, q).Bytes(), E: e, D: d.Bytes(), P: p.Bytes(), Q: q.Bytes()}
}

func privateValues(c *Components) []*[]byte {
	return []*[]byte{&c.D, &c.P, &c.Q, &c.Dp, &c.Dq, &c.Qinv}
}

func TestComponentsRoundTrip(t *testing.T) {
	eachSize(t, func(t *testing.T, priv *PrivateKey, std *stdrsa.PrivateKey) {
		got, want := must(priv.Components()), componentsOf(std)
		if !bytes.Equal(got.N, want.N) || got.E != want.E || priv.Size() != std.Size() || priv.PublicKey().BitLen() != std.N.BitLen() {
			t.Error("the public key differs")
		}
		for i, v := range privateValues(got) {
			size := (priv.Size() + 1) / 2
			if v == &got.D {
				size = priv.Size()
			}
			if !bytes.Equal(*v, bigOf(*privateValues(want)[i]).FillBytes(make([]byte, size))) {
				t.Errorf("value %d is %x", i, *v)
			}
		}

		// Neither absent CRT values nor leading zeros change anything.
		for absent := range 8 {
			c := componentsOf(std)
			c.N = slices.Concat(make([]byte, absent), c.N)
			for i, v := range privateValues(c) {
				*v = slices.Concat(make([]byte, absent*absent*absent*(i+1)), *v)
				if absent<<3>>i&1 == 1 {
					*v = nil
				}
			}
			loaded := must(NewPrivateKey(c))
			c.Wipe()
			clear(c.N)
			if !reflect.DeepEqual(must(loaded.Components()), got) {
				t.Errorf("form %d loads differently", absent)
			}
		}
	})
}

// primeForThree returns a prime near x that is 2 modulo 3.
func primeForThree(x *big.Int) *big.Int {
	x = bigPlus(x, 5-new(big.Int).Mod(x, big.NewInt(6)).Int64())
	for !x.ProbablyPrime(0) {
		x = bigPlus(x, 6)
	}
	return x
}

func TestUnusualKeys(t *testing.T) {
	small, large := stdKey(t, 1024).Primes, stdKey(t, 2049).Primes
	keys := []*Components{componentsFrom(small[0], small[1], math.MaxInt32)}
	for _, p := range []*big.Int{big.NewInt(3), big.NewInt(65537), small[0], stdKey(t, 2047).Primes[0]} {
		keys = append(keys, componentsFrom(p, large[0], 65537))
	}
	// These Mersenne primes have limbs of all ones; the others suit e = 3.
	mersenne := func(bits uint) *big.Int { return bigPlus(new(big.Int).Lsh(big.NewInt(1), bits), -1) }
	keys = append(keys, componentsFrom(mersenne(521), mersenne(607), 65537),
		componentsFrom(primeForThree(mersenne(512)), primeForThree(mersenne(513)), 3))
	for _, c := range keys {
		for range 2 {
			c.P, c.Q = c.Q, c.P
			t.Run(fmt.Sprintf("p=%d,q=%d,e=%d", bigOf(c.P).BitLen(), bigOf(c.Q).BitLen(), c.E), func(t *testing.T) {
				priv := must(NewPrivateKey(c))
				checkRaw(t, priv, c)
				if !priv.Equal(must(NewPrivateKey(must(priv.Components())))) {
					t.Error("the key's components load as another key")
				}
			})
		}
	}
}

func TestPublicKeyLimits(t *testing.T) {
	odd := func(bits uint) []byte { return bigPlus(new(big.Int).Lsh(big.NewInt(1), bits-1), 1).Bytes() }
	for _, n := range [][]byte{nil, make([]byte, 256), odd(1023), odd(16385), append([]byte{0}, odd(1016)...)} {
		wantError(t, errorOf(NewPublicKey(n, 3)), "modulus size")
	}
	wantError(t, errorOf(NewPublicKey(append(odd(1024), 2), 3)), "modulus is even")
	above := math.MaxInt32
	above += 2 // negative where an int has 32 bits
	for _, e := range []int{math.MinInt, -3, 0, 1, 2, above} {
		wantError(t, errorOf(NewPublicKey(odd(1024), e)), "exponent is out of range")
	}
	wantError(t, errorOf(NewPublicKey(odd(1024), 65536)), "exponent is even")
	for bits, e := range map[uint]int{1024: 3, 16384: math.MaxInt32} {
		if pub := must(NewPublicKey(odd(bits), e)); !bytes.Equal(pub.N(), odd(bits)) || pub.E() != e {
			t.Errorf("the %d-bit key changed", bits)
		}
	}
}

func TestBadPrivateKeys(t *testing.T) {
	std := stdKey(t, 2049)
	p, q := std.Primes[0], std.Primes[1]
	add := func(v *[]byte, x *big.Int) { *v = new(big.Int).Add(bigOf(*v), x).Bytes() }
	two, huge := big.NewInt(2), new(big.Int).Lsh(big.NewInt(1), 20000)
	for i, bad := range []struct {
		want  error
		spoil func(c *Components)
	}{
		{errWrongFactors, func(c *Components) { c.N = new(big.Int).Mul(std.N, big.NewInt(65539)).Bytes() }}, // a third prime
		{errEvenModulus, func(c *Components) { add(&c.N, big.NewInt(1)) }},
		{errEvenExponent, func(c *Components) { c.E++ }},
		{errMissingValue, func(c *Components) { c.D = nil }},
		{errWrongFactors, func(c *Components) { add(&c.N, two) }},
		{errWrongFactors, func(c *Components) { add(&c.P, two) }},
		{errWrongFactors, func(c *Components) { add(&c.P, huge) }},
		{errWrongFactors, func(c *Components) { add(&c.Q, huge) }},
		{errWrongFactors, func(c *Components) { add(&c.P, two); c.Q = []byte{0} }},
		{errTrivialFactor, func(c *Components) { c.P, c.Q = c.N, []byte{1} }},
		{errTrivialFactor, func(c *Components) { c.P, c.Q = []byte{1}, c.N }},
		{errSharedFactor, func(c *Components) { *c = *componentsFrom(p, p, c.E) }},
		{errSharedFactor, func(c *Components) { *c = *componentsFrom(p, new(big.Int).Mul(p, p), c.E) }},
		{errDRange, func(c *Components) { c.D = c.N }},
		{errDRange, func(c *Components) { add(&c.D, huge) }},
		{errWrongD, func(c *Components) { c.D = []byte{0} }},
		{errWrongD, func(c *Components) { c.E += 2 }},
		{errWrongD, func(c *Components) { add(&c.D, bigPlus(p, -1)) }},
		{errWrongD, func(c *Components) { add(&c.D, bigPlus(q, -1)) }},
	} {
		c := componentsOf(std)
		bad.spoil(c)
		if priv, err := NewPrivateKey(c); priv != nil || err != bad.want {
			t.Errorf("case %d: got %v, want %v", i, err, bad.want)
		}
	}
	wantError(t, errorOf(NewPrivateKey(nil)), "incomplete")
}

// FuzzNewPrivateKey holds the verdict to RFC 8017's conditions, and the bounds on
// weak keys, in math/big.
func FuzzNewPrivateKey(f *testing.F) {
	c := componentsOf(stdKey(f, 1024))
	f.Add(c.E, c.D, c.P, c.Q, c.Dp, c.Qinv)
	f.Add(c.E, c.D, c.Q, c.P, []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, e int, dBytes, pBytes, qBytes, dp, qInv []byte) {
		d, p, q, one := bigOf(dBytes), bigOf(pBytes), bigOf(qBytes), big.NewInt(1)
		n, ed := new(big.Int).Mul(p, q), new(big.Int).Mul(d, big.NewInt(int64(e)))
		leaves := func(x, prime, rest *big.Int) bool { return new(big.Int).Mod(x, bigPlus(prime, -1)).Cmp(rest) == 0 }
		want := errorOf(NewPublicKey(n.Bytes(), e)) == nil && p.Cmp(one) > 0 && q.Cmp(one) > 0 &&
			d.Cmp(n) < 0 && leaves(ed, p, one) && leaves(ed, q, one)
		if want {
			inverse := new(big.Int).ModInverse(q, p)
			want = inverse != nil &&
				new(big.Int).Sub(p, q).BitLen() > n.BitLen()/2-100 && d.BitLen() > n.BitLen()/2
		}
		_, err := NewPrivateKey(&Components{N: n.Bytes(), E: e, D: dBytes, P: pBytes, Q: qBytes, Dp: dp, Qinv: qInv})
		if (err == nil) != want {
			t.Errorf("got %v for a key whose validity is %v", err, want)
		}
	})
}
