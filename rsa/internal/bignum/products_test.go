package bignum

import (
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// The modulus is secret too. The first few have a low limb that is short, or
// whose inverse is.
func TestNoShortProducts(t *testing.T) {
	const limbs = 256 / LimbBits
	rng := testutil.NewRand(t)
	testutil.NoShortProducts(t, "", `/divstep\.|/bignum\.(extendedGCD|invertOdd|addMul$|divide|topDivisor|signed|mulAdd64|\(\*pair\))`, 16, func(secret int) {
		m, x, z := make(Nat, limbs), make(Nat, limbs), make(Nat, limbs)
		for i := range m {
			m[i], x[i] = uint(rng.Uint64()), uint(rng.Uint64())>>1
		}
		m[0] |= 1
		m[limbs-1] |= 1 << (LimbBits - 1)
		edged := slices.Clone(m)
		if edges := []uint{1, 3, ^uint(0), ^uint(0) / 3}; secret < len(edges) {
			edged[0] = edges[secret]
		}
		gcdOdd(z, edged, x)
		if secret%2 == 0 {
			x.Set(Nat{uint(secret / 2)})
		}
		invertOdd(z, x, m)
	})
}
