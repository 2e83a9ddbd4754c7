package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// laneClaims has a claim for each vector kernel of the curves.
func laneClaims() (claims []machine.Claim) {
	for _, dir := range slices.Sorted(maps.Keys(curves)) {
		for _, s := range curves[dir].lanes {
			for _, name := range slices.Sorted(maps.Keys(s.kernels)) {
				claims = append(claims, machine.Claim{Functions: regexp.QuoteMeta(dir + "." + amd64.qualify(name)), Family: "lanes", Prove: curves[dir].proveLanes})
			}
		}
	}
	return claims
}

// laneSpec returns the specification that has a claim for a vector kernel.
func (c curve) laneSpec(kernel string) (s laneSpec, ok bool) {
	for _, s := range c.lanes {
		if _, ok := s.kernels[kernel]; ok {
			return s, true
		}
	}
	return s, false
}

// proveLanes proves the claim for a vector kernel.
func (c curve) proveLanes(k *machine.Kernel) error {
	s, _ := c.laneSpec(k.Name)
	claim, pos := s.kernels[k.Name], asmLine(k.Text.Pos)
	if !slices.EqualFunc(claim.params, k.Params, s.declared) {
		return fmt.Errorf("%s: composition: the Go declaration does not have the claim's parameters", pos)
	}
	return claim.forEachBits(func(bits map[string]uint64) error {
		return factor.Run(pos, c.p, func(f *factor.Machine) {
			inputs := c.variables(claim, bits)
			inputs[implicit] = []poly{modpoly.Var(c.p, implicit)}
			for _, p := range claim.params {
				if impose := s.invariants[p.paramType.name]; impose != nil && p.input {
					inputs[p.name] = impose(inputs[p.name], inputs[implicit][0])
				}
			}
			want := claim.outputs(inputs)
			terms := factor.Terms{Machine: f, File: k.Text.Pos.File, Values: map[*term.Term]*factor.Value{}}
			err := k.Prove(func(m *machine.Machine) {
				for name, bit := range bits {
					m.SetArgument(name, m.Const(64, bit))
				}
				s.pass(m, terms, claim, inputs)
				m.AtReturn = func() {
					for _, p := range claim.params {
						if p.output {
							elements := s.result(m, terms, p)
							f.At(pos)
							s.check(f, p.name, elements, want[p.name])
						}
					}
				}
			})
			if refusal, ok := err.(*machine.Refusal); ok {
				f.At(fmt.Sprintf("%s:%d", refusal.File, refusal.Line))
				f.Fail("%s", refusal.Reason)
			} else if err != nil {
				f.Fail("%v", err)
			}
		})
	})
}

// declared reports whether Go's parameter q is the claim's p.
func (s laneSpec) declared(p param, q machine.Param) bool {
	if p.paramType == bitType {
		return p.name == q.Name && q.Kind == machine.Word && q.Size == 8
	}
	return p.name == q.Name && q.Kind == machine.Pointer && q.Size == 8*len(s.words(p.paramType))
}

// pass fills the inputs. An output may be the same array as any input of its size.
func (s laneSpec) pass(m *machine.Machine, terms factor.Terms, claim pointClaim, inputs values) {
	for _, p := range claim.params {
		if p.paramType == bitType || !p.input {
			continue
		}
		array, words := m.Array(p.name), s.words(p.paramType)
		array.Writable = p.output
		for _, q := range claim.params {
			if !p.output && q.output && len(s.words(q.paramType)) == len(words) {
				array.Same = append(array.Same, m.Array(q.name))
			}
		}
		var elements [][]*factor.Value
		for _, x := range inputs[p.name] {
			elements = append(elements, terms.Input(s.Layout, x.Times(s.scale)))
		}
		for _, w := range words {
			t := m.Junk(64)
			if array.Initial = append(array.Initial, machine.Join(t)...); w.times != nil {
				terms.Values[t] = terms.Scale(elements[w.element][w.limb], w.times)
			}
		}
	}
}

// result returns the limbs of each element of an output, which must be bundles.
func (s laneSpec) result(m *machine.Machine, terms factor.Terms, p param) [][]*factor.Value {
	elements := make([][]*factor.Value, p.elements)
	for i, w := range s.words(p.paramType) {
		if w.times != nil {
			elements[w.element] = append(elements[w.element], terms.Value(m.Word(m.Array(p.name).Contents(8*i, 8))))
		}
	}
	return elements
}

// check fails unless an output's elements are the wanted ones, within bounds. A
// limb that is within them is not negative, so its lane holds the limb itself.
func (s laneSpec) check(m *factor.Machine, output string, elements [][]*factor.Value, want []poly) {
	for i, limbs := range elements {
		if !m.Polynomial(limbs, s.Layout).Equal(want[i].Times(s.scale)) {
			m.Fail("formula: element %d of %s is not the specified polynomial", i, output)
		}
		for j, limb := range limbs {
			if lo, hi := limb.Range(); lo.Sign() < 0 || hi.Cmp(s.Limb[j]) > 0 {
				m.Fail("output bound: limb %d of element %d of %s is in [%#x, %#x], not [0, %#x]", j, i, output, lo, hi, s.Limb[j])
			}
		}
	}
}
