package divsteps

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/intpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

func value(limbs []poly) *big.Int {
	sum := poly{}
	for i, limb := range limbs {
		sum = sum.Plus(limb.Shifted(spec.DivstepLimbBits * i))
	}
	if sum[""] == nil {
		return new(big.Int)
	}
	return sum[""]
}

// The specification, run on constants, inverts modulo 2^127 - 1 within the bounds that the kernels assume.
func TestSpecificationInverts(t *testing.T) {
	a, rng := newAtoms(), rand.New(rand.NewPCG(1, 2))
	p := []poly{intpoly.Number(1<<spec.DivstepLimbBits - 1), intpoly.Number(1<<spec.DivstepLimbBits - 1), intpoly.Number(1<<7 - 1)}
	modulus, zero := value(p), intpoly.Number(0)
	for range 5 {
		x := []poly{intpoly.Number(rng.Int64N(1 << spec.DivstepLimbBits)), intpoly.Number(rng.Int64N(1 << spec.DivstepLimbBits)), intpoly.Number(rng.Int64N(1 << 6))}
		z, fg, de := zero, [2][]poly{p, x}, [2][]poly{{zero, zero, zero}, {intpoly.Number(1), zero, zero}}
		for range 5 {
			s := spec.DivstepState{Z: z, F: fg[0][0], G: fg[1][0], T: spec.Identity}
			for range spec.Divsteps {
				s = s.Step(value([]poly{s.G}).Bit(0) == 1, value([]poly{s.Z}).Sign() >= 0)
			}
			z, fg = s.Z, spec.Transform(a, s.T, fg[0], fg[1], nil, [2]poly{})
			de = spec.Transform(a, s.T, de[0], de[1], p, spec.Multiples(a, s.T, de[0], de[1], intpoly.Number(-1)))
			if d := value(de[0]); d.Cmp(modulus) >= 0 || new(big.Int).Add(d, new(big.Int).Lsh(modulus, 1)).Sign() <= 0 {
				t.Fatalf("d = %v is not in (-2p, p)", d)
			}
		}
		got := new(big.Int).Mul(value(de[0]), value(fg[0]))
		if want := new(big.Int).ModInverse(value(x), modulus); got.Mod(got, modulus).Cmp(want) != 0 {
			t.Errorf("1/%v = %v, want %v", value(x), got, want)
		}
	}
}
