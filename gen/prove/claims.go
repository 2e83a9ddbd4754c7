package main

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A claim is what one function must do.
type claim struct {
	params []kind // the output, then the inputs
	holds  relation
}

// A relation fails the machine unless it holds between the parameters' limbs.
type relation func(m *sym.Machine, params []kind, limbs [][]*sym.Value)

func must(r relation, params ...kind) claim { return claim{params, r} }

// A formula computes a result from the numbers a and b, here in[0] and in[1].
type formula struct {
	text string
	of   func(m *sym.Machine, in []*sym.Value) *sym.Value
}

var (
	aTimesB = formula{"a*b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Mul(in[0], in[1]) }}
	aTimesA = formula{"a*a", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Mul(in[0], in[0]) }}
	aPlusB  = formula{"a+b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Add(in[0], in[1]) }}
	aMinusB = formula{"a-b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Sub(in[0], in[1]) }}
	justA   = formula{"a", func(m *sym.Machine, in []*sym.Value) *sym.Value { return in[0] }}
	a121666 = formula{"121666*a", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Mul(in[0], m.Uint(121666)) }}
)

// congruent is the relation out = x * 2^exp (mod p).
func (f field) congruent(x formula, exp int) relation {
	return func(m *sym.Machine, params []kind, limbs [][]*sym.Value) {
		var n []*sym.Value
		for i, k := range params {
			n = append(n, m.Number(limbs[i], k.Layout))
		}
		diff := m.Sub(m.Shl(n[0], max(-exp, 0)), m.Shl(x.of(m, n[1:]), max(exp, 0)))
		pos, ok := m.Divisible(diff, f.p)
		if ok {
			return
		}
		if pos != "" {
			m.At(pos)
		}
		if exp != 0 {
			m.Fail("congruence: out = %s * 2^%d (mod p) is not proved", x.text, exp)
		}
		m.Fail("congruence: out = %s (mod p) is not proved", x.text)
	}
}

// montgomery returns the claims of the four operations on elements of kind k,
// whose names have a suffix.
func (f field) montgomery(k kind, suffix string) map[string]claim {
	r := len(k.Limb) * k.width
	return map[string]claim{
		"mul" + suffix:    must(f.congruent(aTimesB, -r), k, k, k),
		"square" + suffix: must(f.congruent(aTimesA, -r), k, k),
		"add" + suffix:    must(f.congruent(aPlusB, 0), k, k, k),
		"sub" + suffix:    must(f.congruent(aMinusB, 0), k, k, k),
	}
}

// kernelClaims returns the claims of a field's assembly, if it has any.
func (f field) kernelClaims() map[string]claim {
	if f.limbs64 != 0 {
		return nil
	}
	return f.montgomery(f.reduced(64), "Kernel")
}

// limbClaims returns the claims of a field's Go on words of w bits.
func (f field) limbClaims(w int) map[string]claim {
	bytes := f.reduced(8)
	if f.limbs64 != 0 {
		tight, loose := f.tight(w), f.loose(w)
		return map[string]claim{
			"carryMul":    must(f.congruent(aTimesB, 0), tight, loose, loose),
			"carrySquare": must(f.congruent(aTimesA, 0), tight, loose),
			"carryAdd":    must(f.congruent(aPlusB, 0), tight, tight, tight),
			"carrySub":    must(f.congruent(aMinusB, 0), tight, tight, tight),
			"toBytes":     must(f.congruent(justA, 0), bytes, tight),
			"fromBytes":   must(f.congruent(justA, 0), tight, upTo(ones(f.p.BitLen()), 8)),
		}
	}
	plain := f.reduced(w)
	mont, non := plain.named("montgomeryDomainFieldElement"), plain.named("nonMontgomeryDomainFieldElement")
	c := f.montgomery(mont, "")
	c["fromMontgomery"] = must(f.congruent(justA, -len(plain.Limb)*w), non, mont)
	c["toBytes"] = must(f.congruent(justA, 0), bytes, plain)
	c["fromBytes"] = must(f.congruent(justA, 0), plain, bytes)
	return c
}

// reducesWords is the claim that saturated limbs are brought below p.
func (f field) reducesWords() claim {
	return must(f.congruent(justA, 0), f.reduced(64), f.saturated())
}

// halves is the claim that out = a/2, on the plain limbs of an Element.
func (f field) halves(w int) claim {
	k := f.reduced(w)
	if f.limbs64 != 0 {
		k = f.tight(w).named("")
	}
	return must(f.congruent(justA, -1), k, k)
}

// proveAmong proves the one of the claims that has fn's name.
func proveAmong(claims map[string]claim, fn *sym.Function) error {
	c, ok := claims[fn.Name]
	if !ok {
		return &sym.Failure{Pos: fn.Pos, Reason: "no claim: the specification does not know this function"}
	}
	return c.prove(fn)
}

func (c claim) prove(fn *sym.Function) error {
	// The Go types must be the kinds, or callers could pass what the proof
	// does not cover.
	if !slices.EqualFunc(fn.Params, c.params, func(p sym.Param, k kind) bool {
		return p.Len == len(k.Limb) && p.Type == k.name && p.Width == k.width
	}) {
		return &sym.Failure{Pos: fn.Pos, Reason: fmt.Sprintf("composition: the parameters %v are not those specified", fn.Params)}
	}
	var inputs []sym.Layout
	for _, k := range c.params[1:] {
		inputs = append(inputs, k.Layout)
	}
	return sym.Prove(fn, inputs, func(m *sym.Machine, limbs [][]*sym.Value) {
		// The relation comes first, because the bounds use what it learns.
		c.holds(m, c.params, limbs)
		m.InBounds(limbs[0], c.params[0].Layout, m.StoredAt)
	})
}
