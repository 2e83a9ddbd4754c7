package spec

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/intpoly"

// The kernels of inversion follow Bernstein and Yang, "Fast constant-time gcd computation and
// modular inversion" (2019).
//
// A number has limbs of 60 bits. The last in use is signed, and at most 2^60 in magnitude.
// So is each entry of the matrix t, while z = δ - 1/2 is at most 2^62, and f is odd.
//
// settleKernel sets (d, e) to ⌊(t·(d, e) + multiples·p) / 2^60⌋, on n limbs. advanceKernel does
// that too. It then takes [Divsteps] divsteps from (δ, f, g), stores their δ and their matrix, and
// sets (f, g) to ⌊t·(f, g) / 2^60⌋ with that matrix, on live limbs. Neither changes anything else.
//
// Three facts about divsteps are used without proof. Each follows by induction from [DivstepState.Step]:
// f stays odd; the matrix of k steps has no entry above 2^k in magnitude; and that matrix and the
// last δ are the same for (f, g) and for any pair congruent to ±(f, g) modulo 2^k.

type integer = intpoly.Poly

const (
	// Divsteps is the number of divsteps in one call of advanceKernel.
	Divsteps        = 60
	DivstepLimbBits = Divsteps
	MaxLimbs        = 9
)

// Where the fields of a state start, in words.
const (
	AtF = iota * MaxLimbs
	AtG
	AtD
	AtE
	AtP
	AtT
	AtZ        = AtT + 4
	AtPInverse = AtZ + 1
	StateWords = AtPInverse + 1
)

// A Matrix is by rows.
type Matrix [2][2]integer

var Identity = Matrix{{intpoly.Number(1), intpoly.Number(0)}, {intpoly.Number(0), intpoly.Number(1)}}

func (t Matrix) Apply(x, y integer) (result [2]integer) {
	for i, row := range t {
		result[i] = row[0].Times(x).Plus(row[1].Times(y))
	}
	return result
}

func (t Matrix) Times(s Matrix) Matrix {
	left, right := t.Apply(s[0][0], s[1][0]), t.Apply(s[0][1], s[1][1])
	return Matrix{{left[0], right[0]}, {left[1], right[1]}}
}

// A DivstepState is what k divsteps have made of (δ, f₀, g₀). It has 2^k·(f, g) = t·(f₀, g₀).
type DivstepState struct {
	Z, F, G integer // z is δ - 1/2
	T       Matrix
}

// Step is one divstep, given whether g is odd and whether δ > 0.
func (s DivstepState) Step(odd, positive bool) DivstepState {
	u, v, q, r := s.T[0][0], s.T[0][1], s.T[1][0], s.T[1][1]
	switch next := s.Z.Plus(intpoly.Number(1)); {
	case odd && positive: // (1 - δ, g, (g - f)/2)
		return DivstepState{s.Z.Negated(), s.G, s.G.Minus(s.F).Halved(), Matrix{{q.Shifted(1), r.Shifted(1)}, {q.Minus(u), r.Minus(v)}}}
	case odd: // (1 + δ, f, (g + f)/2)
		return DivstepState{next, s.F, s.G.Plus(s.F).Halved(), Matrix{{u.Shifted(1), v.Shifted(1)}, {q.Plus(u), r.Plus(v)}}}
	default: // (1 + δ, f, g/2)
		return DivstepState{next, s.F, s.G.Halved(), Matrix{{u.Shifted(1), v.Shifted(1)}, {q, r}}}
	}
}

// A Divider divides by 2^k, rounding down.
type Divider interface {
	Floor(p integer, k int) integer
	Mod(p integer, k int) integer
}

// Multiples returns the multiples of p for d and e. They add p to whichever of those is negative.
// Then they take away the least that makes the division exact, if pInverse·p = 1 modulo 2^60.
func Multiples(a Divider, t Matrix, d, e []integer, pInverse integer) (result [2]integer) {
	negative := func(x []integer) integer { return a.Floor(x[len(x)-1], 64).Negated() }
	low := t.Apply(d[0], e[0])
	for i, j := range t.Apply(negative(d), negative(e)) {
		result[i] = j.Minus(a.Mod(j.Plus(pInverse.Times(low[i])), DivstepLimbBits))
	}
	return result
}

// Transform returns the limbs of ⌊(t·(x, y) + multiples·p) / 2^60⌋. If p is nil, it is zero.
func Transform(a Divider, t Matrix, x, y, p []integer, multiples [2]integer) (result [2][]integer) {
	for row := range result {
		carry := intpoly.Number(0)
		for i := range x {
			sum := carry.Plus(t.Apply(x[i], y[i])[row])
			if p != nil {
				sum = sum.Plus(multiples[row].Times(p[i]))
			}
			if carry = a.Floor(sum, DivstepLimbBits); i > 0 {
				result[row] = append(result[row], a.Mod(sum, DivstepLimbBits))
			}
		}
		result[row] = append(result[row], carry)
	}
	return result
}

// EnoughDivsteps reports whether n divsteps from δ = 1/2 bring g to zero, for every
// odd f and 0 ≤ g ≤ f ≤ 2^b. This is theorem DIVSTEP_ENDTOEND_BITS_SIMPLE of
// Bernstein and Harrison (2023), in Divstep/divstep_bounds.ml of HOL Light.
func EnoughDivsteps(n, b int) bool { return 9437*b+1 <= 4096*n }
