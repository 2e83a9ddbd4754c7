package fieldtest

import (
	"bytes"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type spec struct {
	name                       string
	p                          *big.Int
	size                       int
	bigEndian, scalar, solinas bool
	useAll                     func() error // calls every method, on values that should stay on the stack
}

type suite interface {
	test(t *testing.T)
	benchmark(b *testing.B)
}

type field[E any, P testutil.Element[E]] struct {
	spec
	squareTimes func(x *E, n int)
}

func newField[E any, P testutil.Element[E]](s spec, squareTimes func(x *E, n int)) suite {
	return field[E, P]{s, squareTimes}
}

func TestElement(t *testing.T) {
	for _, f := range fields {
		f.test(t)
	}
}

func (f field[E, P]) test(t *testing.T) {
	t.Run(f.name, func(t *testing.T) {
		testutil.EachKernel(t, func(t *testing.T) {
			t.Run("Constants", f.testConstants)
			t.Run("Unary", f.testUnary)
			t.Run("Binary", f.testBinary)
			t.Run("Limbs", f.testLimbs)
			t.Run("Walk", f.testWalk)
			t.Run("BadEncodings", f.testBadEncodings)
			if f.scalar {
				t.Run("Wide", f.testWide)
			} else {
				t.Run("Sqrt", f.testSqrt)
			}
			testutil.NoAllocs(t, "a method", func() {
				if err := f.useAll(); err != nil {
					t.Fatal(err)
				}
			})
		}, backend.Field)
	})
}

var one = big.NewInt(1)

func fromHex(s string) *big.Int {
	x, _ := new(big.Int).SetString(s, 16)
	return x
}

func power(k int) *big.Int { return new(big.Int).Lsh(one, uint(k)) }

// encode returns x in n bytes of the field's order.
func (s spec) encode(x *big.Int, n int) []byte {
	b := x.FillBytes(make([]byte, n))
	if !s.bigEndian {
		slices.Reverse(b)
	}
	return b
}

func (s spec) random(r *testutil.Rand) *big.Int {
	x := new(big.Int).SetBytes(r.Bytes(s.size + 8))
	return x.Mod(x, s.p)
}

func (f field[E, P]) from(t testing.TB, x *big.Int) P {
	v := P(new(E))
	if got, err := v.SetBytes(f.encode(x, f.size)); err != nil || got != (*E)(v) {
		t.Fatalf("SetBytes(%#x) = %p, %v, want its receiver", x, got, err)
	}
	return v
}

func (f field[E, P]) clone(x P) P {
	v := *x
	return &v
}

// dirty returns a receiver whose limbs are all in use.
func (f field[E, P]) dirty(t testing.TB) P {
	return f.from(t, new(big.Int).Div(f.p, big.NewInt(11)))
}

// check fails the test unless got is congruent to want.
func (f field[E, P]) check(t *testing.T, what string, got P, want *big.Int, inputs ...*big.Int) {
	want = new(big.Int).Mod(want, f.p)
	if encoded := f.encode(want, f.size); !bytes.Equal(got.Bytes(), encoded) {
		t.Helper()
		t.Fatalf("%s of %#x = %x, want %x", what, inputs, got.Bytes(), encoded)
	}
	if zero := got.IsZero(); zero != 1-want.Sign() {
		t.Helper()
		t.Fatalf("%s of %#x is %#x, but IsZero = %d", what, inputs, want, zero)
	}
}

// edges returns values next to 0, p/2 and p, next to the boundaries of limbs,
// and at random; and with each, the value whose Montgomery form it is.
func (f field[E, P]) edges(t *testing.T) []*big.Int {
	r := testutil.NewRand(t)
	centres := []*big.Int{new(big.Int), big.NewInt(3), new(big.Int).Rsh(f.p, 1), power(f.p.BitLen() - 1), f.random(r)}
	steps := []int{32, 51, 58}
	if testing.Short() {
		steps = []int{128}
	}
	for _, step := range steps {
		for k := step; k < f.p.BitLen(); k += step {
			centres = append(centres, power(k))
		}
	}
	rInverse := new(big.Int).ModInverse(power(8*int(reflect.TypeFor[E]().Size())), f.p)
	var values []*big.Int
	for _, c := range centres {
		below := new(big.Int).Sub(c, one)
		for _, x := range []*big.Int{c, below, new(big.Int).Neg(c), new(big.Int).Neg(below)} {
			y := new(big.Int).Mul(x, rInverse)
			values = append(values, new(big.Int).Mod(x, f.p), y.Mod(y, f.p))
		}
	}
	return values
}
