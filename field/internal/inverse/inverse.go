// Package inverse inverts modulo an odd number of up to 521 bits, by the
// method of Bernstein and Yang, "Fast constant-time gcd computation and modular
// inversion" (2019). Package divstep defines its step on (δ, f, g).
//
// From (1/2, p, x) it reaches g = 0 and f = ±gcd(p, x), and then f and g stay
// put. Beside them run d and e, with f = dx and g = ex modulo p, so that the
// inverse is ±d. Sixty steps depend only on the low 60 bits of f and g. They are
// run on single words, and their product, a matrix, updates the four numbers.
//
// The assembly kernels' steps are proved, and so is the loop's count of them. The
// Go that stands in for the kernels, and the bounds between calls, are only tested.
//
//ct:strict
package inverse

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

const (
	maxBits  = 521
	maxWords = (maxBits + 63) / 64

	limbBits = divstep.Steps
	limbMask = 1<<limbBits - 1
	maxLimbs = maxBits/limbBits + 1
)

// A Modulus is an odd number above 1, of at most 521 bits.
type Modulus struct {
	Bits  int              // its length
	Words [maxWords]uint64 // its value, least significant word first
}

// Invert sets out to the inverse of x modulo m, or to zero if x is zero. Any
// other x must be below m and coprime to it. Both slices hold ⌈m.Bits/64⌉ words,
// least significant first, and may overlap. Only m.Bits affects the time taken.
func Invert(out, x []uint64, m *Modulus) {
	var s state
	n, kernel := s.start(out, x, m), stepper(backend.Field.Select())
	for left := divstep.Batches(m.Bits); left > 0; left-- {
		// Each batch uses up a limb of f and g, and finish reads one more.
		// Any limbs above those no longer matter.
		kernel.advance(&s, min(left+1, n), n)
	}
	kernel.settle(&s, n)
	s.finish(out, n)
}

// VarTimeInvert is like [Invert], but faster.
//
//ct:vartime it stops when g is zero, and drops limbs as f and g shrink
func VarTimeInvert(out, x []uint64, m *Modulus) {
	var s state
	n, kernel := s.start(out, x, m), stepper(backend.Field.Select())
	live := n
	for !s.g.varTimeIsZero(live) {
		kernel.advance(&s, live, n)
		// Fold the top limbs into those below once both are 0 or -1.
		if f, g := s.f[live-1], s.g[live-1]; live > 2 && f == f>>63 && g == g>>63 {
			live--
			s.f[live-1] |= f << limbBits
			s.g[live-1] |= g << limbBits
		}
	}
	kernel.settle(&s, n)
	s.finish(out, n)
}

// InvertBytes is [Invert] on ⌈m.Bits/8⌉ little-endian bytes.
func InvertBytes(out, x []byte, m *Modulus) {
	var buf [maxWords]uint64
	w := decode(&buf, out, x, m)
	Invert(w, w, m)
	encode(out, w)
}

// VarTimeInvertBytes is [VarTimeInvert] on ⌈m.Bits/8⌉ little-endian bytes.
//
//ct:vartime it calls VarTimeInvert
func VarTimeInvertBytes(out, x []byte, m *Modulus) {
	var buf [maxWords]uint64
	w := decode(&buf, out, x, m)
	VarTimeInvert(w, w, m)
	encode(out, w)
}

const wrongLength = "inverse: an operand's length is not the modulus's"

// decode checks both lengths, and returns the words of x, stored in buf.
func decode(buf *[maxWords]uint64, out, x []byte, m *Modulus) []uint64 {
	if size := (m.Bits + 7) / 8; len(x) != size || len(out) != size {
		panic(wrongLength)
	}
	var padded [8 * maxWords]byte
	copy(padded[:], x)
	w := buf[:(m.Bits+63)/64]
	for i := range w {
		w[i] = binary.LittleEndian.Uint64(padded[8*i:])
	}
	return w
}

func encode(out []byte, w []uint64) {
	var padded [8 * maxWords]byte
	for i, v := range w {
		binary.LittleEndian.PutUint64(padded[8*i:], v)
	}
	copy(out, padded[:])
}

// A state is an inversion in progress. Between batches, |f| and |g| are at most
// p, and d and e are in (-2p, p). The kernels know this layout.
type state struct {
	f, g, d, e, p number
	t             divstep.Matrix // that of the last batch
	z             int64          // δ - 1/2
	pInverse      int64          // 1/p modulo 2^60, as a long operand
}

// start checks both lengths, sets up a zero state to invert x, and returns the
// number of limbs in use.
func (s *state) start(out, x []uint64, m *Modulus) int {
	words := (m.Bits + 63) / 64
	if len(x) != words || len(out) != words {
		panic(wrongLength)
	}
	s.p.setWords(m.Words[:words])
	s.g.setWords(x)
	s.f = s.p
	s.e[0] = 1
	s.t = divstep.Matrix{U: 1 << divstep.Steps, R: 1 << divstep.Steps}
	s.pInverse = divstep.Long(int64(divstep.WordInverse(ct.NoDump{}, m.Words[0])))
	return max(m.Bits/limbBits+1, 2)
}

// reference is the stepper in plain Go, and the only one without assembly.
type reference backend.Kernel

// settle has nothing to do, since only the kernels leave d and e behind.
func (reference) settle(*state, int) {}

// advance runs one batch, on live limbs of f and g, and n of d and e.
func (reference) advance(s *state, live, n int) {
	s.z = divstep.Batch(ct.NoDump{}, &s.t, s.z, s.f[0], s.g[0])
	s.apply(live, n)
}

// apply updates all four numbers by s.t.
func (s *state) apply(live, n int) {
	j, k := s.multiples(n)
	transform(&s.f, &s.g, &s.t, live)
	transformAdd(&s.d, &s.e, &s.t, n, &s.p, j, k)
}

// multiples returns the multiples of p that make t·(d, e) divisible by 2^60.
//
// Adding p to whichever is negative puts both in (-p, p), so that a row's sum
// is in 2^60·(-p, p). Taking away less than 2^60·p then clears its low limb, and
// the quotient is in (-2p, p). Both corrections go into one multiple of p.
func (s *state) multiples(n int) (j, k int64) {
	t := &s.t
	dSign, eSign := s.d[n-1]>>63, s.e[n-1]>>63
	j = t.U&dSign + t.V&eSign
	k = t.Q&dSign + t.R&eSign
	d, e := s.d[0]+divstep.Bias, s.e[0]+divstep.Bias
	j -= (j + s.pInverse*(t.U*d+t.V*e)) & limbMask
	k -= (k + s.pInverse*(t.Q*d+t.R*e)) & limbMask
	return j, k
}

// finish writes d modulo p to out, negated if f is -1 rather than 1. If x was
// zero then d still is.
func (s *state) finish(out []uint64, n int) {
	fSign := s.f[0] << 62 >> 63
	s.d.liftAndNegate(&s.p, fSign, n) // now in (-p, p)
	s.d.liftAndNegate(&s.p, 0, n)
	s.d.words(out)
}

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
