package rsa

import (
	"bytes"
	"io"
	"math/big"
	"math/bits"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// primeWords returns x in as many limbs as size bits need.
func primeWords(x *big.Int, size int) bignum.Nat {
	words := make(bignum.Nat, (size+bits.UintSize-1)/bits.UintSize)
	for i, word := range x.Bits() {
		words[i] = uint(word)
	}
	return words
}

// shifted returns k·2^shift + offset.
func shifted(k int64, shift int, offset int64) *big.Int {
	x := new(big.Int).Lsh(big.NewInt(k), uint(shift))
	return x.Add(x, big.NewInt(offset))
}

// productOfPrimes returns the product of the numbers f·k + 1, for the first odd
// k above 2^shift that makes them all prime.
func productOfPrimes(shift int, factors ...int64) *big.Int {
search:
	for offset := int64(1); ; offset += 2 {
		product := big.NewInt(1)
		for _, f := range factors {
			p := shifted(f, shift, f*offset+1)
			if !p.ProbablyPrime(0) {
				continue search
			}
			product.Mul(product, p)
		}
		return product
	}
}

// isStrongProbablePrime is the textbook round of Miller-Rabin.
func isStrongProbablePrime(w, base *big.Int) bool {
	minusOne := new(big.Int).Sub(w, big.NewInt(1))
	twos := minusOne.TrailingZeroBits()
	z := new(big.Int).Exp(base, new(big.Int).Rsh(minusOne, twos), w)
	passes := z.BitLen() == 1
	for range twos {
		passes = passes || z.Cmp(minusOne) == 0
		z.Mul(z, z).Mod(z, w)
	}
	return passes
}

// countLiars compares one round on w with the textbook's, for the bases from 2
// to last, and returns how many of them w passes.
func countLiars(t *testing.T, w *big.Int, last int64) (liars int) {
	t.Helper()
	size := w.BitLen()
	test := newPrimeTest(size)
	test.set(primeWords(w, size))
	for b := int64(2); b <= last; b++ {
		base := big.NewInt(b)
		got := test.round(primeWords(base, size))
		if want := isStrongProbablePrime(w, base); got != want {
			t.Fatalf("%v to base %d: got %v", w, b, got)
		}
		if got {
			liars++
		}
	}
	return liars
}

func wantPrimality(t *testing.T, w *big.Int, want bool) {
	t.Helper()
	size := w.BitLen()
	got, err := newPrimeTest(size).probablyPrime(testutil.NewRand(t), primeWords(w, size), 20)
	if got != want || err != nil {
		t.Errorf("%v: got %v, %v", w, got, err)
	}
}

func TestMillerRabinOnSmallNumbers(t *testing.T) {
	limit := int64(2100) // past 2047, the first strong pseudoprime to base 2
	if testing.Short() {
		limit = 70
	}
	for w := int64(5); w < limit; w += 2 {
		countLiars(t, big.NewInt(w), min(w-2, 12))
	}
}

func TestMillerRabinOnCarmichaelNumbers(t *testing.T) {
	for _, shift := range []int{3, 18, 30} {
		w := productOfPrimes(shift, 6, 12, 18) // Chernick's form
		if new(big.Int).Exp(big.NewInt(2), w, w).Int64() != 2 {
			t.Fatalf("%v fails Fermat's test", w)
		}
		countLiars(t, w, 40)
		wantPrimality(t, w, false)
	}
}

func TestMillerRabinOnStrongPseudoprimes(t *testing.T) {
	// A quarter of all bases lie about (2k+1)(4k+1), which is the most possible.
	for _, shift := range []int{10, 31, 62} {
		w := productOfPrimes(shift, 2, 4)
		if countLiars(t, w, 60) == 0 {
			t.Errorf("%v has no liar", w)
		}
		wantPrimality(t, w, false)
	}
	// Base 2 lies about every composite Fermat or Mersenne number.
	for _, w := range []*big.Int{shifted(1, 32, 1), shifted(1, 64, 1), shifted(1, 256, 1), shifted(1, 67, -1), shifted(1, 257, -1)} {
		if countLiars(t, w, 2) != 1 || countLiars(t, w, 3) != 1 {
			t.Errorf("%v: want base 2 to lie and base 3 not to", w)
		}
	}
}

func TestMillerRabinOnPowersOfTwo(t *testing.T) {
	shifts := []int{1, 2, 31, 32, 33, 63, 64, 65, 127, 128, 129, 250, 500}
	if testing.Short() {
		shifts = []int{1, 32, 64, 65}
	}
	for _, shift := range shifts {
		for k := int64(1<<9 + 1); ; k += 2 {
			w := shifted(k, shift, 1)
			if !w.ProbablyPrime(0) {
				countLiars(t, w, 2)
				continue
			}
			if countLiars(t, w, 9) != 8 {
				t.Errorf("the prime %v failed a round", w)
			}
			wantPrimality(t, w, true)
			break
		}
	}
	// Here the power is as great as the size allows, and base 3 reaches -1 only
	// at the last squaring.
	countLiars(t, big.NewInt(65537), 9)
}

// baseDraws returns the bytes that one round reads: the given draws, of which
// the last is repeated.
func baseDraws(size int, draws ...*big.Int) (stream []byte) {
	for i := range primeBaseDraws {
		stream = append(stream, draws[min(i, len(draws)-1)].FillBytes(make([]byte, (size+7)/8))...)
	}
	return stream
}

func TestMillerRabinUsesTheFirstBaseInRange(t *testing.T) {
	w := shifted(1, 64, 1) // 0, 1, 2 and w-1 all lie
	zero, one, liar, witness, minusOne := big.NewInt(0), big.NewInt(1), big.NewInt(2), big.NewInt(3), shifted(1, 64, 0)
	for i, c := range []struct {
		rounds [][]*big.Int
		want   bool
	}{
		{[][]*big.Int{{liar, witness}}, true},
		{[][]*big.Int{{zero, w, liar, witness}}, true},
		{[][]*big.Int{{one, minusOne, witness, liar}}, false},
		{[][]*big.Int{{one}}, false},
		{[][]*big.Int{{liar}, {liar}, {liar}}, true},
		{[][]*big.Int{{liar}, {liar}, {witness}}, false},
	} {
		var source bytes.Buffer
		for _, draws := range c.rounds {
			source.Write(baseDraws(65, draws...))
		}
		got, err := newPrimeTest(65).probablyPrime(&source, primeWords(w, 65), len(c.rounds))
		if got != c.want || err != nil || source.Len() != 0 {
			t.Errorf("case %d: got %v, %v, with %d bytes unread", i, got, err, source.Len())
		}
	}
	_, err := newPrimeTest(65).probablyPrime(new(bytes.Buffer), primeWords(w, 65), 1)
	wantError(t, err, io.EOF.Error())
}

func TestSieveHoldsEveryOddPrime(t *testing.T) {
	bound := sieveBound(1024)
	if testing.Short() {
		bound = 500
	}
	held := map[uint]bool{}
	for _, group := range newSieve(bound) {
		for _, prime := range group.primes {
			held[prime.value] = true
		}
	}
	for r := uint(3); r < bound+100; r++ {
		if want := r < bound && big.NewInt(int64(r)).ProbablyPrime(0); held[r] != want {
			t.Errorf("%d: held is %v", r, held[r])
		}
	}
}

func TestSieveAgreesWithBig(t *testing.T) {
	bound, trials := sieveBound(1024), 300
	if testing.Short() {
		bound, trials = 500, 20
	}
	s, random, all := newSieve(bound), testutil.NewRand(t), big.NewInt(1)
	for _, group := range s {
		for _, prime := range group.primes {
			r := big.NewInt(int64(prime.value))
			all.Mul(all, r)
			if x := r.Mul(r, shifted(1, 521, -1)); !s.rejects(primeWords(x, 576)) {
				t.Fatalf("missed the factor %d", prime.value)
			}
		}
	}
	verdicts := map[bool]int{}
	for range trials {
		words, x := make([]uint, 1+random.IntN(20)), new(big.Int)
		for i := len(words) - 1; i >= 0; i-- {
			words[i] = []uint{0, 1, ^uint(0), 1 << (bits.UintSize - 1), random.Uint()}[random.IntN(5)]
			x.Lsh(x, bits.UintSize).Add(x, new(big.Int).SetUint64(uint64(words[i])))
		}
		want := new(big.Int).GCD(nil, nil, x, all).BitLen() > 1
		if got := s.rejects(words); got != want {
			t.Fatalf("%#x: got %v", x, got)
		}
		verdicts[want]++
	}
	if len(verdicts) != 2 {
		t.Errorf("only one verdict was tried: %v", verdicts)
	}
}
