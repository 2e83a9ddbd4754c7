package spec

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
)

// In projective coordinates, (X, Y, Z) is (X/Z, Y/Z).
var (
	projectiveType = ParamType{Name: "projective", Elements: 3}
	extendedType   = ParamType{Name: "extended", Elements: 4} // also W = bZ
	addendType     = ParamType{Name: "addend", Elements: 8}   // also bX, X - W, 3Z - bX and -Z
)

// The coefficients b are from NIST SP 800-186, section 3.2.1.
var Coefficients = map[string]*big.Int{
	"p224": Number("0xb4050a85_0c04b3ab_f5413256_5044b0b7_d7bfd8ba_270b3943_2355ffb4"),
	"p256": Number("0x5ac635d8_aa3a93e7_b3ebbd55_769886bc_651d06b0_cc53b0f6_3bce3c3e_27d2604b"),
	"p384": Number("0xb3312fa7_e23ee7e4_988e056b_e3f82d19_181d9c6e_fe814112" +
		"_0314088f_5013875a_c656398d_8a2ed19d_2a85c8ed_d3ec2aef"),
	"p521": Number("0x51_953eb961_8e1c9a1f_929a21a0_b68540ee_a2da725b_99b315f3_b8b48991_8ef109e1" +
		"_56193951_ec7e937b_1652c0bd_3bb1bf07_3573df88_3d2c34f1_ef451fd4_6b503f00"),
}

// weierstrassLanes specifies the IFMA kernels of a NIST curve.
func weierstrassLanes(name string) LaneSpec {
	f := Fields[name]
	s, b := f.ifma(48), modpoly.Const(f.P, Coefficients[name])
	if name == "p256" {
		s = f.ifmaMontgomery(48)
	}
	extend := func(p []poly) []poly { return []poly{p[0], p[1], p[2], b.Times(p[2])} }
	prepare := func(p []poly) []poly {
		x, z := p[0], p[2]
		return append(extend(p), b.Times(x), x.Minus(b.Times(z)), z.Scale(3).Minus(b.Times(x)), z.Scale(-1))
	}
	s.Invariants = map[string]invariant{
		extendedType.Name: func(p []poly, _ poly) []poly { return extend(p) },
		addendType.Name:   func(p []poly, _ poly) []poly { return prepare(p) },
	}
	result, p := Output("out", extendedType), Input("p", extendedType)
	s.Kernels = map[string]PointClaim{
		"extendAcross": onePointInLanes(PointClaim{[]Param{result, Input("p", projectiveType)}, func(v Values) Values {
			return Values{"out": extend(v["p"])}
		}}),
		"doubleAcross": onePointInLanes(PointClaim{[]Param{result, p}, func(v Values) Values {
			return Values{"out": extend(CompleteDouble(b, v["p"]))}
		}}),
		"prepareAcross": onePointInLanes(PointClaim{[]Param{Output("q", addendType), p}, func(v Values) Values {
			return Values{"q": prepare(v["p"])}
		}}),
		"addAcross": onePointInLanes(PointClaim{[]Param{result, p, Input("q", addendType), Input("negative", BitType)}, func(v Values) Values {
			q := v["q"]
			signed := []poly{q[0], Choose(v["negative"][0], q[1], q[1].Scale(-1)), q[2]}
			return Values{"out": extend(CompleteSum(b, v["p"], signed))}
		}}),
		"sumParallel": f.parallel(PointClaim{
			[]Param{Output("out", projectiveType), Input("p", projectiveType), Input("q", projectiveType)},
			func(v Values) Values { return Values{"out": CompleteSum(b, v["p"], v["q"])} },
		}),
	}
	return s
}

// CompleteSum is p + q for any two points of a curve y² = x³ - 3x + b of odd order
// (Renes, Costello and Batina, ePrint 2015/1060, section 3).
func CompleteSum(b poly, p, q []poly) []poly {
	const a = -3
	cross := func(i, j int) poly { return p[i].Times(q[j]).Plus(p[j].Times(q[i])) }
	xx, yy, zz := p[0].Times(q[0]), p[1].Times(q[1]), p[2].Times(q[2])
	xy, xz, yz := cross(0, 1), cross(0, 2), cross(1, 2)
	t := xz.Scale(a).Plus(b.Times(zz).Scale(3))
	u := xx.Scale(a).Plus(b.Times(xz).Scale(3)).Minus(zz.Scale(a * a))
	v := xx.Scale(3).Plus(zz.Scale(a))
	return []poly{
		xy.Times(yy.Minus(t)).Minus(yz.Times(u)),
		yy.Plus(t).Times(yy.Minus(t)).Plus(v.Times(u)),
		yz.Times(yy.Plus(t)).Plus(xy.Times(v)),
	}
}

// CompleteDouble is p + p, whose z the curve's equation shortens to 8Y³Z.
func CompleteDouble(b poly, p []poly) []poly {
	return append(CompleteSum(b, p, p)[:2], p[1].Times(p[1], p[1], p[2]).Scale(8))
}
