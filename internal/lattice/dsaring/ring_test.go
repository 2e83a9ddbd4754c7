package dsaring

import (
	"bytes"
	"crypto/sha3"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A bench has what a test of one kernel needs.
type bench struct {
	Ring
	*testutil.Rand
	fences []*testutil.Fence[coefficients]
}

// next returns an operand that lies against a guard page. Three can be in use.
func (b *bench) next(limit int) *coefficients {
	b.fences = append(b.fences[1:], b.fences[0])
	return b.fences[0].Put(testutil.Polynomial[uint32](b.Rand, limit))
}

// trials runs a test so many times on each kernel, or a tenth as often with -short.
func trials(t *testing.T, count int, test func(t *testing.T, r *bench)) {
	if testing.Short() {
		count /= 10
	}
	testutil.EachKernel(t, func(t *testing.T) {
		b := &bench{Ring: Select(), Rand: testutil.NewRand(t)}
		for range 3 {
			b.fences = append(b.fences, testutil.NewFence[coefficients](t))
		}
		for i := 0; i < count && !t.Failed(); i++ {
			test(t, b)
		}
	}, backend.MLDSA)
}

// centred is x mod± m.
func centred(x, m int) int {
	if x = (x%m + m) % m; x > m/2 {
		x -= m
	}
	return x
}

func TestTransforms(t *testing.T) {
	trials(t, 200, func(t *testing.T, r *bench) {
		f, there, back := r.next(Q), r.next(Q), r.next(Q)
		var want [2]coefficients
		nttReference(&want[0], f)
		inverseReference(&want[1], f)
		r.ntt(there, f)
		r.inverse(back, f)
		if [2]coefficients{*there, *back} != want {
			t.Errorf("%v has the NTT %v, and the inverse %v", *f, *there, *back)
		}
		r.inverse(there, there)
		if r.ntt(back, back); *there != *f || *back != *f {
			t.Errorf("%v came back as %v and %v", *f, *there, *back)
		}
	})
}

func TestProductsAreThoseOfTheRing(t *testing.T) {
	trials(t, 50, func(t *testing.T, r *bench) {
		f, g, got := *r.next(Q), *r.next(Q), r.next(Q)
		var a, b [1]NTT
		r.NTT(&a[0], (*Poly)(&f))
		r.NTT(&b[0], (*Poly)(&g))
		r.Dot((*NTT)(got), a[:], b[:])
		r.inverse(got, got)
		for i := range got {
			var sum int64
			for j := range N {
				sum += int64(f[j]) * int64(g[(N+i-j)%N]) * int64((i-j)>>8|1)
			}
			if want := uint32((sum%Q + Q) % Q); got[i] != want {
				t.Fatalf("coefficient %d is %d, want %d", i, got[i], want)
			}
		}
	})
}

func TestCoefficientwise(t *testing.T) {
	trials(t, 200, func(t *testing.T, r *bench) {
		a, b := make([]NTT, 1+r.IntN(MaxTerms)), make([]NTT, MaxTerms)
		for j := range a {
			a[j], b[j] = *r.next(Q), *r.next(Q)
		}
		if r.IntN(4) == 0 {
			a, b = slices.Repeat(a[:1], MaxTerms), slices.Repeat(a[:1], MaxTerms)
		}
		x, y, got := r.next(Q), r.next(Q), r.next(Q)
		expect := func(name string, want func(i int) uint64) {
			for i, c := range got {
				if uint64(c) != want(i)%Q {
					t.Fatalf("%s: coefficient %d is %d, want %d", name, i, c, want(i)%Q)
				}
			}
		}
		r.Dot((*NTT)(got), a, b[:len(a)])
		expect("dot", func(i int) (sum uint64) {
			for j := range a {
				sum += uint64(a[j][i]) * uint64(b[j][i])
			}
			return sum
		})
		r.add(got, x, y)
		expect("add", func(i int) uint64 { return uint64(x[i] + y[i]) })
		r.subtract(got, x, y)
		expect("subtract", func(i int) uint64 { return uint64(Q + x[i] - y[i]) })
		r.mirror(got, x, y[0])
		expect("mirror", func(i int) uint64 { return uint64(Q + y[0] - x[i]) })
	})
}

func TestNormAtEachPlace(t *testing.T) {
	trials(t, 10, func(t *testing.T, r *bench) {
		for i := range N {
			want := []int{1, Q / 2, 1 + r.IntN(Q/2)}[r.IntN(3)]
			f := r.next(2*want - 1)
			r.mirror(f, f, uint32(want-1))
			f[i] = uint32([]int{want, Q - want}[r.IntN(2)])
			if got := r.norm(f); int(got) != want {
				t.Fatalf("the norm of %v is %d, want %d", *f, got, want)
			}
		}
	})
}

func TestRoundingOfEveryInput(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r, highs, lows := Select(), testutil.NewFence[coefficients](t), testutil.NewFence[coefficients](t)
		check := func(unit int, kernel func(high, low, in *coefficients)) {
			for f := range testutil.EveryCoefficient[uint32](Q) {
				if testing.Short() && (int(f[0])+N)%(unit/2) > 2*N {
					continue // far from where the high bits change
				}
				high, low := highs.Put(coefficients{}), lows.Put(*f)
				kernel(high, low, low)
				for i, x := range f {
					r0 := centred(int(x), unit)
					r1 := (int(x) - r0) / unit
					if int(x)-r0 == Q-1 && unit != 1<<D {
						r1, r0 = 0, r0-1
					}
					if int(high[i]) != r1 || int(low[i]) != (r0+Q)%Q {
						t.Fatalf("%d by %d is %d and %d, want %d and %d", x, unit, high[i], low[i], r1, r0)
					}
				}
			}
		}
		check(1<<D, r.power2Round)
		check(2*95232, func(high, low, in *coefficients) { r.decompose(high, low, in, int(Round88)) })
		check(2*261888, func(high, low, in *coefficients) { r.decompose(high, low, in, int(Round32)) })
	}, backend.MLDSA)
}

func TestPacking(t *testing.T) {
	fence := testutil.NewFence[packed](t)
	trials(t, 50, func(t *testing.T, r *bench) {
		for d := 1; d <= maxWidth; d++ {
			f, back := r.next(1<<d), r.next(Q)
			got, want := make([]byte, 32*d), make([]byte, 32*d)
			for i, x := range f {
				for bit := range d {
					want[(i*d+bit)/8] |= byte(x >> bit & 1 << ((i*d + bit) % 8))
				}
			}
			r.SimpleBitPack(got, (*Poly)(f))
			if r.SimpleBitUnpack((*Poly)(back), got); !bytes.Equal(got, want) || *back != *f {
				t.Errorf("%v in %d bits is %x, and came back as %v", *f, d, got, *back)
			}
			if d%2 == 0 {
				b := fence.Put(packed{})
				r.pack(b, f, d)
				r.Read(b[32*d:])
				if r.unpack(back, b, d); *back != *f {
					t.Errorf("the bytes after %d-bit fields changed them", d)
				}
			}
		}
	})
}

func TestUniformAtTheBound(t *testing.T) {
	in, out := testutil.NewFence[candidates](t), testutil.NewFence[survivors](t)
	trials(t, 100, func(t *testing.T, r *bench) {
		stream, got := in.Put(candidates{}), out.Put(survivors{})
		var want []uint32
		choices := []uint32{0, Q - 1, Q, 1<<23 - 1}[r.IntN(3):][:2]
		for i := range batch {
			z := choices[r.IntN(2)]
			copy(stream[3*i:], []byte{byte(z), byte(z >> 8), byte(z>>16) | byte(r.IntN(2)<<7)})
			if z < Q {
				want = append(want, z)
			}
		}
		if n := r.uniform(got, stream); !slices.Equal(got[:n], want) {
			t.Errorf("kept %v, want %v", got[:n], want)
		}
	})
}

func TestKeep(t *testing.T) {
	in, keep, out := testutil.NewFence[nibbles](t), testutil.NewFence[verdicts](t), testutil.NewFence[survivors](t)
	trials(t, 100, func(t *testing.T, r *bench) {
		stream, mask := in.Put(nibbles(r.Bytes(len(nibbles{})))), keep.Put(verdicts(r.Bytes(len(verdicts{}))))
		pad(mask[:r.IntN(2)*len(mask)])
		got, want := out.Put(survivors{}), new(survivors)
		if n := r.keep(got, stream, mask); !slices.Equal(got[:n], want[:keepReference(want, stream, mask)]) {
			t.Errorf("%x of %x kept %v", *mask, *stream, got[:n])
		}
	})
}

func TestExpandA(t *testing.T) {
	trials(t, 10, func(t *testing.T, r *bench) {
		rho, rows, l := r.Bytes(32), make([][]NTT, 4+r.IntN(5)), 4+r.IntN(4)
		for i := range rows {
			rows[i] = make([]NTT, l)
		}
		r.ExpandA(rows, (*[32]byte)(rho), l)
		for i := range len(rows) * l {
			var want []uint32
			for b := range slices.Chunk(sha3.SumSHAKE128(append(rho, byte(i%l), byte(i/l)), 900), 3) {
				if z := uint32(b[2]%128)<<16 + uint32(b[1])<<8 + uint32(b[0]); z < Q {
					want = append(want, z)
				}
			}
			if rows[i/l][i%l] != NTT(want) {
				t.Errorf("entry %d under %x is wrong", i, rho)
			}
		}
	})
}

func TestExpandSecrets(t *testing.T) {
	trials(t, 40, func(t *testing.T, r *bench) {
		seed, eta, s := r.Bytes(64), 2+2*r.IntN(2), make([]Poly, 8+r.IntN(8))
		r.ExpandS(s, (*[64]byte)(seed), eta)
		for i := range s {
			var want []uint32
			for _, z := range sha3.SumSHAKE256(append(seed, byte(i), 0), 500) {
				for _, b := range []int{int(z % 16), int(z / 16)} {
					if b < 15 && eta == 2 || b < 9 {
						want = append(want, uint32(Q+eta-b%(2*eta+1))%Q)
					}
				}
			}
			if s[i] != Poly(want) {
				t.Errorf("s[%d] under %x is wrong for η = %d", i, seed, eta)
			}
		}

		kappa, log, y := r.IntN(6000), 17+2*r.IntN(2), s[:4+r.IntN(4)]
		r.ExpandMask(y, (*[64]byte)(seed), kappa, log)
		for i := range y {
			got := make([]byte, 32*(log+1))
			r.BitPack(got, &y[i], 1<<log)
			if !bytes.Equal(got, sha3.SumSHAKE256(append(seed, byte(kappa+i), byte((kappa+i)>>8)), len(got))) {
				t.Errorf("y[%d] under %x is wrong for κ = %d", i, seed, kappa)
			}
		}
	})
}

func BenchmarkRing(b *testing.B) {
	for kernel := range testutil.Kernels(backend.MLDSA) {
		r, v, s := Select(), make([]NTT, 11), make([]Poly, 11)
		rows := slices.Repeat([][]NTT{v}, 6)
		for _, op := range []struct {
			name string
			f    func()
		}{
			{"ExpandA", func() { r.ExpandA(rows, new([32]byte), 5) }},
			{"ExpandS", func() { r.ExpandS(s, new([64]byte), 4) }},
			{"ExpandMask", func() { r.ExpandMask(s[:5], new([64]byte), 0, 19) }},
			{"NTT", func() { r.NTT(&v[0], &s[0]) }},
			{"InverseNTT", func() { r.InverseNTT(&s[0], &v[0]) }},
			{"Dot", func() { r.Dot(&v[0], v[1:6], v[6:]) }},
			{"Decompose", func() { r.Decompose(&s[1], &s[2], &s[0], Round32) }},
		} {
			b.Run(kernel+"/"+op.name, func(b *testing.B) {
				for b.Loop() {
					op.f()
				}
			})
		}
	}
}
