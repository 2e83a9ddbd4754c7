package main

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scalar"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

type (
	// A poly is a polynomial in the coordinates of a kernel's inputs.
	poly = modpoly.Poly
	// values gives the elements of parameters, by name. A bit is one constant.
	values map[string][]poly
)

// A paramType is what a parameter points to. An input may be at the same address as an
// output of its type.
type paramType struct {
	name     string
	elements int // 0 for a word that is 0 or 1
	lanes    int // of each bundle, in a vector kernel
}

var (
	bitType     = paramType{name: "bit"}
	elementType = paramType{name: "element", elements: 1}
)

// A param is one parameter of a fused kernel.
type param struct {
	name string
	paramType
	input, output bool
}

func input(name string, s paramType) param   { return param{name, s, true, false} }
func output(name string, s paramType) param  { return param{name, s, false, true} }
func updated(name string, s paramType) param { return param{name, s, true, true} }

// A pointClaim says that a kernel's outputs are some polynomials in its inputs.
type pointClaim struct {
	params  []param
	outputs func(inputs values) values
}

// A curve is the specification of one package under curveRoot.
type curve struct {
	field
	kernels   map[string]pointClaim
	limbFiles map[string]map[string]claim // Go on limbs, by file and function
	lanes     []laneSpec
}

// representation returns how kernels hold x: as limbs in a layout, congruent to
// x times a factor.
func (f field) representation() (sym.Layout, poly) {
	if f.limbs64 != 0 {
		return f.saturated().Layout, f.constant(1)
	}
	l := f.reduced(64).Layout
	return l, modpoly.Const(f.p, pow2(64*len(l.Limb)))
}

func (f field) constant(c int64) poly { return modpoly.Const(f.p, big.NewInt(c)) }

// pointClaims returns the claims of the curves' scalar assembly.
func pointClaims() (all []machine.Claim) {
	for _, dir := range slices.Sorted(maps.Keys(curves)) {
		c := curves[dir]
		for _, name := range slices.Sorted(maps.Keys(c.kernels)) {
			all = append(all, onEachModel("point", dir, name, func(k *machine.Kernel) error { return c.proveSteps(k, c.kernels[name]) })...)
		}
	}
	return all
}

// forEachBits calls prove for each value of the word parameters, until it fails.
func (claim pointClaim) forEachBits(prove func(bits map[string]uint64) error) error {
	var bits []string
	for _, p := range claim.params {
		if p.paramType == bitType {
			bits = append(bits, p.name)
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

// aliases returns the outputs that may have the address of p.
func (claim pointClaim) aliases(p param) (outputs []string) {
	for _, q := range claim.params {
		if !p.output && q.output && p.paramType == q.paramType {
			outputs = append(outputs, q.name)
		}
	}
	return outputs
}

// variables returns a claim's inputs: its bits, and a variable for each element.
func (f field) variables(claim pointClaim, bits map[string]uint64) values {
	inputs := values{}
	for name, bit := range bits {
		inputs[name] = []poly{f.constant(int64(bit))}
	}
	for _, p := range claim.params {
		for i := 0; p.input && i < p.elements; i++ {
			inputs[p.name] = append(inputs[p.name], modpoly.Var(f.p, fmt.Sprintf("%s.%d", p.name, i)))
		}
	}
	return inputs
}

// proveSteps cuts a kernel into steps, and proves its claim.
func (f field) proveSteps(kernel *machine.Kernel, claim pointClaim) error {
	k := &steps.Kernel{Pos: asmLine(kernel.Text.Pos), P: f.p}
	k.Layout, _ = f.representation()
	var params []scalar.Param
	for _, p := range claim.params {
		params = append(params, scalar.Param{Name: p.name, Words: p.elements * len(k.Layout.Limb), Written: p.output, Aliases: claim.aliases(p)})
		k.Params = append(k.Params, steps.Param{Name: p.name, Elements: p.elements, Input: p.input, Output: p.output})
	}
	stretches, err := scalar.Record(kernel, params, true)
	if err != nil {
		return err
	}
	for _, s := range stretches {
		k.Steps = append(k.Steps, s.Step(func(steps.Place) bool { return true }))
	}
	return claim.forEachBits(func(bits map[string]uint64) error { return f.compare(k, claim, bits) })
}

// compare proves a claim for one value of each bit.
func (f field) compare(k *steps.Kernel, claim pointClaim, bits map[string]uint64) error {
	_, scale := f.representation()
	inputs, held := f.variables(claim, bits), values{}
	for name, elements := range inputs {
		for _, x := range elements {
			held[name] = append(held[name], x.Times(scale))
		}
	}
	got, err := k.Outputs(held, bits)
	if err != nil {
		return err
	}
	want := claim.outputs(inputs)
	for _, p := range claim.params {
		for i := 0; p.output && i < p.elements; i++ {
			if !got[p.name][i].Equal(want[p.name][i].Times(scale)) {
				return &sym.Failure{Pos: k.Pos, Reason: fmt.Sprintf("formula: element %d of %s is not the specified polynomial", i, p.name)}
			}
		}
	}
	return nil
}
