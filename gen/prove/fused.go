package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scalar"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

type poly = modpoly.Poly

// pointClaims returns the claims of the curves' scalar assembly.
func pointClaims() (all []machine.Claim) {
	for _, dir := range slices.Sorted(maps.Keys(spec.Curves)) {
		c := spec.Curves[dir]
		for _, name := range slices.Sorted(maps.Keys(c.Kernels)) {
			all = append(all, onEachModel("point", dir, name, func(k *machine.Kernel) error { return proveSteps(c.Field, k, c.Kernels[name]) })...)
		}
	}
	return all
}

// forEachBits calls prove for each value of the word parameters, until it fails.
func forEachBits(claim spec.PointClaim, prove func(bits map[string]uint64) error) error {
	var bits []string
	for _, p := range claim.Params {
		if p.ParamType == spec.BitType {
			bits = append(bits, p.Name)
		}
	}
	for choice := range uint64(1) << len(bits) {
		chosen := map[string]uint64{}
		for i, name := range bits {
			chosen[name] = choice >> i & 1
		}
		if err := prove(chosen); err != nil && len(bits) > 0 {
			return fmt.Errorf("%w, with %v", err, chosen)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// variables returns a claim's inputs: its bits, and a variable for each element.
func variables(f spec.Field, claim spec.PointClaim, bits map[string]uint64) spec.Values {
	inputs := spec.Values{}
	for name, bit := range bits {
		inputs[name] = []poly{f.Constant(int64(bit))}
	}
	for _, p := range claim.Params {
		for i := 0; p.Input && i < p.Elements; i++ {
			inputs[p.Name] = append(inputs[p.Name], modpoly.Var(f.P, fmt.Sprintf("%s.%d", p.Name, i)))
		}
	}
	return inputs
}

// proveSteps cuts a kernel into steps, and proves its claim.
func proveSteps(f spec.Field, kernel *machine.Kernel, claim spec.PointClaim) error {
	k := &steps.Kernel{Pos: asmLine(kernel.Text.Pos), P: f.P}
	k.Layout, _ = f.Representation()
	var params []scalar.Param
	for _, p := range claim.Params {
		params = append(params, scalar.Param{Name: p.Name, Words: p.Elements * len(k.Layout.Limb), Written: p.Output})
		k.Params = append(k.Params, steps.Param{Name: p.Name, Elements: p.Elements, Input: p.Input, Output: p.Output})
	}
	stretches, err := scalar.Record(kernel, params, true)
	if err != nil {
		return err
	}
	for _, s := range stretches {
		k.Steps = append(k.Steps, s.Step(func(steps.Place) bool { return true }))
	}
	return forEachBits(claim, func(bits map[string]uint64) error { return compareSteps(f, k, claim, bits) })
}

// compareSteps proves a claim for one value of each bit.
func compareSteps(f spec.Field, k *steps.Kernel, claim spec.PointClaim, bits map[string]uint64) error {
	_, scale := f.Representation()
	inputs, held := variables(f, claim, bits), spec.Values{}
	for name, elements := range inputs {
		for _, x := range elements {
			held[name] = append(held[name], x.Times(scale))
		}
	}
	got, err := k.Outputs(held, bits)
	if err != nil {
		return err
	}
	want := claim.Outputs(inputs)
	for _, p := range claim.Params {
		for i := 0; p.Output && i < p.Elements; i++ {
			if !got[p.Name][i].Equal(want[p.Name][i].Times(scale)) {
				return &sym.Failure{Pos: k.Pos, Reason: fmt.Sprintf("formula: element %d of %s is not the specified polynomial", i, p.Name)}
			}
		}
	}
	return nil
}
