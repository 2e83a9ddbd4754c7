package rsa

import (
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

const (
	// primeFloor is ⌈2⁶⁴/√2⌉, in big-endian order. Two numbers that start with
	// at least these bits have a product as long as both together.
	primeFloor = "\xb5\x04\xf3\x33\xf9\xde\x64\x85"

	// primeDraws bounds the draws for one candidate. Each falls below the floor
	// with a probability of √2 - 1, and so all do with one below 2⁻¹⁶⁰.
	primeDraws = 128
)

// primeCandidates draws odd numbers between 2^size/√2 and 2^size: steps 4.2 to
// 4.4 of FIPS 186-5, appendix A.1.3.
type primeCandidates struct {
	rand  io.Reader
	size  int //ct:public
	floor bignum.Nat
	draw  []byte //ct:secret

	// A source caught in a cycle could cost hours of tests at the greatest
	// size before it met the limit on candidates. So each candidate is compared
	// with the last whose count was a power of two (Brent's method).
	count   int //ct:public
	earlier bignum.Nat
}

func newPrimeCandidates(rand io.Reader, size int) *primeCandidates {
	floor := make(bignum.Nat, bignum.Limbs(size))
	floor.SetBytes([]byte(primeFloor))
	floor.Lsh(floor, uint(size-8*len(primeFloor)))
	return &primeCandidates{
		rand: rand, size: size, floor: floor,
		draw: make([]byte, (size+7)/8), earlier: make(bignum.Nat, len(floor)),
	}
}

func (c *primeCandidates) wipe() {
	clear(c.draw)
	clear(c.earlier)
}

// next sets w to a new candidate.
func (c *primeCandidates) next(w bignum.Nat) error {
	ct.ClearSlots()
	excess := 8*len(c.draw) - c.size
	for range primeDraws {
		if err := readRandom(c.rand, c.draw); err != nil {
			return err
		}
		// Setting the top bit skips only draws that would be below the floor.
		c.draw[0] = c.draw[0]&(0xff>>excess) | 0x80>>excess
		c.draw[len(c.draw)-1] |= 1
		w.SetBytes(c.draw)
		if w.Less(c.floor) == 1 { //ct:declassify a candidate out of range is discarded
			continue
		}
		if w.Equal(c.earlier) == 1 { //ct:declassify a repeated candidate is discarded
			break
		}
		if c.count++; c.count&(c.count-1) == 0 {
			c.earlier.Set(w)
		}
		return nil
	}
	return errStuckRandom
}
