package sattest

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// limbs is an element in either layout.
type limbs interface {
	~[4]uint64 | ~[5]uint64 | ~[9]uint64
}

// ops is one implementation of the arithmetic.
type ops[E limbs] struct {
	Mul, Add, Sub func(out, a, b *E)
	Square        func(out, a *E)
}

// field is the code modulo 2^Bits - C, with saturated elements E and tight ones T.
type field[E, T limbs] struct {
	Bits           int
	C              int64
	Kernels, Twins ops[E]
	FromLimbs      func(*E, *T)
	ToLimbs        func(*T, *E)
}

// A layout gives each limb's weight, as a power of two, and its largest value.
type layout[L limbs] struct {
	offset []int
	limit  []uint64
}

func (f field[E, T]) saturated() (l layout[E]) {
	for offset := 0; offset < f.Bits; offset += 64 {
		l.offset, l.limit = append(l.offset, offset), append(l.limit, 1<<64-1)
	}
	l.limit[len(l.limit)-1] = 1 << (f.Bits % 64)
	return l
}

func (f field[E, T]) tight() (l layout[T]) {
	var x T
	offset := func(i int) int { return (f.Bits*i + len(x) - 1) / len(x) }
	for i := range len(x) {
		l.offset, l.limit = append(l.offset, offset(i)), append(l.limit, 1<<(offset(i+1)-offset(i)))
	}
	return l
}

func (l layout[L]) value(x L) *big.Int {
	sum := new(big.Int)
	for i, offset := range l.offset {
		limb := new(big.Int).SetUint64(x[i])
		sum.Add(sum, limb.Lsh(limb, uint(offset)))
	}
	return sum
}

// edge returns an element whose limbs are mostly at or near their extremes.
// Neighbours tend to be of one kind, so that carries travel far.
func (l layout[L]) edge(r *rand.Rand, c uint64) (x L) {
	var kind int
	for i, limit := range l.limit {
		kinds := [...]uint64{
			0, 0, limit, limit, limit - 1, 1, c, limit - c + 1, limit - 2*c + 1,
			limit / 2, limit/2 + 1, r.Uint64N(limit), r.Uint64N(limit),
		}
		if i == 0 || r.IntN(3) == 0 {
			kind = r.IntN(len(kinds))
		}
		x[i] = kinds[kind]
	}
	return x
}

// holds reports whether x is within bounds and congruent to want.
func (l layout[L]) holds(x L, want, p *big.Int) bool {
	for i, limit := range l.limit {
		if x[i] > limit {
			return false
		}
	}
	d := l.value(x)
	return d.Mod(d.Sub(d, want), p).Sign() == 0
}

func (f field[E, T]) modulus() *big.Int {
	p := new(big.Int).Lsh(big.NewInt(1), uint(f.Bits))
	return p.Sub(p, big.NewInt(f.C))
}

func rounds() int {
	if testing.Short() {
		return 300
	}
	return 10000
}

// runnable returns the twins, then the kernels if this processor can run them.
func (f field[E, T]) runnable() []ops[E] {
	if cpu.Enabled().Contains(backend.Field.Needs(backend.Words)) {
		return []ops[E]{f.Twins, f.Kernels}
	}
	return []ops[E]{f.Twins}
}

// aim replaces a with a number whose product with b, or whose square, is
// congruent to target, if there is one. Only a result with edge-valued limbs
// makes the last fold carry far.
func (f field[E, T]) aim(op string, a *E, b, target *big.Int) {
	var x *big.Int
	switch p := f.modulus(); op {
	case "Mul":
		if x = b.ModInverse(b, p); x != nil {
			x.Mod(x.Mul(x, target), p)
		}
	case "Square":
		x = new(big.Int).ModSqrt(target, p)
	}
	for i := 0; x != nil && i < len(*a); i++ {
		(*a)[i] = new(big.Int).And(x, new(big.Int).SetUint64(1<<64-1)).Uint64()
		x.Rsh(x, 64)
	}
}

// testArithmetic holds the twins to math/big and to the bounds, and the kernels
// to the twins limb for limb, with the output apart and on each input.
func (f field[E, T]) testArithmetic(t *testing.T) {
	l, p := f.saturated(), f.modulus()
	for _, op := range []struct {
		name  string
		apply func(o ops[E], out, a, b *E)
		want  func(z, a, b *big.Int) *big.Int
	}{
		{"Mul", func(o ops[E], out, a, b *E) { o.Mul(out, a, b) }, (*big.Int).Mul},
		{"Square", func(o ops[E], out, a, _ *E) { o.Square(out, a) }, func(z, a, _ *big.Int) *big.Int { return z.Mul(a, a) }},
		{"Add", func(o ops[E], out, a, b *E) { o.Add(out, a, b) }, (*big.Int).Add},
		{"Sub", func(o ops[E], out, a, b *E) { o.Sub(out, a, b) }, (*big.Int).Sub},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		for round := range rounds() {
			a, b := l.edge(r, uint64(f.C)), l.edge(r, uint64(f.C))
			if round%8 == 0 {
				f.aim(op.name, &a, l.value(b), l.value(l.edge(r, uint64(f.C))))
			}
			var want E
			op.apply(f.Twins, &want, &a, &b)
			if !l.holds(want, op.want(new(big.Int), l.value(a), l.value(b)), p) {
				t.Fatalf("%sGeneric(%x, %x) = %x", op.name, a, b, want)
			}
			for i, o := range f.runnable() {
				var apart E
				onA, onB := a, b
				op.apply(o, &apart, &a, &b)
				op.apply(o, &onA, &onA, &b)
				op.apply(o, &onB, &a, &onB)
				if apart != want || onA != want || onB != want {
					t.Fatalf("%s(%x, %x), kernel %t: got %x, in place %x and %x, want %x", op.name, a, b, i > 0, apart, onA, onB, want)
				}
			}
		}
	}
}

// testConversions checks the value and the bounds in each direction.
func (f field[E, T]) testConversions(t *testing.T) {
	saturated, tight, p := f.saturated(), f.tight(), f.modulus()
	r := rand.New(rand.NewPCG(3, 4))
	for range rounds() {
		var x E
		y := tight.edge(r, uint64(f.C))
		if f.FromLimbs(&x, &y); !saturated.holds(x, tight.value(y), p) {
			t.Fatalf("FromLimbs(%x) = %x", y, x)
		}
		x = saturated.edge(r, uint64(f.C))
		if f.ToLimbs(&y, &x); !tight.holds(y, saturated.value(x), p) {
			t.Fatalf("ToLimbs(%x) = %x", x, y)
		}
	}
}

// benchmark times each operation on its own last result.
func (f field[E, T]) benchmark(b *testing.B) {
	var x E
	var y T
	for i, o := range f.runnable() {
		suffix := [...]string{"Generic", ""}[i]
		measure(b, "Mul"+suffix, func() { o.Mul(&x, &x, &x) })
		measure(b, "Square"+suffix, func() { o.Square(&x, &x) })
		measure(b, "Add"+suffix, func() { o.Add(&x, &x, &x) })
		measure(b, "Sub"+suffix, func() { o.Sub(&x, &x, &x) })
	}
	measure(b, "FromLimbs", func() { f.FromLimbs(&x, &y) })
	measure(b, "ToLimbs", func() { f.ToLimbs(&y, &x) })
}

// measure runs op as a benchmark of that name.
func measure(b *testing.B, name string, op func()) {
	b.Run(name, func(b *testing.B) {
		for range b.N {
			op()
		}
	})
}
