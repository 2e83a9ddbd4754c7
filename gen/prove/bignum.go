package main

import (
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scalar"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
)

const bignumRoot = "rsa/internal/bignum"

func bignumClaims() (all []machine.Claim) {
	claims := spec.MontgomeryClaims()
	for _, name := range slices.Sorted(maps.Keys(claims)) {
		all = append(all, onEachModel("montgomery", bignumRoot, name, func(k *machine.Kernel) error { return proveMontgomery(claims[name], k) })...)
	}
	return append(all, machine.Claim{Functions: bignumRoot + `\.addMulKernel`, Family: "row", Prove: proveRow})
}

// montgomeryParams returns the kernel's.
func montgomeryParams(c spec.MontgomeryClaim) []scalar.Param {
	params := []scalar.Param{{Name: "z", Words: c.N, Written: true}}
	for _, name := range slices.Concat(c.Factors, []string{"m"}) {
		params = append(params, scalar.Param{Name: name, Words: c.N})
	}
	return append(params, scalar.Param{Name: "t", Words: c.ScratchWords(), Written: true}, scalar.Param{Name: "m0inv"})
}

func proveMontgomery(c spec.MontgomeryClaim, k *machine.Kernel) error {
	whole, err := scalar.Record(k, montgomeryParams(c), false)
	if err != nil {
		return err
	}
	program, outputs := whole[0].Leaves(func(p steps.Place) bool { return p.Name == "z" })
	return exact.Run(asmLine(k.Text.Pos), func(m *exact.Machine) {
		words := map[string][]*exact.Word{}
		for _, name := range slices.Concat(c.Factors, []string{"m"}) {
			words[name] = m.Input(c.N)
		}
		x, y, modulus := words["x"], words[c.Factors[len(c.Factors)-1]], words["m"]
		words["m0inv"] = []*exact.Word{m.NegatedInverse(modulus[0])}
		inputs, z := make([]*exact.Word, len(program.Inputs)), make([]*exact.Word, c.N)
		for i, t := range program.Inputs {
			if p := whole[0].Place(t); words[p.Name] != nil {
				inputs[i] = words[p.Name][p.Index()]
			}
		}
		for i, w := range scalar.Run(program, m, inputs) {
			z[outputs[i].Index()] = w
		}
		if m.At(asmLine(k.Text.Pos)); slices.Contains(z, nil) {
			m.Fail("output: z[%d] is never written", slices.Index(z, nil))
		}
		s, difference, borrow := finalSubtraction(m, z)
		if len(m.Digits()) != c.N {
			m.Fail("identity: the quotient has %d digits, not %d", len(m.Digits()), c.N)
		}

		var product exact.Sum
		product.Add(1, c.N, s...)
		product.AddProduct(-1, x, y)
		product.AddProduct(-1, m.Digits(), modulus)
		m.Zero(&product, "s·R = x·y + q·m")

		// The difference is in [0, 2^64·R), so this makes borrow 1 exactly if s < m.
		var subtraction exact.Sum
		subtraction.Add(1, 0, difference...)
		subtraction.Add(-1, c.N+1, borrow)
		subtraction.Add(-1, 0, s...)
		subtraction.Add(1, 0, modulus...)
		m.Zero(&subtraction, "the subtraction of m")
	})
}

// finalSubtraction fails unless z is chosen by one borrow: s if that is 1, and
// otherwise the difference. Each of those gets a top word that z lacks. That
// they are what their names say is for the caller to prove.
func finalSubtraction(m *exact.Machine, z []*exact.Word) (s, difference []*exact.Word, borrow *exact.Word) {
	borrow, _, _ = z[0].Selection()
	for i, w := range z {
		bit, ifZero, ifOne := w.Selection()
		if bit == nil || bit != borrow {
			m.Fail("selection: z[%d] is not chosen by the final borrow", i)
		}
		s, difference = append(s, ifOne), append(difference, ifZero)
	}
	top, topOfDifference := borrow.Subtraction()
	if top == nil {
		m.Fail("selection: z is not chosen by a borrow")
	}
	return append(s, top), append(difference, topOfDifference), borrow
}
