package term

import (
	"math/rand/v2"
	"testing"
)

// random builds an expression of 16-bit words, which the seed alone decides.
func random(b *Builder, seed uint64, x, y *Term) *Term {
	rng := rand.New(rand.NewPCG(seed, 0))
	made := []*Term{x, y, b.Const(16, 0), b.Const(16, 0xffff), b.Const(16, 0xff), b.Const(16, rng.Uint64())}
	for range 8 {
		u, v, k := made[len(made)-1-rng.IntN(2)], made[rng.IntN(len(made))], 1+rng.IntN(15)
		made = append(made, []*Term{
			b.Apply(Add+Op(rng.IntN(8)), u, v), b.Apply(And+Op(rng.IntN(3)), v, u), b.RoundedProduct(u, v),
			b.Left(v, uint64(k+1)), b.Right(u, uint64(k+1)), b.SignedRight(u, uint64(k+1)),
			b.Concat(b.Slice(u, 16-k, k), b.Slice(v, 0, 16-k)),
		}[rng.IntN(7)])
	}
	return made[len(made)-1]
}

// An expression of constants is only folded, so it shows what simplifying must not change.
func TestSimplifying(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(5000) {
		var b Builder
		x, y := b.Input(16, 1<<16), b.Input(16, 300)
		values := map[*Term]uint64{x: rng.Uint64N(x.K), y: rng.Uint64N(y.K)}
		symbolic := random(&b, seed, x, y)
		program, inputs := Compile(symbolic, nil)
		var args [][]uint64
		for _, in := range inputs {
			args = append(args, []uint64{values[in]})
		}
		got, want := program.Evaluator(1)(args...)[0], random(&b, seed, b.Const(16, values[x]), b.Const(16, values[y]))
		if !want.Is(got) || got > symbolic.Bound() {
			t.Fatalf("seed %d: got %#x with the bound %#x, want %#x", seed, got, symbolic.Bound(), want.K)
		}
	}
}
