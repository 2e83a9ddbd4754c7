package kemring

import (
	"bytes"
	"crypto/sha3"
	"math/bits"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// trials runs a test many times on each kernel, with a source of operands
// that lie against guard pages.
func trials(t *testing.T, test func(t *testing.T, r Ring, rand *testutil.Rand, next func(limit int) *coefficients)) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		fences := []*testutil.Fence[coefficients]{testutil.NewFence[coefficients](t), testutil.NewFence[coefficients](t), testutil.NewFence[coefficients](t)}
		count := map[bool]int{false: 200, true: 10}[testing.Short()]
		for i := 0; i < count && !t.Failed(); i++ {
			used := 0
			test(t, Select(), rand, func(limit int) *coefficients {
				used++
				return fences[used%len(fences)].Put(testutil.Polynomial[uint16](rand, limit))
			})
		}
	}, backend.MLKEM)
}

func TestTransforms(t *testing.T) {
	trials(t, func(t *testing.T, r Ring, _ *testutil.Rand, next func(int) *coefficients) {
		f, got := next(Q), next(Q)
		var want coefficients
		nttReference(&want, f)
		if r.ntt(got, f); *got != want {
			t.Errorf("NTT of %v is %v", *f, *got)
		}
		if r.inverse(got, got); *got != *f {
			t.Errorf("%v came back as %v", *f, *got)
		}
		r.inverse(got, f)
		if r.ntt(got, got); *got != *f {
			t.Errorf("the transform %v came back as %v", *f, *got)
		}
	})
}

func TestProductsAreThoseOfTheRing(t *testing.T) {
	trials(t, func(t *testing.T, r Ring, rand *testutil.Rand, next func(int) *coefficients) {
		k := 1 + rand.IntN(MaxRank)
		var a, b [MaxRank]NTT
		var sum [N]int64
		for j := range k {
			var f, g coefficients
			a[j], b[j] = *next(Q), *next(Q)
			inverseReference(&f, (*coefficients)(&a[j]))
			inverseReference(&g, (*coefficients)(&b[j]))
			for x := range N {
				for y := range N {
					sum[(x+y)%N] += int64(1-(x+y)/N*2) * int64(f[x]) * int64(g[y])
				}
			}
		}
		got := next(Q)
		r.Dot((*NTT)(got), a[:k], b[:k])
		if r.Dot(&a[0], a[:k], b[:k]); a[0] != *got || slices.Max(got[:]) >= Q {
			t.Errorf("the product is %v, and in place %v", *got, a[0])
		}
		r.inverse(got, got)
		for i, x := range sum {
			if want := uint16((x%Q + Q) % Q); got[i] != want {
				t.Fatalf("coefficient %d of %d products is %d, want %d", i, k, got[i], want)
			}
		}
	})
}

func TestAddAndSubtract(t *testing.T) {
	trials(t, func(t *testing.T, r Ring, _ *testutil.Rand, next func(int) *coefficients) {
		a, b, sum := next(Q), next(Q), next(Q)
		old := *a
		r.add(sum, a, b)
		r.subtract(a, a, b)
		for i, x := range old {
			if sum[i] != (x+b[i])%Q || a[i] != (x+Q-b[i])%Q {
				t.Fatalf("%d and %d gave %d and %d", x, b[i], sum[i], a[i])
			}
		}
	})
}

func TestEveryInput(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r, in, out := Select(), testutil.NewFence[coefficients](t), testutil.NewFence[coefficients](t)
		check := func(name string, d, limit int, kernel func(out, in *coefficients, d int), want func(x int) int) {
			for f := range testutil.EveryCoefficient[uint16](limit) {
				got := out.Put(coefficients{})
				kernel(got, in.Put(*f), d)
				for i, x := range f {
					if int(got[i]) != want(int(x)) {
						t.Fatalf("%s(%d, %d) = %d, want %d", name, x, d, got[i], want(int(x)))
					}
				}
			}
		}
		check("reduce", 12, 1<<12, func(out, in *coefficients, _ int) { r.reduce(out, in) }, func(x int) int { return x % Q })
		for d := 1; d <= 11; d++ {
			check("compress", d, Q, r.compress, func(x int) int { return (2*x<<d + Q) / (2 * Q) % (1 << d) })
			check("decompress", d, 1<<d, r.decompress, func(y int) int { return (2*Q*y + 1<<d) / (2 << d) })
		}
		for eta := 2; eta <= 3; eta++ {
			check("binomial", eta, 1<<(2*eta), r.binomial, func(x int) int {
				return (Q + bits.OnesCount(uint(x%(1<<eta))) - bits.OnesCount(uint(x>>eta))) % Q
			})
		}
	}, backend.MLKEM)
}

func TestPacking(t *testing.T) {
	fence := testutil.NewFence[packed](t)
	trials(t, func(t *testing.T, r Ring, rand *testutil.Rand, next func(int) *coefficients) {
		for d := 1; d <= 12; d++ {
			f, back, b := next(1<<d), next(Q), fence.Put(packed(rand.Bytes(len(packed{}))))
			r.pack(b, f, d)
			want := make([]byte, 32*d)
			for bit := range N * d {
				want[bit/8] |= byte(f[bit/d] >> (bit % d) & 1 << (bit % 8))
			}
			rand.Read(b[32*d:])
			if r.unpack(back, b, d); !bytes.Equal(b[:32*d], want) || *back != *f {
				t.Errorf("%v in %d bits is %x, and came back as %v", *f, d, b[:32*d], *back)
			}
		}
	})
}

func TestUniformAtTheBound(t *testing.T) {
	in, out := testutil.NewFence[candidates](t), testutil.NewFence[survivors](t)
	trials(t, func(t *testing.T, r Ring, rand *testutil.Rand, _ func(int) *coefficients) {
		var stream []byte
		var want []uint16
		choices := []uint16{0, Q - 1, Q, 4095}[rand.IntN(3):][:2]
		for range len(survivors{}) / 2 {
			a, b := choices[rand.IntN(2)], choices[rand.IntN(2)]
			stream, want = append(stream, byte(a), byte(a>>8|b<<4), byte(b>>4)), append(want, a, b)
		}
		want = slices.DeleteFunc(want, func(x uint16) bool { return x >= Q })
		got := out.Put(survivors{})
		if n := r.uniform(got, in.Put(candidates(append(stream, make([]byte, 16)...)))); !slices.Equal(got[:n], want) {
			t.Errorf("kept %v, want %v", got[:n], want)
		}
	})
}

func TestSampleMatrix(t *testing.T) {
	longest := 0
	trials(t, func(t *testing.T, r Ring, rand *testutil.Rand, _ func(int) *coefficients) {
		rho, k := rand.Bytes(32), 2+rand.IntN(3)
		a := make([]NTT, k*k)
		r.SampleMatrix(a, (*[32]byte)(rho), k, new(keccak.Rider))
		for i := range a {
			c := sha3.SumSHAKE128(append(rho, byte(i/k), byte(i%k)), 900)
			var want []uint16
			for at := 0; len(want) < N; at += 3 {
				want = append(want, uint16(c[at])+256*uint16(c[at+1]%16), uint16(c[at+1]/16)+16*uint16(c[at+2]))
				want = slices.DeleteFunc(want, func(x uint16) bool { return x >= Q })
				longest = max(longest, at)
			}
			if a[i] != NTT(want) {
				t.Errorf("entry %d under %x is wrong", i, rho)
			}
		}
	})
	if longest < uniformBytes && !testing.Short() {
		t.Error("no polynomial needed a fourth block")
	}
}

func TestSampleNoise(t *testing.T) {
	trials(t, func(t *testing.T, r Ring, rand *testutil.Rand, _ func(int) *coefficients) {
		seed, eta, first, got := rand.Bytes(32), 2+rand.IntN(2), rand.IntN(5), make([]Poly, 1+rand.IntN(9))
		r.SampleNoise(got, (*[32]byte)(seed), first, eta)
		for i := range got {
			stream := sha3.SumSHAKE256(append(seed, byte(first+i)), 64*eta)
			var want Poly
			for bit := range 2 * eta * N {
				f := &want[bit/(2*eta)]
				*f = (*f + uint16(stream[bit/8]>>(bit%8)&1)*[]uint16{1, Q - 1}[bit/eta%2]) % Q
			}
			if got[i] != want {
				t.Errorf("polynomial %d under %x is wrong for η = %d", i, seed, eta)
			}
		}
	})
}

func BenchmarkRing(b *testing.B) {
	for kernel := range testutil.Kernels(backend.MLKEM) {
		r, v, noise, out := Select(), make([]NTT, 9), make([]Poly, 7), make([]byte, 320)
		run := func(name string, f func()) {
			b.Run(kernel+"/"+name, func(b *testing.B) {
				for b.Loop() {
					f()
				}
			})
		}
		run("SampleMatrix", func() { r.SampleMatrix(v, new([32]byte), 3, new(keccak.Rider)) })
		run("SampleNoise", func() { r.SampleNoise(noise, new([32]byte), 0, 2) })
		run("NTT", func() { r.NTT(&v[0], &noise[0]) })
		run("InverseNTT", func() { r.InverseNTT(&noise[0], &v[0]) })
		run("Dot", func() { r.Dot(&v[0], v[1:4], v[4:7]) })
		run("Compress", func() { r.Compress(out, &noise[0]) })
		run("Decompress", func() { r.Decompress(&noise[0], out) })
	}
}
