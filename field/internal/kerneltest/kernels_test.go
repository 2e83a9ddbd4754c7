package kerneltest

import (
	"math/big"
	"runtime"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A field's benchmarks read element 0 and write element out, so that with out
// = 0 each call waits for the last. They call directly, since
// a function value reaches assembly through a wrapper.
type field struct {
	name                                     string
	test                                     func(*testing.T)
	mul, portableMul, square, portableSquare func(b *testing.B, out int)
}

type limbs interface {
	[4]uint64 | [6]uint64 | [9]uint64
}

type kernels[E limbs] struct {
	p             *big.Int
	mul, add, sub func(out, a, b *E)
	square        func(out, a *E)
}

func newKernels[E limbs](modulus string, mul, add, sub func(out, a, b *E), square func(out, a *E)) kernels[E] {
	p, _ := new(big.Int).SetString(modulus, 16)
	return kernels[E]{p, mul, add, sub, square}
}

func TestKernels(t *testing.T) {
	// The arm64 kernels and the forwarding functions run on any processor.
	if runtime.GOARCH == "amd64" && !cpu.Enabled().Contains(backend.Field.Needs(backend.Words)) {
		t.Skip("the features that the kernels need are absent or turned off")
	}
	for _, f := range fields {
		t.Run(f.name, f.test)
	}
}

func BenchmarkKernels(b *testing.B) {
	if !cpu.Enabled().Contains(backend.Field.Needs(backend.Words)) {
		b.Skip("the features that the kernels need are absent or turned off")
	}
	for _, f := range fields {
		for out, measure := range []string{"latency", "throughput"} {
			run := func(name string, loop func(*testing.B, int)) {
				b.Run(f.name+"/"+measure+"/"+name, func(b *testing.B) { loop(b, out) })
			}
			run("Mul/kernels", f.mul)
			run("Mul/portable", f.portableMul)
			run("Square/kernels", f.square)
			run("Square/portable", f.portableSquare)
		}
	}
}

func toLimbs[E limbs](x *big.Int) (e E) {
	mask := new(big.Int).SetUint64(1<<64 - 1)
	for i := range len(e) {
		word := new(big.Int).Rsh(x, uint(64*i))
		e[i] = word.And(word, mask).Uint64()
	}
	return e
}

// values returns the ends of the range, then elements whose limbs are mostly
// those at which a carry changes.
func (k kernels[E]) values(t testing.TB, count int) []*big.Int {
	random, p := testutil.NewRand(t), toLimbs[E](k.p)
	var values []*big.Int
	for i := range int64(3) {
		values = append(values, big.NewInt(i), new(big.Int).Sub(k.p, big.NewInt(i+1)))
	}
	for len(values) < count {
		x := new(big.Int)
		for i := len(p) - 1; i >= 0; i-- {
			edges := []uint64{0, 0, 1, 1<<64 - 1, 1<<64 - 1, 1<<32 - 1, 1 << 32, 1 << 63, p[i], p[i] - 1, p[i] + 1, random.Uint64()}
			x.Lsh(x, 64).Or(x, new(big.Int).SetUint64(edges[random.IntN(len(edges))]))
		}
		if x.Cmp(k.p) < 0 && !slices.ContainsFunc(values, func(y *big.Int) bool { return x.Cmp(y) == 0 }) {
			values = append(values, x)
		}
	}
	return values
}

func (k kernels[E]) test(t *testing.T) {
	var zero E
	rInverse := new(big.Int).Lsh(big.NewInt(1), uint(64*len(zero)))
	rInverse.ModInverse(rInverse, k.p)

	check := func(name string, kernel func(out, a, b *E), x, y, result *big.Int) {
		a, b, want := toLimbs[E](x), toLimbs[E](y), toLimbs[E](result.Mod(result, k.p))
		apart, overA, overB, overBoth := toLimbs[E](k.p), a, b, want
		kernel(&apart, &a, &b)
		kernel(&overA, &overA, &b)
		kernel(&overB, &a, &overB)
		if a == b {
			overBoth = a
			kernel(&overBoth, &overBoth, &overBoth)
		}
		if got := [4]E{apart, overA, overB, overBoth}; got != [4]E{want, want, want, want} {
			t.Fatalf("%s(%x, %x) = %x (apart, over a, over b, over both), want %x", name, x, y, got, want)
		}
	}
	product := func(x, y *big.Int) *big.Int {
		z := new(big.Int).Mul(x, y)
		return z.Mul(z, rInverse)
	}

	count := 600
	if testing.Short() {
		count = 100
	}
	values := k.values(t, count)
	for _, x := range values {
		check("Square", func(out, a, _ *E) { k.square(out, a) }, x, x, product(x, x))
	}
	for _, x := range values[:count/10] {
		for _, y := range values[:count/10] {
			check("Mul", k.mul, x, y, product(x, y))
			check("Add", k.add, x, y, new(big.Int).Add(x, y))
			check("Sub", k.sub, x, y, new(big.Int).Sub(x, y))
		}
	}
}
