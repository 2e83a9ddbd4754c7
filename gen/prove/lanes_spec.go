package main

import (
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A laneSpec specifies vector kernels that share a layout. Only amd64 has them.
// They work on bundles: arrays of limbs by lanes, with an element in each lane.
// A parameter's elements are numbered by bundle, and then by lane.
type laneSpec struct {
	sym.Layout
	scale      poly // a lane that holds x is congruent to x times this
	kernels    map[string]pointClaim
	invariants map[string]invariant // by the name of a type
}

// An invariant returns a parameter's elements, with those that depend on the others,
// or on the implicit element, put right. It is assumed of inputs, and the claims
// must keep it.
type invariant func(elements []poly, implicit poly) []poly

// maxLanes is how many words an AVX-512 register has.
const maxLanes = 8

// implicit names, among a claim's inputs, an element that the kernel is not given.
const implicit = "implicit"

// ifma is the layout of the IFMA kernels, with limbs the given number of bits
// apart. Each limb may pass the power of two at its width by 2^24.
func (f field) ifma(bits int) laneSpec {
	s := laneSpec{scale: f.constant(1)}
	for start := 0; start < f.p.BitLen(); start += bits {
		s.Shift = append(s.Shift, start)
		s.Limb = append(s.Limb, sum(pow2(min(bits, f.p.BitLen()-start)), pow2(24)))
	}
	return s
}

// ifmaMontgomery holds x·2^(bits·limbs) in place of x, with a top limb of at most
// 2^32.
func (f field) ifmaMontgomery(bits int) laneSpec {
	s := f.ifma(bits)
	s.scale, s.Limb[len(s.Limb)-1] = modpoly.Const(f.p, pow2(bits*len(s.Limb))), pow2(32)
	return s
}

// avx2 is the layout for 32-bit multipliers: that of the 32-bit Go, where each limb
// may pass the power of two at its width by 2^20.
func (f field) avx2() laneSpec {
	s := laneSpec{Layout: f.tight(32).Layout, scale: f.constant(1)}
	for i, most := range s.Limb {
		s.Limb[i] = sum(most, pow2(20))
	}
	return s
}

// onePointInLanes returns a claim with each parameter in one bundle, of 1, 4 or 8 lanes.
func onePointInLanes(claim pointClaim) pointClaim {
	claim.params = slices.Clone(claim.params)
	for i := range claim.params {
		if p := &claim.params[i]; p.elements > 1 {
			p.lanes = (p.elements + 3) / 4 * 4
		} else {
			p.lanes = p.elements
		}
	}
	return claim
}

// parallel returns a claim for eight sets of inputs, with a bundle for each
// element. It has no bits: those of the given claim are 0.
func (f field) parallel(claim pointClaim) pointClaim {
	var params []param
	for _, p := range claim.params {
		if p.paramType != bitType {
			p.elements, p.lanes = maxLanes*p.elements, maxLanes
			params = append(params, p)
		}
	}
	return pointClaim{params, func(all values) values {
		results := values{}
		for lane := range maxLanes {
			one := values{}
			for _, p := range claim.params {
				if p.paramType == bitType {
					one[p.name] = []poly{f.constant(0)}
				}
				for i := 0; p.input && i < p.elements; i++ {
					one[p.name] = append(one[p.name], all[p.name][i*maxLanes+lane])
				}
			}
			for name, elements := range claim.outputs(one) {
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
	element, limb int
	times         *big.Int
}

// rowsType is one element of 2^255-19, ready to be multiplied by: word k of row i
// is what limb i of the other operand is multiplied by in column k.
var rowsType = paramType{name: "rows", elements: 1, lanes: 12}

// words returns the contents of a parameter of type t.
func (s laneSpec) words(t paramType) (words []laneWord) {
	n := len(s.Limb)
	for bundle := 0; bundle < t.elements; bundle += t.lanes {
		for limb := range n {
			for lane := range t.lanes {
				var w laneWord
				switch {
				case t == rowsType && lane < n:
					w.limb = (lane - limb + n) % n
					w.times = pow2(limb & w.limb & 1)
					if lane < limb {
						w.times.Mul(w.times, big.NewInt(19))
					}
				case t != rowsType && bundle+lane < t.elements:
					w = laneWord{bundle + lane, limb, big.NewInt(1)}
				}
				words = append(words, w)
			}
		}
	}
	return words
}
