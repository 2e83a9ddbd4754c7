package divsteps

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

const (
	limbBits = divstep.Steps
	limbMask = 1<<limbBits - 1
	maxLimbs = maxBits/limbBits + 1
)

// A number is a signed integer in base 2^60, least significant limb first. Of
// the n ≥ 2 limbs in use, the last is signed and at most 2^60 in magnitude, and the
// others are in [0, 2^60).
type number [maxLimbs]int64

// setWords sets a to the integer with the 64-bit words w.
func (a *number) setWords(w []uint64) {
	var carry uint64
	for i, v := range w {
		a[i] = int64((carry | v<<(4*i&63)) & limbMask)
		carry = v >> ((limbBits - 4*i) & 63)
	}
	if len(w) < maxLimbs {
		a[len(w)] = int64(carry)
	}
}

// words is the reverse of setWords. Limbs that are not in use must be zero.
func (a *number) words(w []uint64) {
	for i := range w {
		w[i] = uint64(a[i]) >> (4 * i & 63)
		if i+1 < maxLimbs {
			w[i] |= uint64(a[i+1]) << ((limbBits - 4*i) & 63)
		}
	}
}

// liftAndNegate adds p to a if a is negative, and then negates a if the mask
// negate is set.
func (a *number) liftAndNegate(p *number, negate int64, n int) {
	sign := a[n-1] >> 63
	var sum int64
	for i := range n {
		sum = sum>>limbBits + ((a[i] + p[i]&sign) ^ negate) - negate
		a[i] = sum & limbMask
	}
	a[n-1] = sum
}

//ct:vartime it stops at the first limb that is not zero
func (a *number) varTimeIsZero(n int) bool {
	for _, limb := range a[:n] {
		if limb != 0 {
			return false
		}
	}
	return true
}

// A wide is a signed 128-bit sum.
type wide struct{ lo, hi uint64 }

// plus returns w + x(y + Bias), for a limb y. The bias adds excess·x to the rest
// that split returns.
func (w wide) plus(x, y int64) wide {
	y += divstep.Bias
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	lo, carry := bits.Add64(w.lo, lo, 0)
	hi, _ = bits.Add64(w.hi, hi, carry)
	return wide{lo, hi - uint64(x>>63&y)}
}

const excess = divstep.Bias >> limbBits

// split returns the low limb of w, and the rest modulo 2^64.
func (w wide) split() (limb, rest int64) {
	return int64(w.lo & limbMask), int64(w.lo>>limbBits | w.hi<<(64-limbBits))
}

func widen(x int64) wide { return wide{uint64(x), uint64(x >> 63)} }

// transform sets (a, b) to t·(a, b)/2^60, on n limbs. The division must be
// exact.
func transform(a, b *number, t *divstep.Matrix, n int) {
	var x, y, carryX, carryY int64
	excessX, excessY := excess*(t.U+t.V), excess*(t.Q+t.R)
	for i := range n {
		x, carryX = widen(carryX).plus(t.U, a[i]).plus(t.V, b[i]).split()
		y, carryY = widen(carryY).plus(t.Q, a[i]).plus(t.R, b[i]).split()
		carryX, carryY = carryX-excessX, carryY-excessY
		if i > 0 {
			a[i-1], b[i-1] = x, y
		}
	}
	a[n-1], b[n-1] = carryX, carryY
}

// transformAdd is like transform, but adds (jp, kp) before it divides. Neither
// |j| nor |k| may exceed 2^61.
func transformAdd(a, b *number, t *divstep.Matrix, n int, p *number, j, k int64) {
	var x, y, carryX, carryY int64
	excessX, excessY := excess*(t.U+t.V+j), excess*(t.Q+t.R+k)
	for i := range n {
		x, carryX = widen(carryX).plus(t.U, a[i]).plus(t.V, b[i]).plus(j, p[i]).split()
		y, carryY = widen(carryY).plus(t.Q, a[i]).plus(t.R, b[i]).plus(k, p[i]).split()
		carryX, carryY = carryX-excessX, carryY-excessY
		if i > 0 {
			a[i-1], b[i-1] = x, y
		}
	}
	a[n-1], b[n-1] = carryX, carryY
}
