package main

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A field is what the prover takes on trust about one modulus. Nothing here
// comes from the generators or from the code being proved.
type field struct {
	p *big.Int

	// The number of limbs at 64 and 32 bits of an unsaturated field, and zero
	// for a Montgomery field.
	limbs64, limbs32 int
}

// The moduli are from NIST SP 800-186, section 3.2.1, and RFC 8032, section 5.1.
var fields = map[string]field{
	"p224":   {p: sum(pow2(224), neg(pow2(96)), pow2(0))},
	"p256":   {p: sum(pow2(256), neg(pow2(224)), pow2(192), pow2(96), neg(pow2(0)))},
	"p384":   {p: sum(pow2(384), neg(pow2(128)), neg(pow2(96)), pow2(32), neg(pow2(0)))},
	"p521":   {p: ones(521), limbs64: 9, limbs32: 19},
	"f25519": {p: sum(pow2(255), big.NewInt(-19)), limbs64: 5, limbs32: 10},

	"p224scalar": {p: number("0xffffffff_ffffffff_ffffffff_ffff16a2_e0b8f03e_13dd2945_5c5c2a3d")},
	"p256scalar": {p: number("0xffffffff_00000000_ffffffff_ffffffff_bce6faad_a7179e84_f3b9cac2_fc632551")},
	"p384scalar": {p: number("0xffffffff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff" +
		"_c7634d81_f4372ddf_581a0db2_48b0a77a_ecec196a_ccc52973")},
	"p521scalar": {p: number("0x1ff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff_fffffffa" +
		"_51868783_bf2f966b_7fcc0148_f709a5d0_3bb5c9b8_899c47ae_bb6fb71e_91386409")},
	"f25519scalar": {p: sum(pow2(252), number("27742317777372353535851937790883648493"))},
}

// A kind is a type of parameter. Its bounds are assumed of every input of the
// kind and proved of every output, which is why functions can be chained.
type kind struct {
	sym.Layout
	width int    // of the Go word that holds a limb
	name  string // of the Go type, if it has one
}

func (k kind) named(name string) kind {
	k.name = name
	return k
}

// words is n words of w bits with any contents.
func words(n, w int) kind {
	k := kind{width: w}
	for i := range n {
		k.Shift, k.Limb = append(k.Shift, i*w), append(k.Limb, ones(w))
	}
	return k
}

// upTo is the numbers from 0 to limit in as few words of w bits as hold them.
func upTo(limit *big.Int, w int) kind {
	top := (limit.BitLen() - 1) / w
	k := words(top+1, w)
	k.Limb[top], k.Max = new(big.Int).Rsh(limit, uint(top*w)), limit
	return k
}

// reduced is the numbers below p.
func (f field) reduced(w int) kind { return upTo(sum(f.p, big.NewInt(-1)), w) }

// unsaturated is the layout whose limb i starts at bit ceil(i*bits/limbs) and
// is at most slack times the weight of the next.
func (f field) unsaturated(w int, slack int64) kind {
	n := f.limbs64
	if w == 32 {
		n = f.limbs32
	}
	start := func(i int) int { return (i*f.p.BitLen() + n - 1) / n }
	k := kind{width: w}
	for i := range n {
		k.Shift = append(k.Shift, start(i))
		k.Limb = append(k.Limb, new(big.Int).Lsh(big.NewInt(slack), uint(start(i+1)-start(i))))
	}
	return k
}

func (f field) tight(w int) kind { return f.unsaturated(w, 1).named("tightFieldElement") }

func (f field) loose(w int) kind { return f.unsaturated(w, 3).named("looseFieldElement") }

// saturated is the layout of an unsaturated field's kernels: full words, the
// last of which is at most 2^(bits mod 64).
func (f field) saturated() kind {
	top := f.p.BitLen() / 64
	k := words(top+1, 64)
	k.Limb[top] = pow2(f.p.BitLen() % 64)
	return k
}

func pow2(k int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(k)) }

func ones(k int) *big.Int { return sum(pow2(k), big.NewInt(-1)) }

func neg(x *big.Int) *big.Int { return new(big.Int).Neg(x) }

func sum(terms ...*big.Int) *big.Int {
	s := new(big.Int)
	for _, t := range terms {
		s.Add(s, t)
	}
	return s
}

func number(s string) *big.Int {
	n, ok := new(big.Int).SetString(s, 0)
	if !ok {
		panic("prove: bad number " + s)
	}
	return n
}
