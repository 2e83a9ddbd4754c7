package spec

import (
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A LaneSpec specifies vector kernels that share a layout. Only amd64 has them.
// They work on bundles: arrays of limbs by lanes, with an element in each lane.
// A parameter's elements are numbered by bundle, and then by lane.
type LaneSpec struct {
	sym.Layout
	Scale      poly // a lane that holds x is congruent to x times this
	Kernels    map[string]PointClaim
	Invariants map[string]invariant // by the name of a type
}

// An invariant returns a parameter's elements, with those that depend on the others,
// or on the implicit element, put right. It is assumed of inputs, and the claims
// must keep it.
type invariant func(elements []poly, implicit poly) []poly

// maxLanes is how many words an AVX-512 register has.
const maxLanes = 8

// Implicit names, among a claim's inputs, an element that the kernel is not given.
const Implicit = "implicit"

// ifma is the layout of the IFMA kernels, with limbs the given number of bits
// apart. Each limb may pass the power of two at its width by 2^24.
func (f Field) ifma(bits int) LaneSpec {
	s := LaneSpec{Scale: f.Constant(1)}
	for start := 0; start < f.P.BitLen(); start += bits {
		s.Shift = append(s.Shift, start)
		s.Limb = append(s.Limb, Sum(Pow2(min(bits, f.P.BitLen()-start)), Pow2(24)))
	}
	return s
}

// ifmaMontgomery holds x·2^(bits·limbs) in place of x, with a top limb of at most
// 2^32.
func (f Field) ifmaMontgomery(bits int) LaneSpec {
	s := f.ifma(bits)
	s.Scale, s.Limb[len(s.Limb)-1] = modpoly.Const(f.P, Pow2(bits*len(s.Limb))), Pow2(32)
	return s
}

// avx2 is the layout for 32-bit multipliers: that of the 32-bit Go, where each limb
// may pass the power of two at its width by 2^20.
func (f Field) avx2() LaneSpec {
	s := LaneSpec{Layout: f.Tight(32).Layout, Scale: f.Constant(1)}
	for i, most := range s.Limb {
		s.Limb[i] = Sum(most, Pow2(20))
	}
	return s
}

// onePointInLanes returns a claim with each parameter in one bundle, of 1, 4 or 8 lanes.
func onePointInLanes(claim PointClaim) PointClaim {
	claim.Params = slices.Clone(claim.Params)
	for i := range claim.Params {
		if p := &claim.Params[i]; p.Elements > 1 {
			p.Lanes = (p.Elements + 3) / 4 * 4
		} else {
			p.Lanes = p.Elements
		}
	}
	return claim
}

// parallel returns a claim for eight sets of inputs, with a bundle for each
// element. It has no bits: those of the given claim are 0.
func (f Field) parallel(claim PointClaim) PointClaim {
	var params []Param
	for _, p := range claim.Params {
		if p.ParamType != BitType {
			p.Elements, p.Lanes = maxLanes*p.Elements, maxLanes
			params = append(params, p)
		}
	}
	return PointClaim{params, func(all Values) Values {
		results := Values{}
		for lane := range maxLanes {
			one := Values{}
			for _, p := range claim.Params {
				if p.ParamType == BitType {
					one[p.Name] = []poly{f.Constant(0)}
				}
				for i := 0; p.Input && i < p.Elements; i++ {
					one[p.Name] = append(one[p.Name], all[p.Name][i*maxLanes+lane])
				}
			}
			for name, elements := range claim.Outputs(one) {
				if lane == 0 {
					results[name] = make([]poly, maxLanes*len(elements))
				}
				for i, x := range elements {
					results[name][i*maxLanes+lane] = x
				}
			}
		}
		return results
	}}
}

// A laneWord says that a word of a parameter is a multiple of a limb. If that is
// nil, the word is padding, and may hold anything.
type laneWord struct {
	Element, Limb int
	Times         *big.Int
}

// rowsType is one element of 2^255-19, ready to be multiplied by: word k of row i
// is what limb i of the other operand is multiplied by in column k.
var rowsType = ParamType{Name: "rows", Elements: 1, Lanes: 12}

// Words returns the contents of a parameter of type t.
func (s LaneSpec) Words(t ParamType) (words []laneWord) {
	n := len(s.Limb)
	for bundle := 0; bundle < t.Elements; bundle += t.Lanes {
		for limb := range n {
			for lane := range t.Lanes {
				var w laneWord
				switch {
				case t == rowsType && lane < n:
					w.Limb = (lane - limb + n) % n
					w.Times = Pow2(limb & w.Limb & 1)
					if lane < limb {
						w.Times.Mul(w.Times, big.NewInt(19))
					}
				case t != rowsType && bundle+lane < t.Elements:
					w = laneWord{bundle + lane, limb, big.NewInt(1)}
				}
				words = append(words, w)
			}
		}
	}
	return words
}
