package rsa

import (
	"bytes"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

func TestWrongCRTValuesAreDerived(t *testing.T) {
	std := stdKey(t, 2049)
	want := must(testKey(t, 2049).Components())
	for i, spoil := range []func([]byte) []byte{
		func([]byte) []byte { return []byte{0} },
		func(v []byte) []byte { return bigPlus(bigOf(v), 2).Bytes() },
		func(v []byte) []byte { return new(big.Int).Add(bigOf(v), std.Primes[0]).Bytes() },
		func(v []byte) []byte { return slices.Concat([]byte{1}, make([]byte, 3000), v) },
		func(v []byte) []byte { return bytes.Repeat([]byte{0xff}, 2*len(v)) },
	} {
		c := componentsOf(std)
		c.Dp, c.Dq, c.Qinv = spoil(c.Dp), spoil(c.Dq), spoil(c.Qinv)
		if !reflect.DeepEqual(must(must(NewPrivateKey(c)).Components()), want) {
			t.Errorf("case %d loads differently", i)
		}
	}
	c := componentsOf(std)
	c.P, c.Q = c.Q, c.P
	checkRaw(t, must(NewPrivateKey(c)), c)
}

// primeAbove returns the least prime that is 1 + step·i, for an i from start on.
func primeAbove(step *big.Int, start int64) *big.Int {
	p := bigPlus(new(big.Int).Mul(step, big.NewInt(start)), 1)
	for !p.ProbablyPrime(0) {
		p.Add(p, step)
	}
	return p
}

// searchedKey returns a key whose primes only searchForFactor finds.
func searchedKey(t testing.TB) *Components {
	common := new(big.Int).Lsh(bigOf(stdKey(t, 1024).D.Bytes()[:62]), 8)
	return componentsFrom(primeAbove(common, 1<<22), primeAbove(common, 1<<21), 65537)
}

func TestPrimesAreRecovered(t *testing.T) {
	small, large := stdKey(t, 1024).Primes, stdKey(t, 2049).Primes
	keys := map[string]*Components{
		"ordinary":   componentsOf(stdKey(t, 2048)),
		"odd size":   componentsOf(stdKey(t, 2049)),
		"greatest e": componentsFrom(small[0], small[1], math.MaxInt32),
		"e = 3":      componentsFrom(primeForThree(small[0]), primeForThree(small[1]), 3),
		"unbalanced": componentsFrom(small[0], large[0], 65537),
		"p = 3":      componentsFrom(big.NewInt(3), large[0], 65537),
		"p = 65537":  componentsFrom(big.NewInt(65537), large[0], math.MaxInt32),
		"large gcd":  searchedKey(t),
	}
	for name, c := range keys {
		t.Run(name, func(t *testing.T) {
			p, q := bigOf(c.P), bigOf(c.Q)
			if p.Cmp(q) < 0 {
				p, q = q, p
			}
			phi := new(big.Int).Mul(bigPlus(p, -1), bigPlus(q, -1))
			lambda := new(big.Int).Div(phi, new(big.Int).GCD(nil, nil, bigPlus(p, -1), bigPlus(q, -1)))
			for _, order := range []*big.Int{phi, lambda} {
				d := new(big.Int).ModInverse(big.NewInt(int64(c.E)), order).Bytes()
				for i, given := range [][2][]byte{{}, {{0}, {0, 0}}, {p.Bytes(), nil}, {{0}, q.Bytes()}} {
					priv := must(NewPrivateKey(&Components{N: c.N, E: c.E, D: d, P: given[0], Q: given[1]}))
					got := must(priv.Components())
					if bigOf(got.P).Cmp(p) != 0 || bigOf(got.Q).Cmp(q) != 0 {
						t.Fatalf("form %d gives the primes %x and %x", i, got.P, got.Q)
					}
					if i == 0 && order == phi {
						checkRaw(t, priv, got)
					}
				}
			}
		})
	}
}

func TestRecoveryRefuses(t *testing.T) {
	c, large := componentsOf(stdKey(t, 1024)), stdKey(t, 2049).Primes[0]
	p, q := bigOf(c.P), bigOf(c.Q)
	product := func(factors ...*big.Int) *big.Int {
		x := big.NewInt(1)
		for _, f := range factors {
			x.Mul(x, f)
		}
		return x
	}
	key := func(n, order *big.Int) Components {
		return Components{N: n.Bytes(), E: c.E, D: new(big.Int).ModInverse(big.NewInt(int64(c.E)), order).Bytes()}
	}
	for name, bad := range map[string]struct {
		c    Components
		want error
	}{
		"three primes": {key(product(p, q, large), product(bigPlus(p, -1), bigPlus(q, -1), bigPlus(large, -1))), errNotTwoPrimes},
		"a prime":      {key(large, bigPlus(large, -1)), errNotTwoPrimes},
		"a square":     {key(product(large, large), product(large, bigPlus(large, -1))), errSharedFactor},
		"wrong d":      {Components{N: c.N, E: c.E, D: bigPlus(bigOf(c.D), 2).Bytes()}, errWrongD},
		"wrong e":      {Components{N: c.N, E: 3, D: c.D}, errWrongD},
		"d = 0":        {Components{N: c.N, E: c.E, D: []byte{0}}, errWrongD},
		"d = n":        {Components{N: c.N, E: c.E, D: c.N}, errDRange},
		"wrong q":      {Components{N: c.N, E: c.E, D: c.D, Q: bigPlus(q, 2).Bytes()}, errWrongFactors},
		"long p":       {Components{N: c.N, E: c.E, D: c.D, P: append([]byte{1}, make([]byte, 300)...)}, errWrongFactors},
		"p = 1":        {Components{N: c.N, E: c.E, D: c.D, P: []byte{1}}, errTrivialFactor},
	} {
		if priv, err := NewPrivateKey(&bad.c); priv != nil || err != bad.want {
			t.Errorf("%s: got %v, want %v", name, err, bad.want)
		}
	}
}

func TestSearchLeavesNoKeyInDumps(t *testing.T) {
	c := must(must(NewPrivateKey(searchedKey(t))).Components())
	search := func() { must(NewPrivateKey(&Components{N: c.N, E: c.E, D: c.D})).Wipe() }
	testutil.NoSecretInDumps(t, search, formsOf(c)...)
	testutil.ClearsItsStack(t, search, formsOf(c)...)
}

func TestSquareRoot(t *testing.T) {
	r := testutil.NewRand(t)
	for _, root := range [][]byte{{1}, {2}, r.Bytes(9), r.Bytes(32), bytes.Repeat([]byte{0xff}, 32)} {
		square := new(big.Int).Mul(bigOf(root), bigOf(root))
		for _, x := range []*big.Int{bigPlus(square, -1), square, new(big.Int).Add(square, new(big.Int).Lsh(bigOf(root), 1))} {
			wide, z := make(bignum.Nat, bignum.Limbs(512)), make(bignum.Nat, bignum.Limbs(256))
			wide.SetBytes(x.Bytes())
			if squareRoot(z, wide); bigOf(natBytes(z, 32)).Cmp(new(big.Int).Sqrt(x)) != 0 {
				t.Errorf("the root of %x is not %x", x, z)
			}
		}
	}
}
