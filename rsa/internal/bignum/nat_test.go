package bignum

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A source makes operands whose limbs are biased to the edges.
type source struct{ *testutil.Rand }

func newSource(t testing.TB) source { return source{testutil.NewRand(t)} }

func (s source) nat(n int) Nat {
	const top = 1 << (LimbBits - 1)
	edges := []uint{0, 1, 2, top - 1, top, top + 1, ^uint(1), ^uint(0)}
	x, style := make(Nat, n), s.IntN(6)
	for i := range x {
		switch {
		case style == 0, style == 1 && s.IntN(2) == 0:
			x[i] = s.Uint()
		case style == 2:
			x[i] = ^uint(0)
		case style == 3 && i > 0 && s.IntN(8) > 0:
			x[i] = x[i-1]
		default:
			x[i] = edges[s.IntN(len(edges))]
		}
	}
	if s.IntN(5) == 0 {
		clear(x[s.IntN(n+1):])
	}
	return x
}

// odd returns an odd number above 1.
func (s source) odd(n int) Nat {
	x := s.nat(n)
	if x[0] |= 1; x.Equal(Nat{1}) == 1 {
		x[0] = 3
	}
	return x
}

// below returns a number below m, often next to it.
func (s source) below(m Nat) Nat {
	x := s.nat(len(m)).big()
	if s.IntN(4) == 0 {
		x.SetInt64(-1 - s.Int64N(2))
	}
	return natOf(x.Mod(x, m.big()), len(m))
}

func dirtyNat(n int) Nat { return slices.Repeat(Nat{^uint(0) / 3}, n) }

func (x Nat) big() *big.Int {
	words := make([]big.Word, len(x))
	for i, v := range x {
		words[i] = big.Word(v)
	}
	return new(big.Int).SetBits(words)
}

func radix(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n*LimbBits)) }

// natOf returns the low n limbs of x, in two's complement.
func natOf(x *big.Int, n int) Nat {
	z := make(Nat, n)
	for i, w := range new(big.Int).Mod(x, radix(n)).Bits() {
		z[i] = uint(w)
	}
	return z
}

// eachLength runs f at every limb count, and more often at the shortest. With
// -short it takes a sample.
func eachLength(f func(n int)) {
	for n := 1; n <= MaxLimbs; n++ {
		size, rounds := n*LimbBits, 1
		switch {
		case testing.Short() && n > 5 && n != 17 && n != MaxLimbs && (size > 4096 || size%512 != 0):
			rounds = 0
		case testing.Short():
		case n <= 4:
			rounds = 200
		case size <= 4096 && size%512 == 0:
			rounds = 8
		}
		for range rounds {
			f(n)
		}
	}
}

// checkOp requires op to give the low limbs of want, both in a dirty receiver
// and in place of each operand, and to leave the other operands alone.
func checkOp(t *testing.T, name string, want *big.Int, op func(z Nat, in []Nat), operands ...Nat) {
	t.Helper()
	n := len(operands[0])
	for alias := -1; alias < len(operands); alias++ {
		z, in := dirtyNat(n), make([]Nat, len(operands))
		for i, x := range operands {
			in[i] = slices.Clone(x)
		}
		if alias >= 0 {
			z = in[alias]
		}
		if op(z, in); !slices.Equal(z, natOf(want, n)) {
			t.Fatalf("%s(%x), alias %d: got %x, want %x", name, operands, alias, z, natOf(want, n))
		}
		for i, x := range operands {
			if i != alias && !slices.Equal(in[i], x) {
				t.Fatalf("%s changed operand %d", name, i)
			}
		}
	}
}

func checkChoice(t *testing.T, name string, got ct.Choice, want bool, operands ...Nat) {
	t.Helper()
	if got > 1 || (got == 1) != want {
		t.Fatalf("%s(%x) = %d, want %t", name, operands, got, want)
	}
}

func TestBytes(t *testing.T) {
	s := newSource(t)
	for size := range 40 {
		for n := range 12 {
			b := s.Bytes(size)
			clear(b[:s.IntN(size+1)])
			want, z := new(big.Int).SetBytes(b), dirtyNat(n)
			checkChoice(t, "SetBytes", z.SetBytes(b), want.BitLen() <= n*LimbBits)
			if !slices.Equal(z, natOf(want, n)) {
				t.Fatalf("SetBytes(%x) = %x", b, z)
			}
			z = s.nat(n)
			if z.FillBytes(b); !bytes.HasSuffix(z.big().FillBytes(make([]byte, 128)), b) {
				t.Fatalf("FillBytes(%x) = %x", z, b)
			}
		}
	}
}

func TestNat(t *testing.T) {
	s := newSource(t)
	eachLength(func(n int) {
		x, y, short := s.nat(n), s.nat(n), s.nat(s.IntN(n+1))
		a, b := x.big(), y.big()
		for _, w := range []Nat{y, short, x, append(x[:n:n], 0), append(x[:n:n], 1)} {
			checkChoice(t, "Equal", x.Equal(w), a.Cmp(w.big()) == 0, x, w)
			checkChoice(t, "Less", x.Less(w), a.Cmp(w.big()) < 0, x, w)
			checkChoice(t, "Less", w.Less(x), a.Cmp(w.big()) > 0, w, x)
		}
		checkChoice(t, "IsZero", x.IsZero(), a.Sign() == 0, x)
		checkChoice(t, "IsOdd", x.IsOdd(), a.Bit(0) == 1, x)
		twos := a.TrailingZeroBits()
		if a.Sign() == 0 {
			twos = uint(n * LimbBits)
		}
		if x.BitLen() != uint(a.BitLen()) || x.TrailingZeros() != twos {
			t.Fatalf("%x: BitLen = %d, TrailingZeros = %d", x, x.BitLen(), x.TrailingZeros())
		}

		sum := new(big.Int).Add(a, b)
		checkOp(t, "Add", sum, func(z Nat, in []Nat) {
			checkChoice(t, "Add", z.Add(in[0], in[1]), sum.BitLen() > n*LimbBits, x, y)
		}, x, y)
		checkOp(t, "Sub", new(big.Int).Sub(a, b), func(z Nat, in []Nat) {
			checkChoice(t, "Sub", z.Sub(in[0], in[1]), a.Cmp(b) < 0, x, y)
		}, x, y)
		checkOp(t, "Add short", new(big.Int).Add(a, short.big()), func(z Nat, in []Nat) { z.Add(in[0], short) }, x)
		checkOp(t, "Sub short", new(big.Int).Sub(short.big(), a), func(z Nat, in []Nat) { z.Sub(short, in[0]) }, x)
		checkOp(t, "Select", a, func(z Nat, in []Nat) { z.Select(1, in[0], in[1]) }, x, y)
		checkOp(t, "Select", b, func(z Nat, in []Nat) { z.Select(0, in[0], in[1]) }, x, y)
		checkOp(t, "Mul", new(big.Int).Mul(a, short.big()), func(z Nat, _ []Nat) { z.Mul(x, short) }, dirtyNat(n+len(short)+n%2))
		for _, count := range []uint{0, s.UintN(uint(n * LimbBits)), uint(n*LimbBits - 1)} {
			checkOp(t, "Lsh", new(big.Int).Lsh(a, count), func(z Nat, in []Nat) { z.Lsh(in[0], count) }, x)
			checkOp(t, "Rsh", new(big.Int).Rsh(a, count), func(z Nat, in []Nat) { z.Rsh(in[0], count) }, x)
		}
	})
}

func TestDivMod(t *testing.T) {
	s := newSource(t)
	check := func(x, d Nat) {
		if d.IsZero() == 1 {
			d[0] = 1
		}
		wantQ, wantR := new(big.Int).QuoRem(x.big(), d.big(), new(big.Int))
		checkOp(t, "quotient", wantQ, func(z Nat, in []Nat) { DivMod(z, nil, in[0], d) }, x)
		checkOp(t, "Mod", wantR, func(z Nat, in []Nat) { z.Mod(x, in[0]) }, d)
	}
	eachLength(func(n int) {
		d := s.nat(n)
		check(s.nat(s.IntN(2*n+3)), d)
		// Just below a multiple of d, a digit's estimate is too large.
		x := make(Nat, n+2)
		x.Mul(d, s.nat(2))
		x.Sub(x, Nat{1})
		check(x, d)
	})
	check(s.nat(maxDividend), s.nat(MaxLimbs))
}

func TestTopDivisor(t *testing.T) {
	s := newSource(t)
	rounds := 20000
	if testing.Short() {
		rounds = 200
	}
	for range rounds {
		d, u := s.nat(2), s.nat(3)
		d[1] |= 1 << (LimbBits - 1)
		if s.IntN(2) == 0 {
			u.Mul(d, s.nat(1)) // exact multiples reach the rare second correction
		}
		if d.Less(u[1:]) == 1 {
			copy(u[1:], d)
		}
		want := natOf(new(big.Int).Div(u.big(), d.big()), 2)
		if got := newTopDivisor(ct.NoDump{}, d[1], d[0]).quotient(u[2], u[1], u[0]); got != want[0]|-want[1] {
			t.Fatalf("%x / %x = %x, want %x", u, d, got, want)
		}
	}
}

func TestWrongLengths(t *testing.T) {
	one, two, long := Nat{3}, Nat{3, 0}, make(Nat, MaxLimbs+1)
	m := modulusOf(two)
	for _, f := range []func(){
		func() { one.Add(one, two) },
		func() { one.Sub(two, one) },
		func() { one.Mul(one, one) },
		func() { one.Select(1, one, two) },
		func() { one.Rsh(two, 0) },
		func() { one.Mod(one, nil) },
		func() { one.Mod(one, long) },
		func() { one.GCD(one, two) },
		func() { one.InverseMod(one, two) },
		func() { m.Set(nil) },
		func() { m.Set(long) },
		func() { m.Mul(two, two, one) },
		func() { m.Square(one, two) },
		func() { m.Reduce(one, two) },
		func() { m.Exp(two, one, one) },
		func() { m.ExpVarTimeExponent(two, one, 3) },
		func() { m.Inverse(two, one) },
		func() { Exp2(two, two, one, m, two, one, one, m) },
		func() { m.Wipe(); m.Mul(nil, nil, nil) },
	} {
		testutil.MustPanic(t, wrongLength, f)
	}
}
