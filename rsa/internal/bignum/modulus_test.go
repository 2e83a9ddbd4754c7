package bignum

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func onEveryKernel(t *testing.T, test func(t *testing.T, s source)) {
	testutil.EachKernel(t, func(t *testing.T) { test(t, newSource(t)) }, backend.RSA, backend.RSAWords, backend.TableScan)
}

func modulusOf(x Nat) *Modulus {
	m := new(Modulus)
	m.Set(x)
	return m
}

func TestModulus(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, s source) {
		m := modulusOf(dirtyNat(MaxLimbs)) // reused, so always dirty
		eachLength(func(n int) {
			m.Set(s.odd(n))
			if m.Nat()[n-1] != 0 {
				var full Modulus
				if full.SetFull(m.Nat()); full != *m {
					t.Fatalf("SetFull(%x) differs from Set", m.Nat())
				}
			}
			p, r := m.Nat().big(), radix(n)
			mod := func(x *big.Int) *big.Int { return x.Mod(x, p) }
			rInverse := new(big.Int).ModInverse(r, p)
			mont := func(x, y Nat) *big.Int {
				z := new(big.Int).Mul(x.big(), y.big())
				return mod(z.Mul(z, rInverse))
			}
			x, y, wide, long := s.below(m.Nat()), s.below(m.Nat()), s.nat(n), s.nat(s.IntN(3*n+2))
			checkOp(t, "Add", mod(new(big.Int).Add(x.big(), y.big())), func(z Nat, in []Nat) { m.Add(z, in[0], in[1]) }, x, y)
			checkOp(t, "Sub", mod(new(big.Int).Sub(x.big(), y.big())), func(z Nat, in []Nat) { m.Sub(z, in[0], in[1]) }, x, y)
			checkOp(t, "Mul", mont(wide, y), func(z Nat, in []Nat) { m.Mul(z, in[0], in[1]) }, wide, y)
			checkOp(t, "Square", mont(x, x), func(z Nat, in []Nat) { m.Square(z, in[0]) }, x)
			if n > Limbs(4096) && n < MaxLimbs {
				// The rest only calls Mul.
				checkOp(t, "One", mod(r), func(z Nat, _ []Nat) { z.Set(m.One()) }, x)
				return
			}
			checkOp(t, "Mul by itself", mont(x, x), func(z Nat, in []Nat) { m.Mul(z, in[0], in[0]) }, x)
			checkOp(t, "ToMont", mod(new(big.Int).Mul(wide.big(), r)), func(z Nat, in []Nat) { m.ToMont(z, in[0]) }, wide)
			checkOp(t, "FromMont", mont(wide, Nat{1}), func(z Nat, in []Nat) { m.FromMont(z, in[0]) }, wide)
			checkOp(t, "Reduce", mod(wide.big()), func(z Nat, in []Nat) { m.Reduce(z, in[0]) }, wide)
			checkOp(t, "Reduce", mod(long.big()), func(z Nat, _ []Nat) { m.Reduce(z, long) }, x)
		})
	})
}

func TestExponentiation(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, s source) {
		lengths := []int{1, 2, 3, 17, Limbs(1024), Limbs(1536), Limbs(2048), Limbs(3072), Limbs(4096)}
		if !testing.Short() {
			lengths = append(lengths, 7, 33, Limbs(4097), Limbs(8192), Limbs(8193), MaxLimbs)
		}
		for _, n := range lengths {
			p, q := modulusOf(s.odd(n)), modulusOf(s.odd(n))
			x, y := s.below(p.Nat()), s.below(q.Nat())
			power := func(x, e Nat, m *Modulus) *big.Int { return new(big.Int).Exp(x.big(), e.big(), m.Nat().big()) }
			for _, e := range []uint{2, 3, 65536, 65537, 1<<31 - 1} {
				checkOp(t, fmt.Sprint("power ", e), power(x, Nat{e}, p), func(z Nat, in []Nat) { p.ExpVarTimeExponent(z, in[0], e) }, x)
			}
			exponents := []Nat{nil, {s.Uint()}}
			if n <= Limbs(1024) || n <= Limbs(2048) && !testing.Short() {
				exponents = append(exponents, s.nat(n))
			}
			for _, e := range exponents {
				checkOp(t, "Exp", power(x, e, p), func(z Nat, in []Nat) { p.Exp(z, in[0], e) }, x)
				f, zp, zq := s.nat(len(e)), dirtyNat(n), slices.Clone(y)
				Exp2(zp, x, e, p, zq, zq, f, q)
				if zp.big().Cmp(power(x, e, p)) != 0 || zq.big().Cmp(power(y, f, q)) != 0 {
					t.Fatalf("Exp2 is wrong at %d limbs, with exponents of %d", n, len(e))
				}
			}
		}
	})
	testutil.MustPanic(t, "at least 2", func() { modulusOf(Nat{3}).ExpVarTimeExponent(Nat{0}, Nat{0}, 1) })
}

func TestInverse(t *testing.T) {
	s := newSource(t)
	eachLength(func(n int) {
		// Beyond 64 limbs the operations take turns, and beyond 256 rest too.
		turn := func(i int) bool { return n <= 64 || n%(3+n/257*20) == i || n == MaxLimbs && !testing.Short() }
		check := func(name string, x, m Nat, usable bool, invert func(z, x Nat) uint64) {
			want := new(big.Int).ModInverse(x.big(), m.big())
			z := dirtyNat(len(m))
			in := x
			if len(x) == len(z) && s.IntN(2) == 0 {
				z, in = z[:copy(z, x)], z
			}
			usable = usable && want != nil
			if ok := invert(z, in); (ok == 1) != usable || usable && z.big().Cmp(want) != 0 {
				t.Fatalf("%s(%x, %x) = %x, %d; want %x", name, x, m, z, ok, want)
			}
		}
		if turn(0) {
			m := modulusOf(s.odd(n))
			check("Inverse", s.below(m.Nat()), m.Nat(), true, func(z, x Nat) uint64 { return uint64(m.Inverse(z, x)) })
		}
		if m := s.nat(n); turn(1) && m.IsZero() == 0 {
			for _, x := range []Nat{{1}, {65537}, s.nat(1 + s.IntN(n))} {
				check("InverseMod", x, m, x[0]%2 == 1, func(z, x Nat) uint64 { return uint64(z.InverseMod(x, m)) })
			}
		}
		if turn(2) {
			x, y := s.nat(n), s.nat(n)
			if common := s.nat(n / 2); s.IntN(2) == 0 {
				x.Mul(common, s.nat(n-n/2))
				y.Mul(common, s.nat(n-n/2))
			}
			checkOp(t, "GCD", new(big.Int).GCD(nil, nil, x.big(), y.big()), func(z Nat, in []Nat) { z.GCD(in[0], in[1]) }, x, y)
		}
	})
}

type operation struct {
	name string
	run  func()
}

func operations(s source, size int) []operation {
	n := Limbs(size)
	value := s.odd(n)
	value[n-1] |= 1 << (LimbBits - 1)
	m := modulusOf(value)
	x, z, w := s.below(value), make(Nat, n), make(Nat, n)
	return []operation{
		{"Set", func() { m.Set(value) }},
		{"SetFull", func() { m.SetFull(value) }},
		{"Mul", func() { m.Mul(z, z, x) }},
		{"Square", func() { m.Square(z, z) }},
		{"Reduce", func() { m.Reduce(z, x) }},
		{"Exp2", func() { Exp2(z, x, x, m, w, x, x, m) }},
		{"Exp65537", func() { m.ExpVarTimeExponent(z, x, 65537) }},
		{"Inverse", func() { m.Inverse(z, x) }},
		{"InverseMod", func() { z.InverseMod(Nat{65537}, value) }},
		{"GCD", func() { z.GCD(x, value) }},
	}
}

func TestNothingAllocates(t *testing.T) {
	if testing.Short() {
		t.Skip("it repeats whole exponentiations")
	}
	onEveryKernel(t, func(t *testing.T, s source) {
		for _, op := range operations(s, 1024) {
			testutil.NoAllocs(t, op.name, op.run)
		}
	})
}

func BenchmarkOperations(b *testing.B) {
	for _, size := range []int{1024, 2048, 4096} {
		for _, op := range operations(newSource(b), size) {
			b.Run(fmt.Sprintf("%d/%s", size, op.name), func(b *testing.B) {
				for b.Loop() {
					op.run()
				}
			})
		}
	}
}
