package spec

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"

// A LimbClaim is what one function must do.
type LimbClaim struct {
	Params []Kind // the output, then the inputs
	Holds  relation
}

// A relation fails the machine unless it holds between the parameters' limbs.
type relation func(m *sym.Machine, params []Kind, limbs [][]*sym.Value)

func Must(r relation, params ...Kind) LimbClaim { return LimbClaim{params, r} }

// A Formula computes a result from the numbers a and b, here in[0] and in[1].
type Formula struct {
	Text string
	Of   func(m *sym.Machine, in []*sym.Value) *sym.Value
}

var (
	ATimesB = Formula{"a*b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Mul(in[0], in[1]) }}
	ATimesA = Formula{"a*a", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Mul(in[0], in[0]) }}
	APlusB  = Formula{"a+b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Add(in[0], in[1]) }}
	AMinusB = Formula{"a-b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Sub(in[0], in[1]) }}
	JustA   = Formula{"a", func(m *sym.Machine, in []*sym.Value) *sym.Value { return in[0] }}
	a121666 = Formula{"121666*a", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Mul(in[0], m.Uint(121666)) }}
)

// Congruent is the relation out = x * 2^exp (mod p).
func (f Field) Congruent(x Formula, exp int) relation {
	return func(m *sym.Machine, params []Kind, limbs [][]*sym.Value) {
		var n []*sym.Value
		for i, k := range params {
			n = append(n, m.Number(limbs[i], k.Layout))
		}
		diff := m.Sub(m.Shl(n[0], max(-exp, 0)), m.Shl(x.Of(m, n[1:]), max(exp, 0)))
		pos, ok := m.Divisible(diff, f.P)
		if ok {
			return
		}
		if pos != "" {
			m.At(pos)
		}
		if exp != 0 {
			m.Fail("congruence: out = %s * 2^%d (mod p) is not proved", x.Text, exp)
		}
		m.Fail("congruence: out = %s (mod p) is not proved", x.Text)
	}
}

// montgomery returns the claims of the four operations on elements of kind k,
// whose names have a suffix.
func (f Field) montgomery(k Kind, suffix string) map[string]LimbClaim {
	r := len(k.Limb) * k.Width
	return map[string]LimbClaim{
		"mul" + suffix:    Must(f.Congruent(ATimesB, -r), k, k, k),
		"square" + suffix: Must(f.Congruent(ATimesA, -r), k, k),
		"add" + suffix:    Must(f.Congruent(APlusB, 0), k, k, k),
		"sub" + suffix:    Must(f.Congruent(AMinusB, 0), k, k, k),
	}
}

// KernelClaims returns the claims of a field's assembly, if it has any.
func (f Field) KernelClaims() map[string]LimbClaim {
	if f.limbs64 != 0 {
		return nil
	}
	return f.montgomery(f.Reduced(64), "Kernel")
}

// LimbClaims returns the claims of a field's Go on words of w bits.
func (f Field) LimbClaims(w int) map[string]LimbClaim {
	bytes := f.Reduced(8)
	if f.limbs64 != 0 {
		tight, loose := f.Tight(w), f.Loose(w)
		return map[string]LimbClaim{
			"carryMul":    Must(f.Congruent(ATimesB, 0), tight, loose, loose),
			"carrySquare": Must(f.Congruent(ATimesA, 0), tight, loose),
			"carryAdd":    Must(f.Congruent(APlusB, 0), tight, tight, tight),
			"carrySub":    Must(f.Congruent(AMinusB, 0), tight, tight, tight),
			"toBytes":     Must(f.Congruent(JustA, 0), bytes, tight),
			"fromBytes":   Must(f.Congruent(JustA, 0), tight, UpTo(Ones(f.P.BitLen()), 8)),
		}
	}
	plain := f.Reduced(w)
	mont, non := plain.Named("montgomeryDomainFieldElement"), plain.Named("nonMontgomeryDomainFieldElement")
	c := f.montgomery(mont, "")
	c["fromMontgomery"] = Must(f.Congruent(JustA, -len(plain.Limb)*w), non, mont)
	c["toBytes"] = Must(f.Congruent(JustA, 0), bytes, plain)
	c["fromBytes"] = Must(f.Congruent(JustA, 0), plain, bytes)
	return c
}

// reducesWords is the claim that saturated limbs are brought below p.
func (f Field) reducesWords() LimbClaim {
	return Must(f.Congruent(JustA, 0), f.Reduced(64), f.saturated())
}

// halves is the claim that out = a/2, on the plain limbs of an Element.
func (f Field) halves(w int) LimbClaim {
	k := f.Reduced(w)
	if f.limbs64 != 0 {
		k = f.Tight(w).Named("")
	}
	return Must(f.Congruent(JustA, -1), k, k)
}

// lazyClaims are those of the Go formulas' steps that carry nothing.
func (f Field) lazyClaims(w int) map[string]LimbClaim {
	tight, loose := f.Tight(w).Named(""), f.Loose(w).Named("")
	scaleAdd := Formula{"121666*a+b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Add(a121666.Of(m, in), in[1]) }}
	return map[string]LimbClaim{
		"toLimbs":       Must(f.Congruent(JustA, 0), tight, f.saturated()),
		"addLimbs":      Must(f.Congruent(APlusB, 0), loose, tight, tight),
		"subLimbs":      Must(f.Congruent(AMinusB, 0), loose, tight, tight),
		"scaleAddLimbs": Must(f.Congruent(scaleAdd, 0), loose, loose, tight),
	}
}
