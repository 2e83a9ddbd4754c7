package spec

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/residue"
)

// Rings lists the rings of ML-KEM and ML-DSA.
var Rings = []*Ring{KEMRing(), dsaRing()}

// KEMRing returns the ring of FIPS 203.
func KEMRing() *Ring {
	const q = 3329
	r := &Ring{Package: "internal/lattice/kemring", Q: q, Size: 2, MaxTerms: "MaxRank", zeta: 17, degree: 2}
	r.shared()
	round := func(x, y int64) int64 { return (2*x + y) / (2 * y) } // ⌈x/y⌋

	// Algorithm 7, on three blocks of SHAKE128.
	r.Claims["uniform"] = r.claim(nil, func(c RingCall, _ int) { c.SampleBelowQ(336, 12, 12) })
	// The end of algorithm 6, for d = 12.
	r.Claims["reduce"] = r.claim(Below(1<<12), func(c RingCall, _ int) {
		c.EveryInput(Mapping{"out", func(x int64) int64 { return x % q }})
	})
	// Equations 4.7 and 4.8.
	r.Claims["compress"] = RingClaim{"d", Below(q), twoToThe, func(c RingCall, d int) {
		c.EveryInput(Mapping{"out", func(x int64) int64 { return round(x<<d, q) % (1 << d) }})
	}}
	r.Claims["decompress"] = RingClaim{"d", twoToThe, Below(q), func(c RingCall, d int) {
		c.EveryInput(Mapping{"out", func(y int64) int64 { return round(q*y, 1<<d) }})
	}}
	// The body of algorithm 8, on 2η bits.
	r.Claims["binomial"] = RingClaim{"eta", func(eta int) int64 { return 1 << (2 * eta) }, Below(q), func(c RingCall, eta int) {
		c.EveryInput(Mapping{"out", func(b int64) int64 {
			return int64(bits.OnesCount(uint(b%(1<<eta)))-bits.OnesCount(uint(b>>eta))+q) % q
		}})
	}}

	r.Chains = []Chain{{"ntt", 0, "pack", 12}, {"unpack", 12, "reduce", 0}, {"unpack", 4, "binomial", 2}, {"unpack", 6, "binomial", 3}}
	for d := 1; d <= 11; d++ {
		r.Chains = append(r.Chains, Chain{"compress", d, "pack", d}, Chain{"unpack", d, "decompress", d})
	}
	return r
}

// dsaRing returns the ring of FIPS 204.
func dsaRing() *Ring {
	const q = 8380417
	r := &Ring{Package: "internal/lattice/dsaring", Q: q, Size: 4, MaxTerms: "MaxTerms", zeta: 1753, degree: 1}
	r.shared()
	centred := func(x, m int64) int64 { // x mod± m, of section 2.3
		if x %= m; 2*x > m {
			x -= m
		}
		return x
	}

	// Algorithms 14 and 30; and the half bytes of algorithm 31, given which of them to keep.
	r.Claims["uniform"] = r.claim(nil, func(c RingCall, _ int) { c.SampleBelowQ(288, 24, 23) })
	r.Claims["keep"] = r.claim(nil, func(c RingCall, _ int) { c.SampleFlagged(288, 4, 4, "keep") })
	// The b - w of algorithms 17 and 19.
	r.Claims["mirror"] = r.claim(Below(q), func(c RingCall, _ int) {
		b, in := c.Coefficient("b"), c.Coefficients("in")
		c.Reduced(func(i int) []residue.Product { return []residue.Product{{C: 1, X: b}, {C: -1, X: in[i]}} })
	})
	// ‖w‖∞, of section 2.3.
	r.Claims["norm"] = RingClaim{"", Below(q), nil, func(c RingCall, _ int) {
		c.Greatest("norm", func(x int64) int64 { return max(centred(x, q), -centred(x, q)) })
	}}
	// Algorithm 35.
	r.Claims["power2Round"] = r.claim(Below(q), func(c RingCall, _ int) {
		const unit = 1 << 13
		c.EveryInput(
			Mapping{"high", func(r int64) int64 { return (r - centred(r, unit)) / unit }},
			Mapping{"low", func(r int64) int64 { return (centred(r, unit) + q) % q }})
	})
	// Algorithm 36.
	r.Claims["decompose"] = RingClaim{"rounding", Below(q), Below(q), func(c RingCall, p int) {
		gamma2 := []int64{(q - 1) / 88, (q - 1) / 32}[p]
		decompose := func(r int64) (r1, r0 int64) {
			if r0 = centred(r, 2*gamma2); r-r0 == q-1 {
				return 0, r0 - 1
			}
			return (r - r0) / (2 * gamma2), r0
		}
		c.EveryInput(
			Mapping{"high", func(r int64) int64 { r1, _ := decompose(r); return r1 }},
			Mapping{"low", func(r int64) int64 { _, r0 := decompose(r); return (r0 + q) % q }})
	}}

	r.Chains = []Chain{{"keep", 0, "mirror", 0}}
	for d := 2; d <= 20; d += 2 {
		r.Chains = append(r.Chains, Chain{"unpack", d, "mirror", 0})
	}
	return r
}

// shared sets the claims that both rings have. The transform of f lists f modulo
// X^degree - γᵢ, where γᵢ = ζ^(2·BitRev(i) + 1) (FIPS 203, section 4.3; FIPS 204, section 7.5).
func (r *Ring) shared() {
	k, moduli := r.degree, RingDegree/r.degree
	powers := []int64{1} // of ζ
	for len(powers) < 2*moduli {
		powers = append(powers, powers[len(powers)-1]*r.zeta%r.Q)
	}
	gamma := func(i, e int) int64 { // γᵢ^e
		reversed := int(bits.Reverse8(uint8(i))) / k
		return powers[(2*reversed+1)*(e+len(powers))%len(powers)]
	}
	combine := func(sign int64) RingClaim {
		return r.claim(Below(r.Q), func(c RingCall, _ int) {
			a, b := c.Coefficients("a"), c.Coefficients("b")
			c.Reduced(func(i int) []residue.Product { return []residue.Product{{C: 1, X: a[i]}, {C: sign, X: b[i]}} })
		})
	}
	r.Claims = map[string]RingClaim{
		"add":      combine(1),
		"subtract": combine(-1),
		"ntt": r.claim(Below(r.Q), func(c RingCall, _ int) {
			f := c.Coefficients("in")
			c.Reduced(func(i int) (sum []residue.Product) {
				for j := range moduli {
					sum = append(sum, residue.Product{C: gamma(i/k, j), X: f[j*k+i%k]})
				}
				return sum
			})
		}),
		"inverse": r.claim(Below(r.Q), func(c RingCall, _ int) {
			f, scale := c.Coefficients("in"), -(r.Q-1)/int64(moduli) // 1/moduli
			c.Reduced(func(j int) (sum []residue.Product) {
				for i := range moduli {
					sum = append(sum, residue.Product{C: scale * gamma(i, -(j/k)), X: f[i*k+j%k]})
				}
				return sum
			})
		}),
		// The sum of products in T_q, where X^degree is γᵢ.
		"dot": {DotTerms, Below(r.Q), Below(r.Q), func(c RingCall, _ int) {
			a, b := c.Coefficients("a"), c.Coefficients("b")
			c.Reduced(func(i int) (sum []residue.Product) {
				for start := i - i%k; start < len(a); start += RingDegree {
					for u := range k {
						v := (i + k - u) % k
						sum = append(sum, residue.Product{C: gamma(i/k, (u+v)/k), X: a[start+u], Y: b[start+v]})
					}
				}
				return sum
			})
		}},
		// FIPS 203, algorithms 5 and 6; FIPS 204, algorithms 16 and 18.
		"pack":   {"d", twoToThe, nil, RingCall.Pack},
		"unpack": {"d", nil, twoToThe, RingCall.Unpack},
	}
}

// claim is for a kernel with no parameter, whose results are below q.
func (r *Ring) claim(in func(int) int64, check func(RingCall, int)) RingClaim {
	return RingClaim{"", in, Below(r.Q), check}
}

func Below(limit int64) func(int) int64 { return func(int) int64 { return limit } }
func twoToThe(d int) int64              { return 1 << d }
