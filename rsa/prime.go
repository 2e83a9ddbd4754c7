package rsa

import (
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// primeRounds returns how many rounds of Miller-Rabin a random candidate of a
// size in bits must pass. These are the greater counts of FIPS 186-5, table B.1:
// the error is below 2⁻¹¹² at 1,024 bits, 2⁻¹²⁸ at 1,536 and 2⁻¹⁴⁴ at 2,048, and
// falls as the size grows.
func primeRounds(size int) int {
	if size < 1536 {
		return 5
	}
	return 4
}

// primeBaseDraws is how many strings are drawn for each base. Drawing until one
// is below the candidate would leak how great the candidate is. As it is above
// 2^size/√2, they all miss with a probability below 2⁻²⁸.
const primeBaseDraws = 16

// A primeTest is the Miller-Rabin test of FIPS 186-5, appendix B.3.1, for odd
// numbers w above 3 of one size. Every w that passes takes the same path.
type primeTest struct {
	size int //ct:public

	// even = w - 1 = 2^twos · odd, and minusOne is that in Montgomery form.
	w                   bignum.Modulus
	twos                uint
	even, odd, minusOne bignum.Nat

	base, z bignum.Nat
	draws   []byte //ct:secret
}

func newPrimeTest(size int) *primeTest {
	nat := func() bignum.Nat { return make(bignum.Nat, bignum.Limbs(size)) }
	return &primeTest{
		size: size,
		odd:  nat(), even: nat(), minusOne: nat(), base: nat(), z: nat(),
		draws: make([]byte, primeBaseDraws*((size+7)/8)),
	}
}

func (t *primeTest) wipe() {
	for _, x := range [...]bignum.Nat{t.odd, t.even, t.minusOne, t.base, t.z} {
		clear(x)
	}
	clear(t.draws)
	t.w, t.twos = bignum.Modulus{}, 0
}

// probablyPrime reports whether w passes so many rounds with random bases.
func (t *primeTest) probablyPrime(rand io.Reader, w bignum.Nat, rounds int) (bool, error) {
	ct.ClearSlots()
	t.set(w)
	for range rounds {
		if err := readRandom(rand, t.draws); err != nil {
			return false, err
		}
		if t.chooseBase() == 0 { //ct:declassify a candidate that got no base is discarded
			return false, nil
		}
		if !t.round(t.base) {
			return false, nil
		}
	}
	return true, nil
}

// set is steps 1 and 2.
func (t *primeTest) set(w bignum.Nat) {
	ct.ClearSlots()
	t.w.Set(w)
	t.even.Sub(w, bignum.Nat{1})
	t.minusOne.Sub(w, t.w.One())
	t.twos = t.even.TrailingZeros()
	t.odd.Rsh(t.even, t.twos)
}

// chooseBase is steps 4.1 and 4.2. It sets t.base to the first of t.draws that
// lies between 1 and w - 1, and returns whether one does.
func (t *primeTest) chooseBase() (found ct.Choice) {
	ct.ClearSlots()
	length := (t.size + 7) / 8
	for i := range primeBaseDraws {
		draw := t.draws[i*length:][:length]
		draw[0] &= 0xff >> (8*length - t.size)
		t.z.SetBytes(draw)
		t.base.Select(found, t.base, t.z)
		found |= bignum.Nat{1}.Less(t.z) & t.z.Less(t.even)
	}
	return found
}

// round is steps 4.3 to 4.7: it reports whether w is a strong probable prime to
// the base.
//
// The standard stops squaring when it meets -1, which would leak t.twos. Here a
// number that has passed goes on to the greatest count that its size allows,
// and only a composite leaves early.
func (t *primeTest) round(base bignum.Nat) bool {
	ct.ClearSlots()
	z := t.z
	t.w.Exp(z, base, t.odd)
	t.w.ToMont(z, z)
	passed := z.Equal(t.w.One()) | z.Equal(t.minusOne)
	for j := 1; ; j++ {
		undecided := ct.Less(uint64(j), uint64(t.twos))
		if passed|undecided == 0 { //ct:declassify a composite candidate is discarded
			return false
		}
		if j >= t.size-1 { // and so j ≥ t.twos
			return true
		}
		t.w.Square(z, z)
		passed |= z.Equal(t.minusOne)
	}
}
