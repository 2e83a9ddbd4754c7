package spec

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A Field is what the prover takes on trust about one modulus. Nothing here
// comes from the generators or from the code being proved.
type Field struct {
	P *big.Int

	// The number of limbs at 64 and 32 bits of an unsaturated field, and zero
	// for a Montgomery field.
	limbs64, limbs32 int
}

// The moduli are from NIST SP 800-186, section 3.2.1, and RFC 8032, section 5.1.
var Fields = map[string]Field{
	"p224":   {P: Sum(Pow2(224), neg(Pow2(96)), Pow2(0))},
	"p256":   {P: Sum(Pow2(256), neg(Pow2(224)), Pow2(192), Pow2(96), neg(Pow2(0)))},
	"p384":   {P: Sum(Pow2(384), neg(Pow2(128)), neg(Pow2(96)), Pow2(32), neg(Pow2(0)))},
	"p521":   {P: Ones(521), limbs64: 9, limbs32: 19},
	"f25519": {P: Sum(Pow2(255), big.NewInt(-19)), limbs64: 5, limbs32: 10},

	"p224scalar": {P: Number("0xffffffff_ffffffff_ffffffff_ffff16a2_e0b8f03e_13dd2945_5c5c2a3d")},
	"p256scalar": {P: Number("0xffffffff_00000000_ffffffff_ffffffff_bce6faad_a7179e84_f3b9cac2_fc632551")},
	"p384scalar": {P: Number("0xffffffff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff" +
		"_c7634d81_f4372ddf_581a0db2_48b0a77a_ecec196a_ccc52973")},
	"p521scalar": {P: Number("0x1ff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff_ffffffff_fffffffa" +
		"_51868783_bf2f966b_7fcc0148_f709a5d0_3bb5c9b8_899c47ae_bb6fb71e_91386409")},
	"f25519scalar": {P: Sum(Pow2(252), Number("27742317777372353535851937790883648493"))},
}

// A Kind is a type of parameter. Its bounds are assumed of every input of the
// kind and proved of every output, which is why functions can be chained.
type Kind struct {
	sym.Layout
	Width int    // of the Go word that holds a limb
	Name  string // of the Go type, if it has one
}

func (k Kind) Named(name string) Kind {
	k.Name = name
	return k
}

// Words is n words of w bits with any contents.
func Words(n, w int) Kind {
	k := Kind{Width: w}
	for i := range n {
		k.Shift, k.Limb = append(k.Shift, i*w), append(k.Limb, Ones(w))
	}
	return k
}

// UpTo is the numbers from 0 to limit in as few words of w bits as hold them.
func UpTo(limit *big.Int, w int) Kind {
	top := (limit.BitLen() - 1) / w
	k := Words(top+1, w)
	k.Limb[top], k.Max = new(big.Int).Rsh(limit, uint(top*w)), limit
	return k
}

// Reduced is the numbers below p.
func (f Field) Reduced(w int) Kind { return UpTo(Sum(f.P, big.NewInt(-1)), w) }

// unsaturated is the layout whose limb i starts at bit ceil(i*bits/limbs) and
// is at most slack times the weight of the next.
func (f Field) unsaturated(w int, slack int64) Kind {
	n := f.limbs64
	if w == 32 {
		n = f.limbs32
	}
	start := func(i int) int { return (i*f.P.BitLen() + n - 1) / n }
	k := Kind{Width: w}
	for i := range n {
		k.Shift = append(k.Shift, start(i))
		k.Limb = append(k.Limb, new(big.Int).Lsh(big.NewInt(slack), uint(start(i+1)-start(i))))
	}
	return k
}

func (f Field) Tight(w int) Kind { return f.unsaturated(w, 1).Named("tightFieldElement") }

func (f Field) Loose(w int) Kind { return f.unsaturated(w, 3).Named("looseFieldElement") }

// saturated is the layout of an unsaturated field's kernels: full words, the
// last of which is at most 2^(bits mod 64).
func (f Field) saturated() Kind {
	top := f.P.BitLen() / 64
	k := Words(top+1, 64)
	k.Limb[top] = Pow2(f.P.BitLen() % 64)
	return k
}
