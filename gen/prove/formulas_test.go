package main

import (
	"bytes"
	"crypto/ecdh"
	"crypto/elliptic"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// These tests hold the specification's closed forms to the group laws, at
// random points in random coordinates.

func inField(f spec.Field, x *big.Int) poly { return modpoly.Const(f.P, x) }

func randomElement(f spec.Field, rng *rand.Rand) *big.Int {
	x := new(big.Int)
	for range 10 {
		x.Lsh(x, 64).Add(x, new(big.Int).SetUint64(rng.Uint64()))
	}
	return x.Mod(x, f.P)
}

// over returns x/y, for constants.
func over(f spec.Field, x, y poly) poly {
	c, _ := y.Constant()
	return x.Times(inField(f, c.ModInverse(c, f.P)))
}

var standardCurves = map[string]elliptic.Curve{
	"p224": elliptic.P224(), "p256": elliptic.P256(), "p384": elliptic.P384(), "p521": elliptic.P521(),
}

func TestWeierstrassLaw(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for name, std := range standardCurves {
		c, law := spec.Curves[spec.CurveRoot+"/internal/"+name], std.Params()
		lift := func(x, y, z *big.Int) []poly {
			return []poly{inField(c.Field, x).Times(inField(c.Field, z), inField(c.Field, z)), inField(c.Field, y).Times(inField(c.Field, z), inField(c.Field, z), inField(c.Field, z)), inField(c.Field, z)}
		}
		is := func(got []poly, x, y *big.Int) bool {
			z, _ := got[2].Constant()
			return z.Sign() != 0 && slices.EqualFunc(got, lift(x, y, z), poly.Equal)
		}
		check := func(kernel string, v spec.Values, x, y *big.Int) {
			if !is(c.Kernels[kernel].Outputs(v)["out"], x, y) {
				t.Errorf("%s: the formula of %s is not the group law", name, kernel)
			}
		}
		x1, y1 := randomPoint(c.Field, law.B, rng)
		x2, y2 := randomPoint(c.Field, law.B, rng)
		z := randomElement(c.Field, rng)
		p, q := lift(x1, y1, z), lift(x2, y2, z)
		check("rescaleKernel", spec.Values{"p": p, "q": q}, x1, y1)
		//lint:ignore SA1019 the affine law is the oracle
		x, y := law.Add(x1, y1, x2, y2)
		both := c.Kernels["addSameZKernel"].Outputs(spec.Values{"p": p, "q": q})
		if sum, q := both["out"], both["q"]; !is(q, x2, y2) || !is([]poly{sum[0], sum[1], q[2]}, x, y) {
			t.Errorf("%s: the formula of addSameZKernel is not the group law", name)
		}
		check("addAffineKernel", spec.Values{"p": p, "q": {inField(c.Field, x2), inField(c.Field, y2), c.Constant(7)}}, x, y)
		//lint:ignore SA1019 the affine law is the oracle
		x, y = law.Double(x1, y1)
		check("doubleKernel", spec.Values{"p": p}, x, y)
	}
}

// The complete formulas must also hold for equal, opposite and infinite points.
func TestCompleteLaw(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 16))
	for name, std := range standardCurves {
		f, law, zero := spec.Fields[name], std.Params(), new(big.Int)
		b := inField(f, spec.Coefficients[name])
		// As in crypto/elliptic, (0, 0) stands for infinity.
		lift := func(p [2]*big.Int) []poly {
			z := inField(f, randomElement(f, rng))
			if p[1].Sign() == 0 {
				return []poly{f.Constant(0), z, f.Constant(0)}
			}
			return []poly{inField(f, p[0]).Times(z), inField(f, p[1]).Times(z), z}
		}
		check := func(formula string, got []poly, p, q [2]*big.Int) {
			//lint:ignore SA1019 the affine law is the oracle
			x, y := law.Add(p[0], p[1], q[0], q[1])
			want := lift([2]*big.Int{x, y})
			if got[1].Terms() == 0 || !got[0].Times(want[1]).Equal(got[1].Times(want[0])) || !got[2].Times(want[1]).Equal(got[1].Times(want[2])) {
				t.Errorf("%s: %s is not the group law at %x and %x", name, formula, p, q)
			}
		}
		x1, y1 := randomPoint(f, law.B, rng)
		x2, y2 := randomPoint(f, law.B, rng)
		points := [][2]*big.Int{{x1, y1}, {x1, new(big.Int).Sub(f.P, y1)}, {x2, y2}, {zero, zero}}
		for _, p := range points {
			check("completeDouble", spec.CompleteDouble(b, lift(p)), p, p)
			for _, q := range points {
				check("completeSum", spec.CompleteSum(b, lift(p), lift(q)), p, q)
			}
		}
	}
}

// randomPoint returns a point of y² = x³ - 3x + b.
func randomPoint(f spec.Field, b *big.Int, rng *rand.Rand) (x, y *big.Int) {
	for y == nil {
		x = randomElement(f, rng)
		y, _ = inField(f, x).Times(inField(f, x), inField(f, x)).Minus(inField(f, x).Scale(3)).Plus(inField(f, b)).Constant()
		y = y.ModSqrt(y, f.P)
	}
	return x, y
}

func TestEdwardsLaw(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	c := spec.Curve25519()
	one, d := c.Constant(1), over(c.Field, c.Constant(-121665), c.Constant(121666))
	point := func() (x, y poly) {
		for {
			y = inField(c.Field, randomElement(c.Field, rng))
			xx, _ := over(c.Field, spec.Square(y).Minus(one), d.Times(y, y).Plus(one)).Constant()
			if root := xx.ModSqrt(xx, c.P); root != nil {
				return inField(c.Field, root), y
			}
		}
	}
	lift := func(x, y poly) []poly {
		z, t := inField(c.Field, randomElement(c.Field, rng)), inField(c.Field, randomElement(c.Field, rng))
		return []poly{x.Times(z), y.Times(t), z, t}
	}
	x1, y1 := point()
	// check compares a kernel's result with the law of RFC 8032, section 3.
	check := func(kernel string, v spec.Values, x2, y2 poly) {
		v["p"] = lift(x1, y1)
		got, k := c.Kernels[kernel].Outputs(v)["out"], d.Times(x1, x2, y1, y2)
		if !over(c.Field, got[0], got[2]).Equal(over(c.Field, x1.Times(y2).Plus(x2.Times(y1)), one.Plus(k))) ||
			!over(c.Field, got[1], got[3]).Equal(over(c.Field, y1.Times(y2).Plus(x1.Times(x2)), one.Minus(k))) {
			t.Errorf("the formula of %s is not the group law", kernel)
		}
	}
	check("doubleKernel", spec.Values{}, x1, y1)
	x2, y2 := point()
	q := c.Kernels["cacheKernel"].Outputs(spec.Values{"p": lift(x2, y2), "d2": {d.Scale(2)}})["out"]
	entry := []poly{over(c.Field, q[0], q[2]), over(c.Field, q[1], q[2]), over(c.Field, q[3], q[2])}
	for negative, x2 := range []poly{x2, x2.Scale(-1)} {
		bit := []poly{c.Constant(int64(negative))}
		check("addCachedKernel", spec.Values{"q": q, "negative": bit}, x2, y2)
		check("addAffineKernel", spec.Values{"q": entry, "negative": bit}, x2, y2)
	}
}

// A ladder of the specified steps is X25519.
func TestLadderLaw(t *testing.T) {
	c, scalar := spec.Curve25519(), bytes.Repeat([]byte{0x58}, 32) // already clamped
	u, one := c.Constant(9), c.Constant(1)
	s, previous := []poly{one, c.Constant(0), u, one}, byte(0)
	for i := 254; i >= 0; i-- {
		bit := scalar[i/8] >> (i % 8) & 1
		s = c.Kernels["ladderStepKernel"].Outputs(spec.Values{"s": s, "u": {u}, "flip": {c.Constant(int64(bit ^ previous))}})["s"]
		previous = bit
	}
	x, _ := over(c.Field, s[0], s[1]).Constant()
	got := x.FillBytes(make([]byte, 32))
	slices.Reverse(got)
	key, err := ecdh.X25519().NewPrivateKey(scalar)
	if err != nil {
		t.Fatal(err)
	}
	if want := key.PublicKey().Bytes(); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
