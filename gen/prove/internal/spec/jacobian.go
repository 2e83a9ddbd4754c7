package spec

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
)

// In Jacobian coordinates, (X, Y, Z) is (X/Z², Y/Z³).
var jacobianType = ParamType{Name: "jacobian", Elements: 3}

// weierstrass specifies the kernels of the curve y² = x³ - 3x + b over a field.
func weierstrass(name string) Curve {
	f := Fields[name]
	result, p, q := Output("out", jacobianType), Input("p", jacobianType), Input("q", jacobianType)
	point, cond := updated("out", jacobianType), Input("cond", BitType)
	limbs64 := map[string]LimbClaim{"halveLimbs": f.halves(64)}
	if f.limbs64 != 0 {
		limbs64["reduceWords"] = f.reducesWords()
	}
	return Curve{f, map[string]PointClaim{
		"doubleKernel": {[]Param{result, p}, func(v Values) Values {
			return Values{"out": f.tangent(v["p"])}
		}},
		"rescaleKernel": {[]Param{result, p, q}, func(v Values) Values {
			return Values{"out": rescaled(v["p"], v["q"][2])}
		}},
		// Both points have q's z. So does the sum, whose own z is left as the
		// factor by which q's grows.
		"addSameZKernel": {[]Param{result, p, updated("q", jacobianType)}, func(v Values) Values {
			sum := chord(f.affine(v["q"]), f.affine(v["p"]))
			return Values{"out": sum, "q": rescaled(v["q"], sum[2])}
		}},
		"addAffineKernel": {[]Param{result, p, q}, func(v Values) Values {
			return Values{"out": chord(v["p"], f.affine(v["q"]))}
		}},
		"negateIfKernel": {[]Param{point, cond}, func(v Values) Values {
			p := v["out"]
			return Values{"out": {p[0], Choose(v["cond"][0], p[1], p[1].Scale(-1)), p[2]}}
		}},
		"copyIfKernel": {[]Param{point, p, cond}, func(v Values) Values {
			var chosen []poly
			for i, old := range v["out"] {
				chosen = append(chosen, Choose(v["cond"][0], old, v["p"][i]))
			}
			return Values{"out": chosen}
		}},
	}, map[string]map[string]LimbClaim{"limbs_64bit.go": limbs64, "limbs_32bit.go": {"halveLimbs": f.halves(32)}}, []LaneSpec{weierstrassLanes(name)}}
}

// affine returns p with 1 in place of its z.
func (f Field) affine(p []poly) []poly { return []poly{p[0], p[1], f.Constant(1)} }

// rescaled returns the same point, with its z multiplied by k.
func rescaled(p []poly, k poly) []poly {
	return []poly{p[0].Times(k, k), p[1].Times(k, k, k), p[2].Times(k)}
}

// reflection is the rule x₃ = λ² - x₁ - x₂, y₃ = λ(x₁ - x₃) - y₁ of SEC 1,
// section 2.2.1, with λ = slope/z and each point written over that z.
func reflection(slope, x1, y1, x2, z poly) []poly {
	x3 := Square(slope).Minus(x1).Minus(x2)
	return []poly{x3, slope.Times(x1.Minus(x3)).Minus(y1), z}
}

// tangent is 2p, by λ = 3(x² - 1) / 2y, over the denominator YZ.
func (f Field) tangent(p []poly) []poly {
	x, y, z := p[0], p[1], p[2]
	half := modpoly.Const(f.P, new(big.Int).ModInverse(big.NewInt(2), f.P))
	slope := Square(x).Minus(Square(Square(z))).Scale(3).Times(half)
	return reflection(slope, x.Times(y, y), y.Times(y, y, y), x.Times(y, y), y.Times(z))
}

// chord is p + q, by λ = (y₂ - y₁) / (x₂ - x₁), over the denominator Z₁Z₂h. It
// is the group law only for finite points that differ.
func chord(p, q []poly) []poly {
	x1, y1 := p[0].Times(q[2], q[2]), p[1].Times(q[2], q[2], q[2])
	x2, y2 := q[0].Times(p[2], p[2]), q[1].Times(p[2], p[2], p[2])
	h := x2.Minus(x1)
	return reflection(y2.Minus(y1), x1.Times(h, h), y1.Times(h, h, h), x2.Times(h, h), h.Times(p[2], q[2]))
}
