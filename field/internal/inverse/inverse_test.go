package inverse

import (
	"bytes"
	"crypto/elliptic"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var one = big.NewInt(1)

func power(n int) *big.Int { return new(big.Int).Lsh(one, uint(n)) }

type prime struct {
	name string
	p    *big.Int
}

func primes() []prime {
	order, _ := new(big.Int).SetString("27742317777372353535851937790883648493", 10)
	all := []prime{
		{"f25519", new(big.Int).Sub(power(255), big.NewInt(19))},
		{"f25519scalar", order.Add(order, power(252))},
	}
	for _, curve := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		c := curve.Params()
		name := fmt.Sprint("p", c.BitSize)
		all = append(all, prime{name, c.P}, prime{name + "scalar", c.N})
	}
	return all
}

func toBytes(x *big.Int, m *Modulus) []byte {
	b := x.FillBytes(make([]byte, (m.Bits+7)/8))
	slices.Reverse(b)
	return b
}

func toWords(x *big.Int, m *Modulus) []uint64 {
	b := toBytes(x, m)
	return decode(new([maxWords]uint64), b, b, m)
}

func modulus(p *big.Int) *Modulus {
	m := &Modulus{Bits: p.BitLen()}
	copy(m.Words[:], toWords(p, m))
	return m
}

func below(rng *testutil.Rand, p *big.Int) *big.Int {
	x := new(big.Int).SetBytes(rng.Bytes(80))
	return x.Mod(x, p)
}

// check inverts x and -x both ways, unless x shares a factor with p.
func check(t *testing.T, x, p *big.Int) {
	t.Helper()
	m := modulus(p)
	x = new(big.Int).Mod(x, p)
	want := new(big.Int)
	if x.Sign() != 0 && want.ModInverse(x, p) == nil {
		return
	}
	for range 2 {
		got := make([]byte, (m.Bits+7)/8)
		if InvertBytes(got, toBytes(x, m), m); !bytes.Equal(got, toBytes(want, m)) {
			t.Fatalf("InvertBytes(%#x) modulo %#x is wrong", x, p)
		}
		got = toBytes(x, m)
		if VarTimeInvertBytes(got, got, m); !bytes.Equal(got, toBytes(want, m)) {
			t.Fatalf("VarTimeInvertBytes(%#x) modulo %#x is wrong", x, p)
		}
		x.Neg(x).Mod(x, p)
		want.Neg(want).Mod(want, p)
	}
}

func scaled(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

func TestPrimes(t *testing.T) { testutil.EachKernel(t, testPrimes, backend.Field) }

func testPrimes(t *testing.T) {
	rng := testutil.NewRand(t)
	for _, f := range primes() {
		for i := 0; i <= f.p.BitLen(); i += scaled(1, 60) {
			check(t, power(i), f.p)
			check(t, new(big.Int).Sub(power(i), one), f.p)
			check(t, new(big.Int).Add(power(i), one), f.p)
			check(t, new(big.Int).Rsh(f.p, uint(i)), f.p)
			check(t, new(big.Int).ModInverse(power(i), f.p), f.p)
			check(t, below(rng, f.p), f.p)
		}
	}
}

func TestEverySize(t *testing.T) { testutil.EachKernel(t, testEverySize, backend.Field) }

func testEverySize(t *testing.T) {
	rng := testutil.NewRand(t)
	for size := 2; size <= maxBits; size += scaled(1, 39) {
		random := below(rng, power(size))
		random.SetBit(random, 0, 1).SetBit(random, size-1, 1)
		for _, p := range []*big.Int{random, new(big.Int).Sub(power(size), one), new(big.Int).Add(power(size-1), one)} {
			for _, x := range []*big.Int{new(big.Int), one, power(size - 1), below(rng, p), below(rng, p), below(rng, p)} {
				check(t, x, p)
			}
		}
	}
}

// Random inputs finish well before the bound, so only this notices a count
// that is a little short.
func TestCountMeetsBound(t *testing.T) {
	for size := 2; size <= maxBits; size++ {
		steps := divstep.Batches(size) * divstep.Steps
		if need := 9437*size + 1; 4096*steps < need || 4096*(steps-divstep.Steps) >= need {
			t.Errorf("%d bits get %d steps", size, steps)
		}
	}
}

// definition runs a batch as package divstep states it, with δ doubled.
func definition(z, f, g int64) (int64, divstep.Matrix) {
	delta, t := 2*z+1, divstep.Matrix{U: 1, V: 0, Q: 0, R: 1}
	for range divstep.Steps {
		switch {
		case g&1 == 0:
			delta, g, t = 2+delta, g/2, divstep.Matrix{U: 2 * t.U, V: 2 * t.V, Q: t.Q, R: t.R}
		case delta > 0:
			delta, f, g, t = 2-delta, g, (g-f)/2, divstep.Matrix{U: 2 * t.Q, V: 2 * t.R, Q: t.Q - t.U, R: t.R - t.V}
		default:
			delta, g, t = 2+delta, (g+f)/2, divstep.Matrix{U: 2 * t.U, V: 2 * t.V, Q: t.Q + t.U, R: t.R + t.V}
		}
	}
	return (delta - 1) / 2, t
}

// The bound holds only for these exact steps, though others would also invert.
func TestBatchesFollowDefinition(t *testing.T) {
	testutil.EachKernel(t, testBatchesFollowDefinition, backend.Field)
}

func testBatchesFollowDefinition(t *testing.T) {
	rng := testutil.NewRand(t)
	limbs := []int64{0}
	for i := 0; i < limbBits; i += scaled(1, 20) {
		limbs = append(limbs, 1<<i, limbMask>>i, 1<<limbBits-1<<i, below(rng, power(limbBits)).Int64())
	}
	for _, z := range []int64{-600, -21, -20, -2, -1, 0, 1, 19, 600} {
		for _, f := range limbs {
			for _, g := range limbs {
				start := state{z: z, f: number{f | 1}, g: number{g}, d: number{0, 1}, e: number{0, 0, 1}}
				start.t = divstep.Matrix{U: 1 << divstep.Steps, R: 1 << divstep.Steps}
				want := start
				want.z, want.t = definition(z, f|1, g)
				want.apply(4, 4)
				got, kernel := start, stepper(backend.Field.Select())
				kernel.advance(&got, 4, 4)
				if kernel.settle(&got, 4); got != want {
					t.Fatalf("advance from (%d, %#x, %#x) is wrong", z, f|1, g)
				}
			}
		}
	}
}

func TestCofactorRange(t *testing.T) { testutil.EachKernel(t, testCofactorRange, backend.Field) }

// Real inversions keep d and e far from the ends of their range, so this puts
// them there, under the largest matrices.
func testCofactorRange(t *testing.T) {
	const top = 1 << divstep.Steps
	rows := [][2]int64{{top, 0}, {0, top}, {top - 1, 1}, {1, top - 1}, {1 - top, -1}, {-1, 1 - top}, {top / 2, -top / 2}}
	moduli := []*big.Int{new(big.Int).Sub(power(4*limbBits-1), one)} // a full top limb
	for _, f := range primes() {
		moduli = append(moduli, f.p)
	}
	for _, p := range moduli {
		floor := new(big.Int).Mul(p, big.NewInt(-2))
		ends := []*big.Int{new(big.Int).Add(floor, one), big.NewInt(-1), new(big.Int).Sub(p, one)}
		m := modulus(p)
		var s state
		n := s.start(toWords(one, m), toWords(one, m), m)
		for i := range len(ends) * len(ends) {
			d, e := ends[i/len(ends)], ends[i%len(ends)]
			for _, row := range rows {
				s.d, s.e, s.t = toNumber(d, n), toNumber(e, n), divstep.Matrix{U: row[0], V: row[1], Q: row[0], R: row[1]}
				if backend.Field.Select() == backend.Reference {
					s.apply(n, n)
				}
				stepper(backend.Field.Select()).settle(&s, n)
				got := fromNumber(&s.d, n)
				diff := new(big.Int).Lsh(got, divstep.Steps)
				diff.Sub(diff, new(big.Int).Mul(d, big.NewInt(row[0])))
				diff.Sub(diff, new(big.Int).Mul(e, big.NewInt(row[1])))
				if s.d != s.e || diff.Mod(diff, p).Sign() != 0 || got.Cmp(floor) <= 0 || got.Cmp(p) >= 0 {
					t.Fatalf("%v·(%#x, %#x) modulo %#x gave %#x and %#x", row, d, e, p, got, fromNumber(&s.e, n))
				}
			}
		}
	}
}

func toNumber(x *big.Int, n int) (a number) {
	for i := range n {
		limb := new(big.Int).Rsh(x, uint(i*limbBits))
		if i < n-1 {
			limb.Mod(limb, power(limbBits))
		}
		a[i] = limb.Int64()
	}
	return a
}

func fromNumber(a *number, n int) *big.Int {
	x := new(big.Int)
	for _, limb := range slices.Backward(a[:n]) {
		x.Lsh(x, limbBits).Add(x, big.NewInt(limb))
	}
	return x
}

func TestWrongLength(t *testing.T) {
	m := modulus(elliptic.P256().Params().P)
	testutil.MustPanic(t, wrongLength, func() { Invert(make([]uint64, 4), make([]uint64, 3), m) })
	testutil.MustPanic(t, wrongLength, func() { VarTimeInvert(make([]uint64, 5), make([]uint64, 4), m) })
	testutil.MustPanic(t, wrongLength, func() { InvertBytes(make([]byte, 31), make([]byte, 32), m) })
	testutil.MustPanic(t, wrongLength, func() { VarTimeInvertBytes(make([]byte, 32), make([]byte, 33), m) })
}

func TestNoAllocations(t *testing.T) {
	m := modulus(elliptic.P256().Params().P)
	testutil.NoAllocs(t, "inversion", func() {
		x := [32]byte{7}
		InvertBytes(x[:], x[:], m)
		VarTimeInvertBytes(x[:], x[:], m)
	})
}

func benchmark(b *testing.B, invert func(out, x []uint64, m *Modulus)) {
	for kernel := range testutil.Kernels(backend.Field) {
		for _, f := range primes() {
			b.Run(kernel+"/"+f.name, func(b *testing.B) {
				m := modulus(f.p)
				x := toWords(below(testutil.NewRand(b), f.p), m)
				for b.Loop() {
					invert(x, x, m)
					x[0]++ // a new input each time, so that branches are not learnt
				}
			})
		}
	}
}

func BenchmarkInvert(b *testing.B)        { benchmark(b, Invert) }
func BenchmarkVarTimeInvert(b *testing.B) { benchmark(b, VarTimeInvert) }
