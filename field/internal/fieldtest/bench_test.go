package fieldtest

import (
	"math/big"
	"math/bits"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func BenchmarkElement(b *testing.B) {
	for kernel := range testutil.Kernels(backend.Field) {
		b.Run(kernel, func(b *testing.B) {
			for _, f := range fields {
				f.benchmark(b)
			}
		})
	}
}

func (f field[E, P]) benchmark(b *testing.B) {
	r := testutil.NewRand(b)
	x, y := f.from(b, f.random(r)), f.from(b, f.random(r))
	run := func(name string, op func()) {
		b.Run(f.name+"/"+name, func(b *testing.B) {
			for b.Loop() {
				op()
			}
		})
	}
	fermat := f.fermat()
	inverse := f.clone(x)
	if fermat(inverse); inverse.Equal(f.clone(x).Invert(x)) != 1 {
		b.Fatalf("%s: exponentiation and Invert disagree", f.name)
	}
	run("Add", func() { x.Add(x, y) })
	run("Multiply", func() { x.Multiply(x, y) })
	run("Square", func() { x.Square(x) })
	// Adding y keeps the branch predictor from learning the input.
	run("Invert", func() { x.Invert(x.Add(x, y)) })
	run("VarTimeInvert", func() { x.VarTimeInvert(x.Add(x, y)) })
	run("Fermat", func() { fermat(x.Add(x, y)) })
	if f.scalar {
		wide := r.Bytes(2 * f.size)
		run("SetWideBytes", func() { any(x).(testutil.Reducer[E]).SetWideBytes(wide) })
	} else {
		run("Sqrt", func() { any(x).(testutil.Rooter[E]).Sqrt(y) })
	}
}

// fermat returns a function that raises its argument to p - 2, as the
// baseline for Invert. It builds the exponent's leading run of ones by
// doubling, and takes the rest in sliding windows of four bits.
func (f field[E, P]) fermat() func(x P) {
	exponent := new(big.Int).Sub(f.p, big.NewInt(2)).Text(2)
	rest := strings.TrimLeft(exponent, "1")
	run := len(exponent) - len(rest)
	type window struct{ shift, digit int }
	var windows []window
	for rest != "" {
		zeros := strings.IndexByte(rest, '1')
		digits := strings.TrimRight(rest[zeros:min(zeros+4, len(rest))], "0")
		digit, _ := new(big.Int).SetString(digits, 2)
		windows = append(windows, window{zeros + len(digits), int(digit.Int64())})
		rest = rest[zeros+len(digits):]
	}
	odd, t := new([8]E), P(new(E))
	return func(x P) {
		odd[0] = *x
		t.Square(x)
		for i := 1; i < len(odd); i++ {
			P(&odd[i]).Multiply(&odd[i-1], t)
		}
		for i := bits.Len(uint(run)) - 2; i >= 0; i-- {
			*t = *x
			f.squareTimes(x, run>>(i+1))
			x.Multiply(x, t)
			if run>>i&1 == 1 {
				x.Multiply(x.Square(x), &odd[0])
			}
		}
		for _, w := range windows {
			f.squareTimes(x, w.shift)
			x.Multiply(x, &odd[w.digit/2])
		}
	}
}
