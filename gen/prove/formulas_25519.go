package main

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"

// Edwards points are in completed coordinates: (X, Y, Z, T) is (X/Z, Y/T).
var (
	completedType  = paramType{name: "completed", elements: 4}
	cachedType     = paramType{name: "cached", elements: 4}      // y+x, y-x, 2z and 2dt, of extended coordinates
	entryType      = paramType{name: "entry", elements: 3}       // the same without 2z, which is 1
	ladderType     = paramType{name: "ladder", elements: 4}      // two Montgomery points, each (X : Z)
	wideLadderType = paramType{name: "wide ladder", elements: 6} // those, and the second again times u
)

// montgomeryA is the coefficient of Curve25519 (RFC 7748, section 4.1).
const montgomeryA = 486662

func curve25519() curve {
	f := fields["f25519"]
	sum, p := output("out", completedType), input("p", completedType)
	kernels := map[string]pointClaim{
		"doubleKernel": {[]param{sum, p}, func(v values) values {
			return values{"out": edwardsDouble(v["p"])}
		}},
		"cacheKernel": {[]param{output("out", cachedType), p, input("d2", elementType)}, func(v values) values {
			x, y, z, t := extended(v["p"])
			return values{"out": {y.Plus(x), y.Minus(x), z.Scale(2), t.Times(v["d2"][0])}}
		}},
		"addCachedKernel": {[]param{sum, p, input("q", cachedType), input("negative", bitType)}, func(v values) values {
			return values{"out": edwardsAdd(v["p"], v["q"], v["negative"][0])}
		}},
		"addAffineKernel": {[]param{sum, p, input("q", entryType), input("negative", bitType)}, func(v values) values {
			q := v["q"]
			return values{"out": edwardsAdd(v["p"], []poly{q[0], q[1], f.constant(1), q[2]}, v["negative"][0])}
		}},
		"ladderStepKernel": {[]param{updated("s", ladderType), input("u", elementType), input("flip", bitType)}, func(v values) values {
			return values{"s": ladderStep(v["s"], v["u"][0], v["flip"][0])}
		}},
		"squareKernel": {[]param{updated("a", elementType)}, func(v values) values {
			return values{"a": {square(v["a"][0])}}
		}},
		"multiplyKernel": {[]param{updated("a", elementType), input("b", elementType)}, func(v values) values {
			return values{"a": {v["a"][0].Times(v["b"][0])}}
		}},
	}
	limbFiles := map[string]map[string]claim{"limbs_64bit.go": f.lazyClaims(64), "limbs_32bit.go": f.lazyClaims(32)}
	return curve{f, kernels, limbFiles, []laneSpec{f.edwardsLanes(kernels), f.shortLadder()}}
}

// edwardsLanes gives the IFMA kernels the claims of their scalar twins.
func (f field) edwardsLanes(twins map[string]pointClaim) laneSpec {
	s := f.ifma(51)
	s.kernels = map[string]pointClaim{}
	for _, name := range []string{"ladderStep", "double", "cache", "addCached"} {
		s.kernels[name+"Across"] = onePointInLanes(twins[name+"Kernel"])
	}
	for _, name := range []string{"cache", "addAffine"} {
		s.kernels[name+"Parallel"] = f.parallel(twins[name+"Kernel"])
	}
	widen := func(s []poly, u poly) []poly { return append(s[:4:4], u.Times(s[2]), u.Times(s[3])) }
	s.invariants = map[string]invariant{wideLadderType.name: widen}
	s.kernels["wideStepAcross"] = onePointInLanes(pointClaim{[]param{updated("s", wideLadderType), input("flip", bitType)}, func(v values) values {
		u := v[implicit][0]
		return values{"s": widen(ladderStep(v["s"], u, v["flip"][0]), u)}
	}})
	return s
}

// shortLadder specifies the AVX2 kernel, whose lanes are Z₃, X₃, X₂ and Z₂.
func (f field) shortLadder() laneSpec {
	s, state := f.avx2(), paramType{name: "ladder", elements: 4, lanes: 4}
	s.kernels = map[string]pointClaim{
		"ladderStepAVX2": {[]param{updated("s", state), input("u", rowsType), input("flip", bitType)}, func(v values) values {
			old := v["s"]
			next := ladderStep([]poly{old[2], old[3], old[1], old[0]}, v["u"][0], v["flip"][0])
			return values{"s": {next[3], next[2], next[0], next[1]}}
		}},
	}
	return s
}

// lazyClaims are those of the Go formulas' steps that carry nothing.
func (f field) lazyClaims(w int) map[string]claim {
	tight, loose := f.tight(w).named(""), f.loose(w).named("")
	scaleAdd := formula{"121666*a+b", func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Add(a121666.of(m, in), in[1]) }}
	return map[string]claim{
		"toLimbs":       must(f.congruent(justA, 0), tight, f.saturated()),
		"addLimbs":      must(f.congruent(aPlusB, 0), loose, tight, tight),
		"subLimbs":      must(f.congruent(aMinusB, 0), loose, tight, tight),
		"scaleAddLimbs": must(f.congruent(scaleAdd, 0), loose, loose, tight),
	}
}

func square(x poly) poly { return x.Times(x) }

// choose returns ifZero or ifOne, for a bit that is 0 or 1.
func choose(bit, ifZero, ifOne poly) poly { return ifZero.Plus(bit.Times(ifOne.Minus(ifZero))) }

// extended returns the point as (x/z, y/z), with t = xy/z.
func extended(p []poly) (x, y, z, t poly) {
	return p[0].Times(p[3]), p[1].Times(p[2]), p[2].Times(p[3]), p[0].Times(p[1])
}

// edwardsDouble is 2(x, y) = (-2xy / (x²-y²), (y²+x²) / (2-y²+x²)).
func edwardsDouble(p []poly) []poly {
	x, y, z, _ := extended(p)
	difference := square(x).Minus(square(y))
	return []poly{x.Times(y).Scale(-2), square(y).Plus(square(x)), difference, square(z).Scale(2).Plus(difference)}
}

// edwardsAdd is (x₁y₂+y₁x₂) / (1+dx₁x₂y₁y₂), (y₁y₂+x₁x₂) / (1-dx₁x₂y₁y₂), with
// x₂ negated if negative is 1. Every coordinate of q, and so of the sum, is
// doubled.
func edwardsAdd(p, q []poly, negative poly) []poly {
	signed := func(x poly) poly { return choose(negative, x, x.Scale(-1)) }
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
	x, z := choose(flip, s[0], s[2]), choose(flip, s[1], s[3])
	return []poly{
		square(square(x).Minus(square(z))),
		x.Times(z, square(x).Plus(x.Times(z).Scale(montgomeryA)).Plus(square(z))).Scale(4),
		square(s[0].Times(s[2]).Minus(s[1].Times(s[3]))).Scale(4),
		square(s[0].Times(s[3]).Minus(s[1].Times(s[2]))).Times(u).Scale(4),
	}
}
