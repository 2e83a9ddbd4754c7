package nist_test

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestGroupLaw(t *testing.T)   { eachCurve(t, suite.testGroupLaw) }
func TestDoubleMult(t *testing.T) { eachCurve(t, suite.testDoubleMult) }
func TestHasX(t *testing.T)       { eachCurve(t, suite.testHasX) }
func TestNoAllocs(t *testing.T)   { eachCurve(t, suite.testAllocations) }

// The scalars are many, and what makes them exceptional is not in the scan.
func TestScalars(t *testing.T) {
	for _, s := range suites {
		t.Run(s.Params().Name, func(t *testing.T) { testutil.EachKernel(t, s.testScalars, backend.NISTCurves) })
	}
}

func sum(a, b *big.Int) *big.Int     { return new(big.Int).Add(a, b) }
func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func minus(a *big.Int) *big.Int      { return new(big.Int).Neg(a) }
func power(n int) *big.Int           { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func (c curve[P, K]) testGroupLaw(t *testing.T) {
	c.check(t, "the zero value", c.newPoint(), new(big.Int))
	c.check(t, "SetGenerator", c.newPoint().SetGenerator(), big.NewInt(1))
	k := c.random(testutil.NewRand(t))
	logs := []*big.Int{new(big.Int), k, minus(k), big.NewInt(1)}
	for i, a := range logs {
		p := c.point(t, a)
		fresh := func() P { return c.newPoint().Set(p) }
		r := fresh()
		c.check(t, "Double", r.Double(r), sum(a, a))
		c.check(t, "ScalarBaseMult", r.ScalarBaseMult(c.scalar(a)), a)
		c.check(t, "ScalarMult", r.ScalarMult(c.scalar(k), p), product(a, k))
		r = fresh()
		c.check(t, "Negate", r.Negate(r), minus(a))
		c.check(t, "adding the zero value", r.Add(p, c.newPoint()), a)
		for j, b := range logs {
			q := c.point(t, b)
			r = fresh()
			c.check(t, "Add", r.Add(r, q), sum(a, b))
			if s := fresh(); s.Add(q, s).Equal(r) != 1 {
				t.Errorf("sum %d, %d does not commute", i, j)
			}
			if (p.Equal(q) == 1) != (i == j) || (c.newPoint().Equal(q) == 1) != (j == 0) {
				t.Errorf("Equal is wrong for %d, %d", i, j)
			}
			if r.Select(p, q, 1).Equal(p) != 1 || r.Select(p, q, 0).Equal(q) != 1 {
				t.Errorf("Select is wrong for %d, %d", i, j)
			}
		}
	}
}

// exceptional returns scalars for which an operand of some addition is
// infinity, or both are equal.
func (c curve[P, K]) exceptional() (list []*big.Int) {
	n, bits := c.Params().N, c.Params().N.BitLen()
	if testing.Short() {
		for _, k := range []int64{0, 1, -1, -2, -6, -18, -34} {
			list = append(list, big.NewInt(k))
		}
		return list
	}
	// Horner's rule ends in a doubling at n - 2|d|, for the lowest digit d.
	for k := range int64(129) {
		list = append(list, big.NewInt(k-64))
	}
	// For each width: the greatest top digits alone, and twice them modulo n,
	// where the base table's last addition comes nearest to a doubling.
	for w := 4; w <= 7; w++ {
		top := bits / w * w
		for _, d := range []*big.Int{power(bits - top), sum(power(bits-top), big.NewInt(-1))} {
			list = append(list, product(d, power(top+1)), product(d, power(top)))
		}
		// Every digit has the greatest magnitude.
		extreme := new(big.Int)
		for i := w - 1; i < bits-1; i += 2 * w {
			extreme.SetBit(extreme, i, 1)
		}
		list = append(list, extreme, minus(extreme))
	}
	half := new(big.Int).Rsh(n, 1)
	return append(list, half, minus(half), power(bits-1), sum(power(bits-1), big.NewInt(-1)), power(bits/2))
}

func (c curve[P, K]) testScalars(t *testing.T) {
	r := testutil.NewRand(t)
	log := c.random(r)
	q, p := c.point(t, log), c.newPoint()
	for _, k := range append(c.exceptional(), c.random(r), c.random(r)) {
		c.check(t, "ScalarBaseMult", p.ScalarBaseMult(c.scalar(k)), k)
		c.check(t, "ScalarMult", p.ScalarMult(c.scalar(k), p.Set(q)), product(k, log))
	}
	for _, infinity := range []P{c.newPoint(), c.point(t, new(big.Int))} {
		c.check(t, "a multiple of infinity", p.ScalarMult(c.scalar(log), infinity), new(big.Int))
	}
}

func (c curve[P, K]) testDoubleMult(t *testing.T) {
	try := func(a, log, b *big.Int) {
		t.Helper()
		p := c.point(t, log)
		c.check(t, "a·q + b·G", p.VarTimeDoubleScalarBaseMult(c.scalar(a), p, c.scalar(b)), sum(product(a, log), b))
	}
	r := testutil.NewRand(t)
	zero, one, two := new(big.Int), big.NewInt(1), big.NewInt(2)
	x, y := c.random(r), c.random(r)
	try(x, y, c.random(r))
	try(zero, x, y)
	try(x, y, zero)
	try(x, zero, y)
	try(zero, x, zero)
	try(minus(one), x, minus(one))
	try(x, y, minus(product(x, y))) // infinity at the end

	// With q = ±G, adding G's entry meets a doubling or infinity: at the end,
	// or with digits still to come.
	high := power(40)
	for _, log := range []*big.Int{one, minus(one)} {
		try(one, log, one)
		try(sum(high, big.NewInt(5)), log, sum(high, big.NewInt(77)))
		try(high, log, high)
		// With q = ±2^40·G, adding q's entry does.
		try(one, product(log, high), high)
		try(two, product(log, high), sum(product(two, high), one))
	}
}

// lift returns the first point whose x is at least from, and that x.
func (c curve[P, K]) lift(from *big.Int) (P, *big.Int) {
	for x := from; ; x = sum(x, big.NewInt(1)) {
		if p, err := c.newPoint().SetBytes(append([]byte{2}, c.pad(x)...)); err == nil {
			g := c.newPoint().SetGenerator()
			return p.Add(p, g).Add(p, g.Negate(g)), x
		}
	}
}

func (c curve[P, K]) testHasX(t *testing.T) {
	n, modulus := c.Params().N, c.Params().P
	for _, from := range []*big.Int{new(big.Int), c.Params().Gx, sum(n, big.NewInt(-40)), n, sum(modulus, big.NewInt(-40))} {
		p, x := c.lift(from)
		if got, err := p.BytesX(); err != nil || !bytes.Equal(got, c.pad(x)) {
			t.Errorf("BytesX = %x, %v; want %x", got, err, x)
		}
		if !p.VarTimeHasXModOrder(c.scalar(x)) {
			t.Errorf("x = %#x is refused", x)
		}
		// For a small x, the second is x - n in the field.
		for _, wrong := range []*big.Int{sum(x, big.NewInt(1)), sum(x, modulus)} {
			if p.VarTimeHasXModOrder(c.scalar(wrong)) {
				t.Errorf("x = %#x passes for %#x", x, wrong)
			}
		}
	}
	if c.newPoint().VarTimeHasXModOrder(new(K)) {
		t.Error("infinity has an x")
	}
}

func (c curve[P, K]) testAllocations(t *testing.T) {
	p, k := c.newPoint().SetGenerator(), c.scalar(big.NewInt(99))
	compressed := p.BytesCompressed()
	testutil.NoAllocs(t, "arithmetic", func() {
		p.ScalarBaseMult(k).ScalarMult(k, p).VarTimeDoubleScalarBaseMult(k, p, k).Double(p).VarTimeHasXModOrder(k)
		if _, err := p.SetBytes(compressed); err != nil {
			t.Error(err)
		}
	})
}
