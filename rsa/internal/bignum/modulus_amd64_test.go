//go:build !purego

package bignum

import (
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum/radix52"
)

// This runs the kernels where there is IFMA, and their references elsewhere.
func TestRadix52AgreesWithWords(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under an emulator")
	}
	rng := testutil.NewRand(t)
	random := func(n int) Nat {
		x := make(Nat, n)
		x.SetBytes(rng.Bytes(8 * n))
		return x
	}
	for _, n := range []int{15, 16, 24, 32, 33, 48, 64} {
		var m [2]Modulus
		var x, e, got, want [2]Nat
		for i := range m {
			value := random(n)
			value[0] |= 1
			value[n-1] >>= 64 * i // the second has a leading zero
			m[i].Set(value)
			m[i].prepareRadix52(backend.RSA.Select())
			x[i], e[i], got[i], want[i] = random(n), random(1), random(n), random(n)
			m[i].Reduce(x[i], x[i])
		}
		p, q := &m[0], &m[1]
		pairs, alone := p.vector.Pairs(&q.vector), p.vector.RunsAlone()
		if pairs != (n == 16 || n == 24 || n == 32) || alone != (n == 32 || n == 48 || n == 64) {
			t.Fatalf("%d limbs: pairs is %v, alone is %v", n, pairs, alone)
		}
		if pairs {
			radix52.Exp2(got[0], x[0], e[0], &p.vector, got[1], x[1], e[1], &q.vector)
			exp2Reference(want[0], x[0], e[0], p, want[1], x[1], e[1], q)
			if !slices.Equal(got[0], want[0]) || !slices.Equal(got[1], want[1]) {
				t.Errorf("%d limbs: Exp2 gave %x, want %x", n, got, want)
			}
		}
		if alone {
			p.vector.ExpVarTimeExponent(got[0], x[0], 65537)
			expPublicReference(want[0], x[0], 65537, p)
			if !slices.Equal(got[0], want[0]) {
				t.Errorf("%d limbs: the public power is %x, want %x", n, got[0], want[0])
			}
		}
	}
}
