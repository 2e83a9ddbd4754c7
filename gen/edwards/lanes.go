package main

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/lanes"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

func named(name string) *formula.Formula {
	return formulas[slices.IndexFunc(formulas, func(d documented) bool { return d.Name == name })].Formula
}

// wideStep is ladderStep rearranged to be two products deep instead of three. The
// state has UX and UZ, which are u times X3 and Z3, in place of a product by u.
// And 121666·(aa - bb) is 1016x·479z for the point that is doubled, which leaves
// constants small enough for shifts.
var wideStep = formula.MustParse("wideStep", `
	a = X2 + Z2
	b = X2 - Z2
	c = X3 + Z3
	d = X3 - Z3
	uc = UX + UZ
	ud = UX - UZ
	x = flip ? X3 : X2
	x = 8*x
	t = 8*x
	x = 16*t - x
	z = flip ? Z3 : Z2
	t = 16*z
	t = 2*t
	z = 15*t - z
	a2 = a
	b2 = b
	swap a, c if flip
	swap b, d if flip

	da = d * a
	cb = c * b
	aa = a^2
	bb = b^2
	uda = ud * a2
	ucb = uc * b2
	f = x * z

	swap da, cb if flip
	e = aa - bb
	f = f + bb
	c = da + cb
	d = da - cb
	uc = uda + ucb
	ud = uda - ucb
	X2 = aa * bb
	Z2 = e * f
	X3 = c^2
	Z3 = d * ud
	UX = uc * c
	UZ = ud^2
`, formula.Pointer("s", wideLadder, "X2 Z2 X3 Z3 UX UZ"), formula.Bit("flip"))

// writeLanes writes the IFMA kernels.
func writeLanes() {
	layout := lanes.NewLayout(field)
	var kernels []lanes.Kernel
	for _, name := range []string{"ladderStep", "double", "cache", "addCached"} {
		kernels = append(kernels, lanes.Across(named(name), layout, 4))
	}
	for _, name := range []string{"cache", "addAffine"} {
		kernels = append(kernels, lanes.Parallel(named(name), layout))
	}
	kernels = append(kernels, lanes.Across(wideStep, layout, 8))

	f := x86.NewFile()
	declarations := []byte("//go:build !purego\n\npackage curve25519\n\n" + lanesContract)
	for _, k := range kernels {
		k.Emit(f)
		declarations = fmt.Appendf(declarations, "\n//go:noescape\nfunc %s%s\n", k.Name, k.Signature())
	}
	f.Write(dir + "lanes_amd64.s")
	output.WriteGo(dir+"lanes_kernels_amd64.go", declarations)
}

const lanesContract = `// Each kernel needs backend.IFMA, and computes its twin in elements.go.
// That of wideStepAcross is ladderStepElements, with u·X3 and u·Z3 in two more lanes.
// An element is five limbs in radix 2^51, each at most 2^51 + 2^24, in and out.
//
// An Across kernel has one point, indexed by limb and then by coordinate. A
// Parallel kernel has eight, indexed by coordinate, limb and point, and never
// subtracts.
`
