package main

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// proveAmong proves the one of the claims that has fn's name.
func proveAmong(claims map[string]spec.LimbClaim, fn *sym.Function) error {
	c, ok := claims[fn.Name]
	if !ok {
		return &sym.Failure{Pos: fn.Pos, Reason: "no claim: the specification does not know this function"}
	}
	return proveLimbs(c, fn)
}

func proveLimbs(c spec.LimbClaim, fn *sym.Function) error {
	// The Go types must be the kinds, or callers could pass what the proof
	// does not cover.
	if !slices.EqualFunc(fn.Params, c.Params, func(p sym.Param, k spec.Kind) bool {
		return p.Len == len(k.Limb) && p.Type == k.Name && p.Width == k.Width
	}) {
		return &sym.Failure{Pos: fn.Pos, Reason: fmt.Sprintf("composition: the parameters %v are not those specified", fn.Params)}
	}
	var inputs []sym.Layout
	for _, k := range c.Params[1:] {
		inputs = append(inputs, k.Layout)
	}
	return sym.Prove(fn, inputs, func(m *sym.Machine, limbs [][]*sym.Value) {
		// The relation comes first, because the bounds use what it learns.
		c.Holds(m, c.Params, limbs)
		m.InBounds(limbs[0], c.Params[0].Layout, m.StoredAt)
	})
}
