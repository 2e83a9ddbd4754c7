package curve25519

import (
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// The points have every order, and the receiver is one of the arguments.
func TestKernelsMatchReference(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		generator := new(Point).SetGenerator()
		largest := new(big.Int).Add(prime, big.NewInt(18))
		scalars := []*[32]byte{{}, {1}, toBytes(order), toBytes(largest)}
		for range 4 {
			scalars = append(scalars, awkwardScalar(r))
		}
		for i, q := range torsion(r) {
			a, b := scalars[i], scalars[len(scalars)-1-i]
			var aq, bB Point
			q.Add(&q, bB.scalarMultReference(b, generator))
			aq.scalarMultReference(a, &q)
			check := func(name string, got, want *Point) {
				var x, y [32]byte
				got.Encode(&x)
				if want.Encode(&y); x != y {
					t.Errorf("%s, with a = %x and b = %x: got %x, want %x", name, *a, *b, x, y)
				}
			}
			p := q
			check("ScalarMult", p.ScalarMult(a, &p), &aq)
			check("ScalarBaseMult", p.ScalarBaseMult(b), &bB)
			check("VarTimeDoubleScalarBaseMult", q.VarTimeDoubleScalarBaseMult(a, &q, b), p.Add(&aq, &bB))
		}
	}, backend.Curve25519)
}

// BenchmarkKernels gives each kernel's gain over the reference.
func BenchmarkKernels(b *testing.B) {
	r := testutil.NewRand(b)
	k := toBytes(randomBits(r, 252))
	var p, q Point
	var encoding, out [32]byte
	q.ScalarBaseMult(k).Encode(&encoding)
	for _, op := range []struct {
		name      string
		primitive *backend.Primitive
		run       func()
	}{
		{"ScalarMult", backend.Curve25519, func() { p.ScalarMult(k, &q) }},
		{"ScalarBaseMult", backend.Curve25519, func() { p.ScalarBaseMult(k) }},
		{"Verify", backend.Curve25519, func() { VarTimeVerify(k, &encoding, k, &q) }},
		{"X25519", backend.X25519, func() { X25519(&out, k, &encoding) }},
	} {
		for kernel := range trial.Each(op.primitive) {
			b.Run(op.name+"/"+kernel, func(b *testing.B) {
				for b.Loop() {
					op.run()
				}
			})
		}
	}
}
