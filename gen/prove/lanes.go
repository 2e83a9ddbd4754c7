package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// laneClaims has a claim for each vector kernel of the curves.
func laneClaims() (claims []machine.Claim) {
	for _, dir := range slices.Sorted(maps.Keys(spec.Curves)) {
		for _, s := range spec.Curves[dir].Lanes {
			for _, name := range slices.Sorted(maps.Keys(s.Kernels)) {
				claims = append(claims, machine.Claim{Functions: regexp.QuoteMeta(dir + "." + amd64.qualify(name)), Family: "lanes", Prove: func(k *machine.Kernel) error { return proveLanes(spec.Curves[dir], k) }})
			}
		}
	}
	return claims
}

// laneSpecOf returns the specification that has a claim for a vector kernel.
func laneSpecOf(c spec.Curve, kernel string) (s spec.LaneSpec, ok bool) {
	for _, s := range c.Lanes {
		if _, ok := s.Kernels[kernel]; ok {
			return s, true
		}
	}
	return s, false
}

// proveLanes proves the claim for a vector kernel.
func proveLanes(c spec.Curve, k *machine.Kernel) error {
	s, _ := laneSpecOf(c, k.Name)
	claim, pos := s.Kernels[k.Name], asmLine(k.Text.Pos)
	if !slices.EqualFunc(claim.Params, k.Params, func(p spec.Param, q machine.Param) bool { return declaredAs(s, p, q) }) {
		return fmt.Errorf("%s: composition: the Go declaration does not have the claim's parameters", pos)
	}
	return forEachBits(claim, func(bits map[string]uint64) error {
		return factor.Run(pos, c.P, func(f *factor.Machine) {
			inputs := variables(c.Field, claim, bits)
			inputs[spec.Implicit] = []poly{modpoly.Var(c.P, spec.Implicit)}
			for _, p := range claim.Params {
				if impose := s.Invariants[p.ParamType.Name]; impose != nil && p.Input {
					inputs[p.Name] = impose(inputs[p.Name], inputs[spec.Implicit][0])
				}
			}
			want := claim.Outputs(inputs)
			terms := factor.Terms{Machine: f, File: k.Text.Pos.File, Values: map[*term.Term]*factor.Value{}}
			err := k.Prove(func(m *machine.Machine) {
				for name, bit := range bits {
					m.SetArgument(name, m.Const(64, bit))
				}
				passLanes(s, m, terms, claim, inputs)
				m.AtReturn = func() {
					for _, p := range claim.Params {
						if p.Output {
							elements := laneResult(s, m, terms, p)
							f.At(pos)
							checkLanes(s, f, p.Name, elements, want[p.Name])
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

// declaredAs reports whether Go's parameter q is the claim's p.
func declaredAs(s spec.LaneSpec, p spec.Param, q machine.Param) bool {
	if p.ParamType == spec.BitType {
		return p.Name == q.Name && q.Kind == machine.Word && q.Size == 8
	}
	return p.Name == q.Name && q.Kind == machine.Pointer && q.Size == 8*len(s.Words(p.ParamType))
}

// passLanes fills the inputs.
func passLanes(s spec.LaneSpec, m *machine.Machine, terms factor.Terms, claim spec.PointClaim, inputs spec.Values) {
	for _, p := range claim.Params {
		if p.ParamType == spec.BitType || !p.Input {
			continue
		}
		array, words := m.Array(p.Name), s.Words(p.ParamType)
		array.Writable = p.Output
		var elements [][]*factor.Value
		for _, x := range inputs[p.Name] {
			elements = append(elements, terms.Input(s.Layout, x.Times(s.Scale)))
		}
		for _, w := range words {
			t := m.Junk(64)
			if array.Initial = append(array.Initial, machine.Join(t)...); w.Times != nil {
				terms.Values[t] = terms.Scale(elements[w.Element][w.Limb], w.Times)
			}
		}
	}
}

// laneResult returns the limbs of each element of an output, which must be bundles.
func laneResult(s spec.LaneSpec, m *machine.Machine, terms factor.Terms, p spec.Param) [][]*factor.Value {
	elements := make([][]*factor.Value, p.Elements)
	for i, w := range s.Words(p.ParamType) {
		if w.Times != nil {
			elements[w.Element] = append(elements[w.Element], terms.Value(m.Word(m.Array(p.Name).Contents(8*i, 8))))
		}
	}
	return elements
}

// checkLanes fails unless an output's elements are the wanted ones, within bounds. A
// limb that is within them is not negative, so its lane holds the limb itself.
func checkLanes(s spec.LaneSpec, m *factor.Machine, output string, elements [][]*factor.Value, want []poly) {
	for i, limbs := range elements {
		if !m.Polynomial(limbs, s.Layout).Equal(want[i].Times(s.Scale)) {
			m.Fail("formula: element %d of %s is not the specified polynomial", i, output)
		}
		for j, limb := range limbs {
			if lo, hi := limb.Range(); lo.Sign() < 0 || hi.Cmp(s.Limb[j]) > 0 {
				m.Fail("output bound: limb %d of element %d of %s is in [%#x, %#x], not [0, %#x]", j, i, output, lo, hi, s.Limb[j])
			}
		}
	}
}
