package main

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// A laneOracle checks calls of a vector kernel against its claim, on numbers.
type laneOracle struct {
	field
	laneSpec
	claim    pointClaim
	implicit poly
}

func newLaneOracle(tg laneTarget) laneOracle {
	s, _ := tg.laneSpec(tg.name)
	return laneOracle{tg.field, s, s.kernels[tg.name], tg.constant(0x123456789)}
}

// decode returns a parameter's elements, and whether its limbs are within bounds.
func (o laneOracle) decode(t paramType, words []uint64) (elements []poly, inBounds bool) {
	elements, inBounds = slices.Repeat([]poly{o.constant(0)}, t.elements), true
	seen := map[[2]int]bool{}
	for i, w := range o.words(t) {
		if w.times == nil || seen[[2]int{w.element, w.limb}] {
			continue
		}
		seen[[2]int{w.element, w.limb}] = true
		limb := new(big.Int).SetUint64(words[i] / w.times.Uint64())
		inBounds = inBounds && limb.Cmp(o.Limb[w.limb]) <= 0
		elements[w.element] = elements[w.element].Plus(o.of(limb.Lsh(limb, uint(o.Shift[w.limb]))))
	}
	inverse := o.over(o.constant(1), o.scale)
	for i, x := range elements {
		elements[i] = x.Times(inverse)
	}
	return elements, inBounds
}

// encode returns a parameter with the given limbs, and random padding.
func (o laneOracle) encode(rng *rand.Rand, t paramType, limbs [][]uint64) (words []uint64) {
	for _, w := range o.words(t) {
		if w.times == nil {
			words = append(words, rng.Uint64())
		} else {
			words = append(words, limbs[w.element][w.limb]*w.times.Uint64())
		}
	}
	return words
}

// inputs draws edge-valued arguments, the output's too, for n calls.
func (o laneOracle) inputs(rng *rand.Rand, n int) [][][]uint64 {
	calls := make([][][]uint64, n)
	for i := range calls {
		for _, p := range o.claim.params {
			calls[i] = append(calls[i], o.argument(rng, p.paramType))
		}
	}
	return calls
}

func (o laneOracle) argument(rng *rand.Rand, t paramType) []uint64 {
	if t == bitType {
		return []uint64{rng.Uint64N(2)}
	}
	limbs := make([][]uint64, t.elements)
	for i := range limbs {
		for _, limb := range o.Limb {
			most := limb.Uint64()
			limbs[i] = append(limbs[i], []uint64{0, most, most, rng.Uint64N(most)}[rng.IntN(4)])
		}
	}
	if impose := o.invariants[t.name]; impose != nil {
		drawn, _ := o.decode(t, o.encode(rng, t, limbs))
		needed := impose(drawn, o.implicit)
		for i := range needed {
			x, _ := needed[i].Times(o.scale).Constant()
			for j := len(o.Limb) - 1; j >= 0 && !needed[i].Equal(drawn[i]); j-- {
				limbs[i][j] = new(big.Int).Rsh(x, uint(o.Shift[j])).Uint64()
				x.And(x, ones(o.Shift[j]))
			}
		}
	}
	return o.encode(rng, t, limbs)
}

// correct reports whether a call left its formula's value, within bounds.
func (o laneOracle) correct(arguments [][]uint64, result []uint64) bool {
	v := values{implicit: {o.implicit}}
	for i, p := range o.claim.params {
		if p.paramType == bitType {
			v[p.name] = []poly{o.constant(int64(arguments[i][0]))}
		} else if p.input {
			v[p.name], _ = o.decode(p.paramType, arguments[i])
		}
	}
	out := o.claim.params[0]
	got, inBounds := o.decode(out.paramType, result)
	return inBounds && slices.EqualFunc(got, o.claim.outputs(v)[out.name], poly.Equal)
}
