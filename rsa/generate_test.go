package rsa

import (
	"bytes"
	"crypto"
	"crypto/rand"
	stdrsa "crypto/rsa"
	"errors"
	"io"
	"math/big"
	"slices"
	"strconv"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// checkGenerated checks the conditions of FIPS 186-5, appendix A.1.1, and that
// the standard library can use the key.
func checkGenerated(t *testing.T, priv *PrivateKey, bits int) {
	t.Helper()
	c := must(priv.Components())
	number := func(b []byte) *big.Int { return new(big.Int).SetBytes(b) }
	n, e, d, p, q := number(c.N), big.NewInt(int64(c.E)), number(c.D), number(c.P), number(c.Q)
	half, one := (bits+1)/2, big.NewInt(1)
	pEven, qEven := new(big.Int).Sub(p, one), new(big.Int).Sub(q, one)
	lcm := new(big.Int).Mul(pEven, qEven)
	lcm.Div(lcm, new(big.Int).GCD(nil, nil, pEven, qEven))
	inverse := new(big.Int).ModInverse(e, lcm)
	for condition, holds := range map[string]bool{
		"n has the size":     n.BitLen() == bits,
		"n = pq":             new(big.Int).Mul(p, q).Cmp(n) == 0,
		"e = 65537":          c.E == 65537,
		"p is prime":         p.ProbablyPrime(0),
		"q is prime":         q.ProbablyPrime(0),
		"p is in range":      new(big.Int).Mul(p, p).BitLen() == 2*half,
		"q is in range":      new(big.Int).Mul(q, q).BitLen() == 2*(bits/2),
		"p and q are apart":  new(big.Int).Sub(p, q).CmpAbs(shifted(1, half-100, 0)) > 0,
		"d = 1/e modulo lcm": inverse != nil && inverse.Cmp(d) == 0,
		"d is large":         d.Cmp(shifted(1, half, 0)) > 0,
	} {
		if !holds {
			t.Errorf("not true: %s", condition)
		}
	}

	std := &stdrsa.PrivateKey{PublicKey: stdrsa.PublicKey{N: n, E: c.E}, D: d, Primes: []*big.Int{p, q}}
	std.Precompute()
	if err := std.Validate(); err != nil {
		t.Fatal(err)
	}
	signature := must(stdrsa.SignPKCS1v15(nil, std, crypto.Hash(0), []byte("message")))
	if err := stdrsa.VerifyPKCS1v15(&std.PublicKey, crypto.Hash(0), []byte("message"), signature); err != nil {
		t.Error(err)
	}
}

func TestGenerateKey(t *testing.T) {
	if testing.Short() {
		t.Skip("searching for primes is slow")
	}
	for _, bits := range []int{2048, 2049, 2050, 2063, 3072} {
		t.Run(strconv.Itoa(bits), func(t *testing.T) {
			checkGenerated(t, must(GenerateKey(testutil.NewRand(t), bits)), bits)
		})
	}
	t.Run("nil", func(t *testing.T) { checkGenerated(t, must(GenerateKey(nil, 2048)), 2048) })
}

func TestGenerateKeyRefusesSizes(t *testing.T) {
	for _, bits := range []int{-2048, 0, 1024, 2047, 16385, 1 << 30} {
		wantError(t, errorOf(GenerateKey(nil, bits)), "from 2048 to 16384")
	}
}

// scriptedPrimes returns two fit primes of 1,024 bits, and three unfit ones.
func scriptedPrimes(t *testing.T) (p, q, nearP, belowFloor, unsuited *big.Int) {
	p, q = shifted(0xc000, 1008, 1037), shifted(0xe000, 1008, 309)
	nearP, belowFloor, unsuited = shifted(0xc000, 1008, 1697), shifted(0xb504, 1008, 2193), shifted(0xd000, 1008, 129685435)
	if new(big.Int).Mod(unsuited, big.NewInt(65537)).Int64() != 1 {
		t.Fatal("the unsuited prime suits the exponent")
	}
	for _, w := range []*big.Int{p, q, nearP, belowFloor, unsuited} {
		if !testing.Short() && !w.ProbablyPrime(0) {
			t.Fatalf("%#x is composite", w)
		}
	}
	return
}

// acceptedDraws returns what a source yields for the primes to be drawn and to
// pass five rounds each.
func acceptedDraws(primes ...*big.Int) (stream []byte) {
	for _, w := range primes {
		stream = slices.Concat(stream, w.Bytes(), bytes.Repeat(baseDraws(1024, big.NewInt(2)), 5))
	}
	return stream
}

func TestGenerateKeyDiscardsUnfitPrimes(t *testing.T) {
	p, q, nearP, belowFloor, unsuited := scriptedPrimes(t)
	var source bytes.Buffer
	if !testing.Short() {
		source.Write(acceptedDraws(p, nearP))
	}
	source.Write(slices.Concat(belowFloor.Bytes(), unsuited.Bytes(), acceptedDraws(q, p)))
	priv := must(GenerateKey(&source, 2048))
	if !bytes.Equal(priv.PublicKey().N(), new(big.Int).Mul(p, q).Bytes()) || source.Len() != 0 {
		t.Errorf("other primes were kept, or %d bytes were left", source.Len())
	}
	if !testing.Short() {
		checkGenerated(t, priv, 2048)
	}
}

func TestGenerateKeyReturnsTheSourcesError(t *testing.T) {
	p, q, _, _, _ := scriptedPrimes(t)
	stream, broken := acceptedDraws(p, q), errors.New("broken")
	cuts := []int{0, 127, 128, len(stream) / 2, len(stream) - 1}
	if testing.Short() {
		cuts = cuts[:3]
	}
	for _, cut := range cuts {
		priv, err := GenerateKey(io.MultiReader(bytes.NewReader(stream[:cut]), iotest.ErrReader(broken)), 2048)
		if priv != nil || !errors.Is(err, broken) {
			t.Errorf("after %d bytes: got %v, %v", cut, priv, err)
		}
	}
}

// A sourceFunc fills the whole of every read.
type sourceFunc func(b []byte)

func (f sourceFunc) Read(b []byte) (int, error) { f(b); return len(b), nil }

func TestGenerateKeyWithAStuckSource(t *testing.T) {
	stuck := func(bits, limit int, period []byte) {
		t.Helper()
		source := bytes.NewReader(bytes.Repeat(period, limit/len(period)))
		wantError(t, errorOf(GenerateKey(source, bits)), "stuck")
	}
	for _, b := range []byte{0, 0x55, 0xc1, 0xff} {
		stuck(2048, 1<<15, []byte{b})
	}
	if testing.Short() {
		return
	}
	stuck(16384, 1<<18, []byte{0})
	stuck(16384, 1<<18, []byte{0xff})
	p, _, _, _, _ := scriptedPrimes(t)
	stuck(2048, 1<<15, p.Bytes())
	stuck(2048, 1<<17, acceptedDraws(p))
	stuck(2048, 1<<17, testutil.NewRand(t).Bytes(7*128))

	// This source never repeats, but yields only multiples of 3.
	w, reads := shifted(3, 1022, 3), 0
	wantError(t, errorOf(GenerateKey(sourceFunc(func(b []byte) {
		w.Add(w, big.NewInt(6)).FillBytes(b)
		reads++
	}), 2048)), "stuck")
	if reads != 5*2048 {
		t.Errorf("gave up after %d candidates", reads)
	}
}

func TestPrimeFloor(t *testing.T) {
	floor := new(big.Int).SetBytes([]byte(primeFloor))
	if root := new(big.Int).Sqrt(shifted(1, 127, 0)); floor.Sub(floor, root).Cmp(big.NewInt(1)) != 0 {
		t.Errorf("the floor is %v above the root", floor)
	}
}

func TestPrimesAreApart(t *testing.T) {
	for _, size := range []int{1024, 1025, 1060} {
		for offset, want := range map[int64]bool{-2: false, 0: false, 2: true} {
			low := shifted(3, size-2, -1)
			p, q := primeWords(low, size), primeWords(low.Add(low, shifted(1, size-100, offset)), size)
			if primesAreApart(p, q, size) == 1 != want || primesAreApart(q, p, size) == 1 != want {
				t.Errorf("%d bits, %d past the bound: want %v", size, offset, want)
			}
		}
	}
}

func TestSmallPrivateExponentIsUnfit(t *testing.T) {
	// With p = 6g + 1 and q = 8g + 1, the lcm is 24g, so d is often below 2^size.
	const size = 256
	verdicts := map[bool]int{}
	for offset := range int64(40) {
		g := shifted(7, size-6, offset)
		times := func(k, plus int64) *big.Int {
			x := new(big.Int).Mul(g, big.NewInt(k))
			return x.Add(x, big.NewInt(plus))
		}
		d, wantD := make(bignum.Nat, 2*bignum.Limbs(size)), new(big.Int).ModInverse(big.NewInt(65537), times(24, 0))
		fit := generatePrivateExponent(d, primeWords(times(6, 1), size), primeWords(times(8, 1), size), size) == 1
		if !slices.Equal(d, primeWords(wantD, 2*size)) || fit != (wantD.BitLen() > size) {
			t.Errorf("g = %v: got %x, %v", g, d, fit)
		}
		verdicts[fit]++
	}
	if len(verdicts) != 2 {
		t.Errorf("only one verdict was tried: %v", verdicts)
	}
}

// BenchmarkGenerateKey needs some hundreds of runs for a steady mean.
func BenchmarkGenerateKey(b *testing.B) {
	b.Run("ctcrypto", func(b *testing.B) {
		for b.Loop() {
			must(GenerateKey(rand.Reader, 2048))
		}
	})
	b.Run("go", func(b *testing.B) {
		for b.Loop() {
			must(stdrsa.GenerateKey(rand.Reader, 2048))
		}
	})
}

// BenchmarkGenerateSteps times the parts of a search for a prime of 1,024 bits,
// which takes 355 candidates on average.
func BenchmarkGenerateSteps(b *testing.B) {
	const size = 1024
	small, test := newSieve(sieveBound(size)), newPrimeTest(size)
	w := make(bignum.Nat, bignum.Limbs(size))
	b.Run("candidate", func(b *testing.B) {
		source, survivors := newPrimeCandidates(rand.Reader, size), 0
		for b.Loop() {
			if err := source.next(w); err != nil {
				b.Fatal(err)
			}
			if !small.rejects(w) {
				survivors++
			}
		}
		b.ReportMetric(float64(survivors)/float64(b.N), "survivors/op")
	})
	for name, w := range map[string]*big.Int{"composite": shifted(3, size-2, 3), "prime": shifted(3, size-2, 1037)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(test.probablyPrime(rand.Reader, primeWords(w, size), primeRounds(size)))
			}
		})
	}
}
