// Package divsteps proves the kernels of inversion, which follow Bernstein and Yang, "Fast
// constant-time gcd computation and modular inversion" (2019). This file is their specification.
//
// A number has limbs of 60 bits. The last in use is signed, and at most 2^60 in magnitude.
// So is each entry of the matrix t, while z = δ - 1/2 is at most 2^62, and f is odd.
//
// settleKernel sets (d, e) to ⌊(t·(d, e) + multiples·p) / 2^60⌋, on n limbs. advanceKernel does
// that too. It then takes [Steps] divsteps from (δ, f, g), stores their δ and their matrix, and
// sets (f, g) to ⌊t·(f, g) / 2^60⌋ with that matrix, on live limbs. Neither changes anything else.
//
// Three facts about divsteps are used without proof. Each follows by induction from [stepState.step]:
// f stays odd; the matrix of k steps has no entry above 2^k in magnitude; and that matrix and the
// last δ are the same for (f, g) and for any pair congruent to ±(f, g) modulo 2^k.
package divsteps

const (
	// Steps is the number of divsteps in one call of advanceKernel.
	Steps    = 60
	limbBits = Steps
	maxLimbs = 9
)

// Where the fields of a state start, in words.
const (
	atF = iota * maxLimbs
	atG
	atD
	atE
	atP
	atT
	atZ        = atT + 4
	atPInverse = atZ + 1
	stateWords = atPInverse + 1
)

// A matrix is by rows.
type matrix [2][2]poly

var identity = matrix{{number(1), number(0)}, {number(0), number(1)}}

func (t matrix) apply(x, y poly) (result [2]poly) {
	for i, row := range t {
		result[i] = row[0].times(x).plus(row[1].times(y))
	}
	return result
}

func (t matrix) times(s matrix) matrix {
	left, right := t.apply(s[0][0], s[1][0]), t.apply(s[0][1], s[1][1])
	return matrix{{left[0], right[0]}, {left[1], right[1]}}
}

// A stepState is what k divsteps have made of (δ, f₀, g₀). It has 2^k·(f, g) = t·(f₀, g₀).
type stepState struct {
	z, f, g poly // z is δ - 1/2
	t       matrix
}

// step is one divstep, given whether g is odd and whether δ > 0.
func (s stepState) step(odd, positive bool) stepState {
	u, v, q, r := s.t[0][0], s.t[0][1], s.t[1][0], s.t[1][1]
	switch next := s.z.plus(number(1)); {
	case odd && positive: // (1 - δ, g, (g - f)/2)
		return stepState{s.z.negated(), s.g, s.g.minus(s.f).halved(), matrix{{q.shifted(1), r.shifted(1)}, {q.minus(u), r.minus(v)}}}
	case odd: // (1 + δ, f, (g + f)/2)
		return stepState{next, s.f, s.g.plus(s.f).halved(), matrix{{u.shifted(1), v.shifted(1)}, {q.plus(u), r.plus(v)}}}
	default: // (1 + δ, f, g/2)
		return stepState{next, s.f, s.g.halved(), matrix{{u.shifted(1), v.shifted(1)}, {q, r}}}
	}
}

// multiples returns the multiples of p for d and e. They add p to whichever of those is negative.
// Then they take away the least that makes the division exact, if pInverse·p = 1 modulo 2^60.
func (a *atoms) multiples(t matrix, d, e []poly, pInverse poly) (result [2]poly) {
	negative := func(x []poly) poly { return a.floor(x[len(x)-1], 64).negated() }
	low := t.apply(d[0], e[0])
	for i, j := range t.apply(negative(d), negative(e)) {
		result[i] = j.minus(a.mod(j.plus(pInverse.times(low[i])), limbBits))
	}
	return result
}

// transform returns the limbs of ⌊(t·(x, y) + multiples·p) / 2^60⌋. If p is nil, it is zero.
func (a *atoms) transform(t matrix, x, y, p []poly, multiples [2]poly) (result [2][]poly) {
	for row := range result {
		carry := number(0)
		for i := range x {
			sum := carry.plus(t.apply(x[i], y[i])[row])
			if p != nil {
				sum = sum.plus(multiples[row].times(p[i]))
			}
			if carry = a.floor(sum, limbBits); i > 0 {
				result[row] = append(result[row], a.mod(sum, limbBits))
			}
		}
		result[row] = append(result[row], carry)
	}
	return result
}
