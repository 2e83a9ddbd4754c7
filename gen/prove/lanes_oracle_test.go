package main

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// A laneOracle checks calls of a vector kernel against its claim, on numbers.
type laneOracle struct {
	spec.Field
	spec.LaneSpec
	claim    spec.PointClaim
	implicit poly
}

func newLaneOracle(tg laneTarget) laneOracle {
	s, _ := laneSpecOf(tg.Curve, tg.name)
	return laneOracle{tg.Field, s, s.Kernels[tg.name], tg.Constant(0x123456789)}
}

// decode returns a parameter's elements, and whether its limbs are within bounds.
func (o laneOracle) decode(t spec.ParamType, words []uint64) (elements []poly, inBounds bool) {
	elements, inBounds = slices.Repeat([]poly{o.Constant(0)}, t.Elements), true
	seen := map[[2]int]bool{}
	for i, w := range o.Words(t) {
		if w.Times == nil || seen[[2]int{w.Element, w.Limb}] {
			continue
		}
		seen[[2]int{w.Element, w.Limb}] = true
		limb := new(big.Int).SetUint64(words[i] / w.Times.Uint64())
		inBounds = inBounds && limb.Cmp(o.Limb[w.Limb]) <= 0
		elements[w.Element] = elements[w.Element].Plus(inField(o.Field, limb.Lsh(limb, uint(o.Shift[w.Limb]))))
	}
	inverse := over(o.Field, o.Constant(1), o.Scale)
	for i, x := range elements {
		elements[i] = x.Times(inverse)
	}
	return elements, inBounds
}

// encode returns a parameter with the given limbs, and random padding.
func (o laneOracle) encode(rng *rand.Rand, t spec.ParamType, limbs [][]uint64) (words []uint64) {
	for _, w := range o.Words(t) {
		if w.Times == nil {
			words = append(words, rng.Uint64())
		} else {
			words = append(words, limbs[w.Element][w.Limb]*w.Times.Uint64())
		}
	}
	return words
}

// inputs draws edge-valued arguments, the output's too, for n calls.
func (o laneOracle) inputs(rng *rand.Rand, n int) [][][]uint64 {
	calls := make([][][]uint64, n)
	for i := range calls {
		for _, p := range o.claim.Params {
			calls[i] = append(calls[i], o.argument(rng, p.ParamType))
		}
	}
	return calls
}

func (o laneOracle) argument(rng *rand.Rand, t spec.ParamType) []uint64 {
	if t == spec.BitType {
		return []uint64{rng.Uint64N(2)}
	}
	limbs := make([][]uint64, t.Elements)
	for i := range limbs {
		for _, limb := range o.Limb {
			most := limb.Uint64()
			limbs[i] = append(limbs[i], []uint64{0, most, most, rng.Uint64N(most)}[rng.IntN(4)])
		}
	}
	if impose := o.Invariants[t.Name]; impose != nil {
		drawn, _ := o.decode(t, o.encode(rng, t, limbs))
		needed := impose(drawn, o.implicit)
		for i := range needed {
			x, _ := needed[i].Times(o.Scale).Constant()
			for j := len(o.Limb) - 1; j >= 0 && !needed[i].Equal(drawn[i]); j-- {
				limbs[i][j] = new(big.Int).Rsh(x, uint(o.Shift[j])).Uint64()
				x.And(x, spec.Ones(o.Shift[j]))
			}
		}
	}
	return o.encode(rng, t, limbs)
}

// correct reports whether a call left its formula's value, within bounds.
func (o laneOracle) correct(arguments [][]uint64, result []uint64) bool {
	v := spec.Values{spec.Implicit: {o.implicit}}
	for i, p := range o.claim.Params {
		if p.ParamType == spec.BitType {
			v[p.Name] = []poly{o.Constant(int64(arguments[i][0]))}
		} else if p.Input {
			v[p.Name], _ = o.decode(p.ParamType, arguments[i])
		}
	}
	out := o.claim.Params[0]
	got, inBounds := o.decode(out.ParamType, result)
	return inBounds && slices.EqualFunc(got, o.claim.Outputs(v)[out.Name], poly.Equal)
}
