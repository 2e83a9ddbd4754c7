package divsteps

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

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

// advanceGeneric runs one batch, on live limbs of f and g, and n of d and e.
func (s *state) advanceGeneric(live, n int) {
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
	s.settle(n)
	fSign := s.f[0] << 62 >> 63
	s.d.liftAndNegate(&s.p, fSign, n) // now in (-p, p)
	s.d.liftAndNegate(&s.p, 0, n)
	s.d.words(out)
}
