package divsteps

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func value(limbs []poly) *big.Int {
	sum := poly{}
	for i, limb := range limbs {
		sum = sum.plus(limb.shifted(limbBits * i))
	}
	if sum[""] == nil {
		return new(big.Int)
	}
	return sum[""]
}

// The specification, run on constants, inverts modulo 2^127 - 1 within the bounds that the kernels assume.
func TestSpecificationInverts(t *testing.T) {
	a, rng := newAtoms(), rand.New(rand.NewPCG(1, 2))
	p := []poly{number(1<<limbBits - 1), number(1<<limbBits - 1), number(1<<7 - 1)}
	modulus, zero := value(p), number(0)
	for range 5 {
		x := []poly{number(rng.Int64N(1 << limbBits)), number(rng.Int64N(1 << limbBits)), number(rng.Int64N(1 << 6))}
		z, fg, de := zero, [2][]poly{p, x}, [2][]poly{{zero, zero, zero}, {number(1), zero, zero}}
		for range 5 {
			s := stepState{z, fg[0][0], fg[1][0], identity}
			for range Steps {
				s = s.step(value([]poly{s.g}).Bit(0) == 1, value([]poly{s.z}).Sign() >= 0)
			}
			z, fg = s.z, a.transform(s.t, fg[0], fg[1], nil, [2]poly{})
			de = a.transform(s.t, de[0], de[1], p, a.multiples(s.t, de[0], de[1], number(-1)))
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
