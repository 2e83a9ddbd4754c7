package spec

// Edwards points are in completed coordinates: (X, Y, Z, T) is (X/Z, Y/T).
var (
	completedType  = ParamType{Name: "completed", Elements: 4}
	cachedType     = ParamType{Name: "cached", Elements: 4}      // y+x, y-x, 2z and 2dt, of extended coordinates
	entryType      = ParamType{Name: "entry", Elements: 3}       // the same without 2z, which is 1
	ladderType     = ParamType{Name: "ladder", Elements: 4}      // two Montgomery points, each (X : Z)
	wideLadderType = ParamType{Name: "wide ladder", Elements: 6} // those, and the second again times u
)

// montgomeryA is the coefficient of Curve25519 (RFC 7748, section 4.1).
const montgomeryA = 486662

func Curve25519() Curve {
	f := Fields["f25519"]
	sum, p := Output("out", completedType), Input("p", completedType)
	kernels := map[string]PointClaim{
		"doubleKernel": {[]Param{sum, p}, func(v Values) Values {
			return Values{"out": edwardsDouble(v["p"])}
		}},
		"cacheKernel": {[]Param{Output("out", cachedType), p, Input("d2", elementType)}, func(v Values) Values {
			x, y, z, t := extended(v["p"])
			return Values{"out": {y.Plus(x), y.Minus(x), z.Scale(2), t.Times(v["d2"][0])}}
		}},
		"addCachedKernel": {[]Param{sum, p, Input("q", cachedType), Input("negative", BitType)}, func(v Values) Values {
			return Values{"out": edwardsAdd(v["p"], v["q"], v["negative"][0])}
		}},
		"addAffineKernel": {[]Param{sum, p, Input("q", entryType), Input("negative", BitType)}, func(v Values) Values {
			q := v["q"]
			return Values{"out": edwardsAdd(v["p"], []poly{q[0], q[1], f.Constant(1), q[2]}, v["negative"][0])}
		}},
		"ladderStepKernel": {[]Param{updated("s", ladderType), Input("u", elementType), Input("flip", BitType)}, func(v Values) Values {
			return Values{"s": ladderStep(v["s"], v["u"][0], v["flip"][0])}
		}},
		"squareKernel": {[]Param{updated("a", elementType)}, func(v Values) Values {
			return Values{"a": {Square(v["a"][0])}}
		}},
		"multiplyKernel": {[]Param{updated("a", elementType), Input("b", elementType)}, func(v Values) Values {
			return Values{"a": {v["a"][0].Times(v["b"][0])}}
		}},
	}
	limbFiles := map[string]map[string]LimbClaim{"limbs_64bit.go": f.lazyClaims(64), "limbs_32bit.go": f.lazyClaims(32)}
	return Curve{f, kernels, limbFiles, []LaneSpec{f.edwardsLanes(kernels), f.shortLadder()}}
}

// edwardsLanes gives the IFMA kernels the claims of their scalar twins.
func (f Field) edwardsLanes(twins map[string]PointClaim) LaneSpec {
	s := f.ifma(51)
	s.Kernels = map[string]PointClaim{}
	for _, name := range []string{"ladderStep", "double", "cache", "addCached"} {
		s.Kernels[name+"Across"] = onePointInLanes(twins[name+"Kernel"])
	}
	for _, name := range []string{"cache", "addAffine"} {
		s.Kernels[name+"Parallel"] = f.parallel(twins[name+"Kernel"])
	}
	widen := func(s []poly, u poly) []poly { return append(s[:4:4], u.Times(s[2]), u.Times(s[3])) }
	s.Invariants = map[string]invariant{wideLadderType.Name: widen}
	s.Kernels["wideStepAcross"] = onePointInLanes(PointClaim{[]Param{updated("s", wideLadderType), Input("flip", BitType)}, func(v Values) Values {
		u := v[Implicit][0]
		return Values{"s": widen(ladderStep(v["s"], u, v["flip"][0]), u)}
	}})
	return s
}

// shortLadder specifies the AVX2 kernel, whose lanes are Z₃, X₃, X₂ and Z₂.
func (f Field) shortLadder() LaneSpec {
	s, state := f.avx2(), ParamType{Name: "ladder", Elements: 4, Lanes: 4}
	s.Kernels = map[string]PointClaim{
		"ladderStepAVX2": {[]Param{updated("s", state), Input("u", rowsType), Input("flip", BitType)}, func(v Values) Values {
			old := v["s"]
			next := ladderStep([]poly{old[2], old[3], old[1], old[0]}, v["u"][0], v["flip"][0])
			return Values{"s": {next[3], next[2], next[0], next[1]}}
		}},
	}
	return s
}

// extended returns the point as (x/z, y/z), with t = xy/z.
func extended(p []poly) (x, y, z, t poly) {
	return p[0].Times(p[3]), p[1].Times(p[2]), p[2].Times(p[3]), p[0].Times(p[1])
}

// edwardsDouble is 2(x, y) = (-2xy / (x²-y²), (y²+x²) / (2-y²+x²)).
func edwardsDouble(p []poly) []poly {
	x, y, z, _ := extended(p)
	difference := Square(x).Minus(Square(y))
	return []poly{x.Times(y).Scale(-2), Square(y).Plus(Square(x)), difference, Square(z).Scale(2).Plus(difference)}
}

// edwardsAdd is (x₁y₂+y₁x₂) / (1+dx₁x₂y₁y₂), (y₁y₂+x₁x₂) / (1-dx₁x₂y₁y₂), with
// x₂ negated if negative is 1. Every coordinate of q, and so of the sum, is
// doubled.
func edwardsAdd(p, q []poly, negative poly) []poly {
	signed := func(x poly) poly { return Choose(negative, x, x.Scale(-1)) }
	x1, y1, z1, t1 := extended(p)
	x2, y2, z2, dt2 := signed(q[0].Minus(q[1])), q[0].Plus(q[1]), q[2], signed(q[3])
	return []poly{
		x1.Times(y2).Plus(y1.Times(x2)), y1.Times(y2).Plus(x1.Times(x2)),
		z1.Times(z2).Plus(t1.Times(dt2)), z1.Times(z2).Minus(t1.Times(dt2)),
	}
}

// ladderStep doubles the point that flip chooses, and adds the two, whose
// difference is u, by Montgomery's formulas.
func ladderStep(s []poly, u, flip poly) []poly {
	x, z := Choose(flip, s[0], s[2]), Choose(flip, s[1], s[3])
	return []poly{
		Square(Square(x).Minus(Square(z))),
		x.Times(z, Square(x).Plus(x.Times(z).Scale(montgomeryA)).Plus(Square(z))).Scale(4),
		Square(s[0].Times(s[2]).Minus(s[1].Times(s[3]))).Scale(4),
		Square(s[0].Times(s[3]).Minus(s[1].Times(s[2]))).Times(u).Scale(4),
	}
}
