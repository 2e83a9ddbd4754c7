package inverse

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoShortProducts(t *testing.T) {
	// 1/p is short for P-256's field, and P-521 uses every limb.
	moduli := slices.DeleteFunc(primes(), func(f prime) bool {
		return f.name != "p256" && f.name != "p256scalar" && f.name != "p521scalar"
	})
	for name, tags := range map[string]string{"kernels": "", "reference": "purego"} {
		t.Run(name, func(t *testing.T) {
			rng := testutil.NewRand(t)
			testutil.NoShortProducts(t, tags, `/(divstep|inverse)\.`, 10, func(secret int) {
				for _, f := range moduli {
					edges := []*big.Int{new(big.Int), one, big.NewInt(3), power(200), new(big.Int).Sub(f.p, one), new(big.Int).Rsh(f.p, 1)}
					x := below(rng, f.p)
					if secret < len(edges) {
						x = edges[secret]
					}
					m := modulus(f.p)
					w := toWords(x, m)
					Invert(w, w, m)
				}
			})
		})
	}
}
