// Package rings holds the kernels of ML-KEM and ML-DSA to their claims.
//
// This file is the whole specification, written from FIPS 203 and FIPS 204.
package rings

import "math/bits"

const n = 256 // coefficients in a polynomial

const terms = "len(a)" // the parameter of a sum of products

// A Ring is the polynomials modulo X^256 + 1 and Q.
type Ring struct {
	Package string
	Q       int64
	Size    int // of a coefficient, in bytes
	// MaxTerms names the package's constant that limits the length of a vector.
	MaxTerms string
	Claims   map[string]Claim // by a kernel's name without its tier

	zeta   int64 // a root of unity of order 2n/degree
	degree int   // of the transform's moduli
	chains []chain
}

// A Claim says what a kernel computes, for each value p that the contract allows of its public parameter.
type Claim struct {
	Param string // "" if there is none
	// Each coefficient that it reads is below In(p), and each that it writes below Out(p).
	// They are nil where it has only bytes.
	In, Out func(p int) int64
	check   func(c *call)
}

// A chain is two kernels that the Go code calls in turn, with their parameters.
type chain struct {
	from   string
	p      int
	to     string
	toward int
}

// Rings lists the rings of ML-KEM and ML-DSA.
var Rings = []*Ring{kem(), dsa()}

func kem() *Ring {
	const q = 3329
	r := &Ring{Package: "internal/lattice/kemring", Q: q, Size: 2, MaxTerms: "MaxRank", zeta: 17, degree: 2}
	r.shared()
	round := func(x, y int64) int64 { return (2*x + y) / (2 * y) } // ⌈x/y⌋

	// Algorithm 7, on three blocks of SHAKE128.
	r.Claims["uniform"] = r.claim(nil, func(c *call) { c.sampler(336, 12, 12, c.belowQ) })
	// The end of algorithm 6, for d = 12.
	r.Claims["reduce"] = r.claim(below(1<<12), func(c *call) {
		c.everyInput(output{"out", func(x int64) int64 { return x % q }})
	})
	// Equations 4.7 and 4.8.
	r.Claims["compress"] = Claim{"d", below(q), twoToThe, func(c *call) {
		c.everyInput(output{"out", func(x int64) int64 { return round(x<<c.p, q) % (1 << c.p) }})
	}}
	r.Claims["decompress"] = Claim{"d", twoToThe, below(q), func(c *call) {
		c.everyInput(output{"out", func(y int64) int64 { return round(q*y, 1<<c.p) }})
	}}
	// The body of algorithm 8, on 2η bits.
	r.Claims["binomial"] = Claim{"eta", func(eta int) int64 { return 1 << (2 * eta) }, below(q), func(c *call) {
		c.everyInput(output{"out", func(b int64) int64 {
			return int64(bits.OnesCount(uint(b%(1<<c.p)))-bits.OnesCount(uint(b>>c.p))+q) % q
		}})
	}}

	r.chains = []chain{{"ntt", 0, "pack", 12}, {"unpack", 12, "reduce", 0}, {"unpack", 4, "binomial", 2}, {"unpack", 6, "binomial", 3}}
	for d := 1; d <= 11; d++ {
		r.chains = append(r.chains, chain{"compress", d, "pack", d}, chain{"unpack", d, "decompress", d})
	}
	return r
}

func dsa() *Ring {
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
	r.Claims["uniform"] = r.claim(nil, func(c *call) { c.sampler(288, 24, 23, c.belowQ) })
	r.Claims["keep"] = r.claim(nil, func(c *call) { c.sampler(288, 4, 4, c.flagged("keep")) })
	// The b - w of algorithms 17 and 19.
	r.Claims["mirror"] = r.claim(below(q), func(c *call) {
		b, in := c.word("b"), c.coefficients("in")
		c.reduced(func(i int) []product { return []product{{C: 1, X: b}, {C: -1, X: in[i]}} })
	})
	// ‖w‖∞, of section 2.3.
	r.Claims["norm"] = Claim{"", below(q), nil, func(c *call) {
		c.greatest("norm", func(x int64) int64 { return max(centred(x, q), -centred(x, q)) })
	}}
	// Algorithm 35.
	r.Claims["power2Round"] = r.claim(below(q), func(c *call) {
		const unit = 1 << 13
		c.everyInput(
			output{"high", func(r int64) int64 { return (r - centred(r, unit)) / unit }},
			output{"low", func(r int64) int64 { return (centred(r, unit) + q) % q }})
	})
	// Algorithm 36.
	r.Claims["decompose"] = Claim{"rounding", below(q), below(q), func(c *call) {
		gamma2 := []int64{(q - 1) / 88, (q - 1) / 32}[c.p]
		decompose := func(r int64) (r1, r0 int64) {
			if r0 = centred(r, 2*gamma2); r-r0 == q-1 {
				return 0, r0 - 1
			}
			return (r - r0) / (2 * gamma2), r0
		}
		c.everyInput(
			output{"high", func(r int64) int64 { r1, _ := decompose(r); return r1 }},
			output{"low", func(r int64) int64 { _, r0 := decompose(r); return (r0 + q) % q }})
	}}

	r.chains = []chain{{"keep", 0, "mirror", 0}}
	for d := 2; d <= 20; d += 2 {
		r.chains = append(r.chains, chain{"unpack", d, "mirror", 0})
	}
	return r
}

// shared sets the claims that both rings have. The transform of f lists f modulo
// X^degree - γᵢ, where γᵢ = ζ^(2·BitRev(i) + 1) (FIPS 203, section 4.3; FIPS 204, section 7.5).
func (r *Ring) shared() {
	k, moduli := r.degree, n/r.degree
	powers := []int64{1} // of ζ
	for len(powers) < 2*moduli {
		powers = append(powers, powers[len(powers)-1]*r.zeta%r.Q)
	}
	gamma := func(i, e int) int64 { // γᵢ^e
		reversed := int(bits.Reverse8(uint8(i))) / k
		return powers[(2*reversed+1)*(e+len(powers))%len(powers)]
	}
	combine := func(sign int64) Claim {
		return r.claim(below(r.Q), func(c *call) {
			a, b := c.coefficients("a"), c.coefficients("b")
			c.reduced(func(i int) []product { return []product{{C: 1, X: a[i]}, {C: sign, X: b[i]}} })
		})
	}
	r.Claims = map[string]Claim{
		"add":      combine(1),
		"subtract": combine(-1),
		"ntt": r.claim(below(r.Q), func(c *call) {
			f := c.coefficients("in")
			c.reduced(func(i int) (sum []product) {
				for j := range moduli {
					sum = append(sum, product{C: gamma(i/k, j), X: f[j*k+i%k]})
				}
				return sum
			})
		}),
		"inverse": r.claim(below(r.Q), func(c *call) {
			f, scale := c.coefficients("in"), -(r.Q-1)/int64(moduli) // 1/moduli
			c.reduced(func(j int) (sum []product) {
				for i := range moduli {
					sum = append(sum, product{C: scale * gamma(i, -(j/k)), X: f[i*k+j%k]})
				}
				return sum
			})
		}),
		// The sum of products in T_q, where X^degree is γᵢ.
		"dot": {terms, below(r.Q), below(r.Q), func(c *call) {
			a, b := c.coefficients("a"), c.coefficients("b")
			c.reduced(func(i int) (sum []product) {
				for start := i - i%k; start < len(a); start += n {
					for u := range k {
						v := (i + k - u) % k
						sum = append(sum, product{C: gamma(i/k, (u+v)/k), X: a[start+u], Y: b[start+v]})
					}
				}
				return sum
			})
		}},
		// FIPS 203, algorithms 5 and 6; FIPS 204, algorithms 16 and 18.
		"pack":   {"d", twoToThe, nil, (*call).pack},
		"unpack": {"d", nil, twoToThe, (*call).unpack},
	}
}

// claim is for a kernel with no parameter, whose results are below q.
func (r *Ring) claim(in func(int) int64, check func(*call)) Claim {
	return Claim{"", in, below(r.Q), check}
}

func below(limit int64) func(int) int64 { return func(int) int64 { return limit } }
func twoToThe(d int) int64              { return 1 << d }
