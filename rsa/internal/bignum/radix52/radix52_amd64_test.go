//go:build !purego

package radix52

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func power2(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// negInverse returns -1/m modulo 2⁶⁴.
func negInverse(m *big.Int) uint64 { return -new(big.Int).ModInverse(m, power2(64)).Uint64() }

func wordsOf(x *big.Int, n int) []uint {
	z := make([]uint, n)
	for i, w := range x.Bits() {
		z[i] = uint(w)
	}
	return z
}

// edgy returns a number below 2^size. By style, it is all ones, or random, or
// made of edge-valued limbs, singly or in runs.
func edgy(rng *testutil.Rand, size, style int) *big.Int {
	x, limb := new(big.Int), uint64(limbMask)
	for range size/limbBits + 1 {
		switch {
		case style%4 == 1:
			limb = rng.Uint64() & limbMask
		case style%4 == 2, style%4 == 3 && rng.IntN(8) == 0:
			limb = []uint64{0, 0, 1, 1 << 51, 1<<51 - 1, limbMask - 1, limbMask, limbMask}[rng.IntN(8)]
		}
		x.Lsh(x, limbBits).Or(x, new(big.Int).SetUint64(limb))
	}
	return x.Mod(x, power2(size))
}

// edgyModulus returns an odd number of exactly size bits.
func edgyModulus(rng *testutil.Rand, size, style int) *big.Int {
	m := edgy(rng, size, style)
	return m.SetBit(m, 0, 1).SetBit(m, size-1, 1)
}

// A bench is a ring whose numbers math/big knows too.
type bench struct {
	ring
	moduli []*big.Int
	size   int // of each modulus, in bits
}

func newBench(rng *testutil.Rand, lanes, ways, style int) *bench {
	b := &bench{ring: ring{kernel: backend.RSA.Select(), lanes: lanes, ways: ways}, size: lanes / ways * 4 / 5 * 64}
	for way := range ways {
		m := edgyModulus(rng, b.size, style+way*(style/4))
		b.moduli, b.inverse[way] = append(b.moduli, m), negInverse(m)&limbMask
	}
	b.modulus = b.vector(func(way int) *big.Int { return b.moduli[way] })
	b.scaled = new(vector)
	b.scale()
	return b
}

func (b *bench) vector(number func(way int) *big.Int) *vector {
	z := new(vector)
	for way := range b.ways {
		b.split(z, way, wordsOf(number(way), b.size/64+1))
	}
	return z
}

func (b *bench) number(x *vector, way int) *big.Int {
	z := new(big.Int)
	for i := b.lanes - b.ways + way; i >= 0; i -= b.ways {
		z.Lsh(z, limbBits).Add(z, new(big.Int).SetUint64(x[i]))
	}
	return z
}

// product returns exactly (xy + qm)/R, where q has a part that clears all but
// the last limb with km, and a part that clears that.
func (b *bench) product(x, y *vector) *vector {
	size := Bits(b.size / 64)
	return b.vector(func(way int) *big.Int {
		m := b.moduli[way]
		xy := new(big.Int).Mul(b.number(x, way), b.number(y, way))
		cancel := func(m, r *big.Int) {
			q := new(big.Int).ModInverse(m, r)
			q.Mul(q, xy).Neg(q).Mod(q, r)
			xy.Add(xy, q.Mul(q, m))
		}
		cancel(new(big.Int).Mul(m, new(big.Int).SetUint64(b.inverse[way])), power2(size-limbBits))
		cancel(m, power2(size))
		return xy.Rsh(xy, uint(size))
	})
}

// operand returns edge-valued numbers below three times the moduli.
func (b *bench) operand(rng *testutil.Rand, style int) *vector {
	return b.vector(func(way int) *big.Int {
		x, limit := edgy(rng, b.size+2, style), new(big.Int).Mul(b.moduli[way], big.NewInt(3))
		if x.Cmp(limit) >= 0 {
			return limit.Sub(limit, big.NewInt(1))
		}
		return x
	})
}

func eachShape(t *testing.T, test func(t *testing.T, lanes, ways int)) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, lanes := range []int{40, 60, 80} {
			for ways := 1; ways <= 2; ways++ {
				t.Run(fmt.Sprintf("%dx%d", ways, lanes/ways), func(t *testing.T) { test(t, lanes, ways) })
			}
		}
	}, backend.RSA)
}

func rounds(short, long int) int {
	if testing.Short() {
		return short
	}
	return long
}

func equal(t *testing.T, what string, got, want *vector) {
	t.Helper()
	if *got != *want {
		t.Fatalf("%s:\n got %x\nwant %x", what, *got, *want)
	}
}

func TestProducts(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		rng := testutil.NewRand(t)
		for i := range rounds(8, 64) {
			b := newBench(rng, lanes, ways, i)
			x, y := b.operand(rng, i+i/4), b.operand(rng, i+i/16)
			var z, reference vector
			b.mulReference(&reference, x, y)
			if b.kernel == backend.Reference { // once is enough
				equal(t, "the reference", &reference, b.product(x, y))
			}
			b.mul(&z, x, y)
			equal(t, "product", &z, &reference)
			b.mul(y, x, y)
			equal(t, "product in place", y, &reference)

			z, reference = *x, *x
			b.square(&z, 1+i%3)
			b.squareReference(&reference, 1+i%3)
			equal(t, "square", &z, &reference)
		}
	})
}

// A limb that is zero in the result nearly always stood at 2⁵² or one less in
// the sum, so a run of zeros is a carry that ripples. Runs of ones are limbs that
// would pass a carry on, and must not get one.
func TestCarriesRipple(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		rng := testutil.NewRand(t)
		b := newBench(rng, lanes, ways, 1)
		n := b.size / limbBits // whole limbs
		for i, tries := 0, 0; i < rounds(16, 400); tries++ {
			if tries > 200+20*i {
				t.Fatal("the products are seldom their targets")
			}
			target := b.vector(func(way int) *big.Int {
				from, to := 0, n
				if i >= 4 {
					from = rng.IntN(n)
					to = from + 1 + rng.IntN(n-from)
				}
				// A little below m, where a product is seldom the target plus m.
				x := new(big.Int).Rsh(b.moduli[way], uint(n*limbBits))
				x.Sub(x, big.NewInt(1)).Lsh(x, uint(n*limbBits)).Or(x, edgy(rng, n*limbBits, 1))
				run := new(big.Int).Sub(power2(to*limbBits), power2(from*limbBits))
				if i>>way&1 == 0 {
					return x.AndNot(x, run)
				}
				return x.Or(x, run)
			})
			// The product of these is the target times R.
			shifted := func(x *vector, shift int) *vector {
				return b.vector(func(way int) *big.Int {
					z := b.number(x, way)
					return z.Lsh(z, uint(shift)).Mod(z, b.moduli[way])
				})
			}
			shift := rng.IntN(b.size)
			x, y := shifted(target, shift), shifted(&vector{1, uint64(ways - 1)}, Bits(b.size/64)-shift)
			var z, reference vector
			b.mul(&z, x, y)
			if z == *target {
				i++
				continue
			}
			b.mulReference(&reference, x, y)
			equal(t, "product", &z, &reference)
		}
	})
}

func TestLookup(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		rng, r := testutil.NewRand(t), ring{kernel: backend.RSA.Select(), lanes: lanes, ways: ways}
		var powers table
		for i := range entries {
			for j := range lanes {
				at(powers[:], i)[j] = rng.Uint64()
			}
		}
		var got, want vector
		for i := range entries {
			index := [2]int{i, i * 13 % entries}
			for j := range lanes {
				want[j] = at(powers[:], index[j%2])[j]
			}
			r.lookup(ct.NoDump{}, &got, &powers, uint64(index[0]), uint64(index[1]))
			equal(t, "entry", &got, &want)
		}
	})
}

func TestKernelsStayInBounds(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		rng := testutil.NewRand(t)
		for _, place := range testutil.Placements {
			guard := func(words []uint64) []uint64 {
				raw := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))
				raw = place(testutil.NewGuarded(t, len(raw)), raw)
				return unsafe.Slice((*uint64)(unsafe.Pointer(&raw[0])), len(words))
			}
			b := newBench(rng, lanes, ways, 1)
			b.modulus, b.scaled = at(guard(b.modulus[:]), 0), at(guard(b.scaled[:]), 0)
			want := b.operand(rng, 1)
			z := at(guard(want[:]), 0)
			b.mul(z, z, z)
			b.square(z, 1)
			b.squareReference(want, 2)
			equal(t, "fourth power", z, want)
			b.lookup(ct.NoDump{}, z, (*table)(guard(new(table)[:])), 0, entries-1)
			equal(t, "entry", z, new(vector))
		}
	})
}

// An exponentiation holds one set of arguments.
type exponentiation struct {
	modulus    Modulus
	z, x, e    []uint
	wantResult []uint
}

// newExponentiation varies the base, and leaves some moduli short of their words.
func newExponentiation(rng *testutil.Rand, words, style int, e *big.Int) *exponentiation {
	m := edgyModulus(rng, 64*words-[]int{0, 0, 1, 0, 70}[style%5], style)
	x := edgy(rng, 64*words, 1)
	if edges := []int64{-1, 0, 1}; style%8 >= 5 {
		x.SetInt64(edges[style%8-5])
	}
	return exponentiationOf(words, x.Mod(x, m), e, m)
}

func exponentiationOf(words int, x, e, m *big.Int) *exponentiation {
	c := &exponentiation{
		z: slices.Repeat([]uint{^uint(0)}, words), x: wordsOf(x, words), e: wordsOf(e, len(e.Bits())),
		wantResult: wordsOf(new(big.Int).Exp(x, e, m), words),
	}
	rr := new(big.Int).Mod(power2(2*Bits(words)), m)
	c.modulus.Set(backend.RSA.Select(), wordsOf(m, words), wordsOf(rr, words), new(uint(negInverse(m))))
	return c
}

func (c *exponentiation) check(t *testing.T) {
	t.Helper()
	if !slices.Equal(c.z, c.wantResult) {
		t.Fatalf("%x^%x:\n got %x\nwant %x", c.x, c.e, c.z, c.wantResult)
	}
}

func TestExp(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		rng, words := testutil.NewRand(t), lanes/ways*4/5
		for i := range rounds(2, 16) {
			if ways == 1 {
				e := []uint{65537, 6, 3, 2, 1<<31 - 1, 65536, 0x4d2b}[i%7]
				c := newExponentiation(rng, words, i, big.NewInt(int64(e)))
				c.modulus.ExpVarTimeExponent(c.z, c.x, e)
				c.check(t)
				continue
			}
			sizes := [][2]int{{128, 64}, {0, 64}, {64 * words, 64 * words}, {0, 0}, {64, 320}}[i%5]
			p := newExponentiation(rng, words, i, edgy(rng, sizes[0], i+1))
			q := newExponentiation(rng, words, i+1, edgy(rng, sizes[1], i))
			Exp2(p.z, p.x, p.e, &p.modulus, q.z, q.x, q.e, &q.modulus)
			p.check(t)
			q.check(t)
		}
	})
}

// The scaled modulus is greatest for an m that is 1 modulo 2⁵², and least for one
// that is -1. A base need not be below m, nor m anywhere near its words' size.
func TestExtremeModuli(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		words, e := lanes/ways*4/5, big.NewInt(0x7e1)
		near := func(x *big.Int, delta int64) *big.Int { return new(big.Int).Add(x, big.NewInt(delta)) }
		top := power2(64 * words)
		moduli := []*big.Int{
			near(top, 1-1<<limbBits), near(top, -1), near(power2(64*words-1), 1),
			big.NewInt(1<<limbBits + 1), big.NewInt(1<<limbBits - 1), big.NewInt(3), big.NewInt(1),
		}
		for i, m := range moduli {
			other := moduli[(i+1)%len(moduli)]
			for _, x := range []*big.Int{near(top, -1), near(m, -1), m}[:rounds(1, 3)] {
				p, q := exponentiationOf(words, x, e, m), exponentiationOf(words, x, e, other)
				if ways == 1 {
					p.modulus.ExpVarTimeExponent(p.z, p.x, p.e[0])
				} else {
					Exp2(p.z, p.x, p.e, &p.modulus, q.z, q.x, q.e, &q.modulus)
					q.check(t)
				}
				p.check(t)
			}
		}
	})
}

func TestJoinReduces(t *testing.T) {
	eachShape(t, func(t *testing.T, lanes, ways int) {
		for style := range 2 {
			b := newBench(testutil.NewRand(t), lanes, ways, style)
			for _, c := range [][2]int64{{0, 0}, {1, -1}, {1, 0}, {1, 1}, {2, -1}, {2, 0}, {2, 1}, {3, -1}} {
				x := b.vector(func(way int) *big.Int {
					x := new(big.Int).Mul(b.moduli[way], big.NewInt(c[0]))
					return x.Add(x, big.NewInt(c[1]))
				})
				for way, m := range b.moduli {
					got := make([]uint, b.size/64)
					b.join(got, x, way)
					if want := wordsOf(new(big.Int).Mod(big.NewInt(c[1]), m), len(got)); !slices.Equal(got, want) {
						t.Errorf("%dm%+d: got %x, want %x", c[0], c[1], got, want)
					}
				}
			}
		}
	})
}

func TestNoAllocs(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under an emulator")
	}
	c := newExponentiation(testutil.NewRand(t), 32, 1, big.NewInt(0))
	testutil.NoAllocs(t, "exponentiation", func() {
		Exp2(c.z, c.x, c.e, &c.modulus, c.z, c.x, c.e, &c.modulus)
		c.modulus.ExpVarTimeExponent(c.z, c.x, 3)
	})
}
