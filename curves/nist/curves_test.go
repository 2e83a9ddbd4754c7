package nist_test

//lint:file-ignore SA1019 crypto/elliptic's arithmetic is the oracle

import (
	"bytes"
	"crypto/elliptic"
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/nist"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type point[P, K any] interface {
	SetGenerator() P
	Set(P) P
	SetBytes([]byte) (P, error)
	Bytes() []byte
	BytesCompressed() []byte
	BytesX() ([]byte, error)
	Add(q, r P) P
	Double(P) P
	Negate(P) P
	Select(a, b P, cond int) P
	Equal(P) int
	IsInfinity() int
	ScalarMult(*K, P) P
	ScalarBaseMult(*K) P
	VarTimeDoubleScalarBaseMult(*K, P, *K) P
	VarTimeHasXModOrder(*K) bool
}

// A curve pairs one of the package's groups with its oracle.
type curve[P point[P, K], K any] struct {
	elliptic.Curve
	newPoint  func() P
	setScalar func(*K, []byte) (*K, error)
}

// A suite is a curve's tests, whatever its types.
type suite interface {
	Params() *elliptic.CurveParams
	testGroupLaw(*testing.T)
	testScalars(*testing.T)
	testDoubleMult(*testing.T)
	testHasX(*testing.T)
	testBadEncodings(*testing.T)
	testAllocations(*testing.T)
	checkParser(*testing.T, []byte)
	benchmark(*testing.B)
}

var suites = []suite{
	curve[*nist.P224Point, p224scalar.Element]{elliptic.P224(), nist.NewP224Point, (*p224scalar.Element).SetBytes},
	curve[*nist.P256Point, p256scalar.Element]{elliptic.P256(), nist.NewP256Point, (*p256scalar.Element).SetBytes},
	curve[*nist.P384Point, p384scalar.Element]{elliptic.P384(), nist.NewP384Point, (*p384scalar.Element).SetBytes},
	curve[*nist.P521Point, p521scalar.Element]{elliptic.P521(), nist.NewP521Point, (*p521scalar.Element).SetBytes},
}

func eachCurve(t *testing.T, test func(suite, *testing.T)) {
	for _, s := range suites {
		t.Run(s.Params().Name, func(t *testing.T) {
			testutil.EachKernel(t, func(t *testing.T) { test(s, t) }, backend.NISTCurves, backend.TableScan)
		})
	}
}

func (c curve[P, K]) size() int { return (c.Params().BitSize + 7) / 8 }

func (c curve[P, K]) pad(x *big.Int) []byte { return x.FillBytes(make([]byte, c.size())) }

func (c curve[P, K]) reduce(k *big.Int) []byte { return c.pad(new(big.Int).Mod(k, c.Params().N)) }

func (c curve[P, K]) scalar(k *big.Int) *K {
	s, err := c.setScalar(new(K), c.reduce(k))
	if err != nil {
		panic(err)
	}
	return s
}

func (c curve[P, K]) random(r *testutil.Rand) *big.Int {
	return new(big.Int).SetBytes(r.Bytes(c.size() + 8))
}

// multiple returns the oracle's encoding of k·G.
func (c curve[P, K]) multiple(k *big.Int) []byte {
	x, y := c.ScalarBaseMult(c.reduce(k))
	if y.Sign() == 0 {
		return []byte{0}
	}
	return elliptic.Marshal(c.Curve, x, y)
}

// point returns k·G, in coordinates whose z is not 1.
func (c curve[P, K]) point(t testing.TB, k *big.Int) P {
	p, err := c.newPoint().SetBytes(c.multiple(new(big.Int).Sub(k, big.NewInt(1))))
	if err != nil {
		t.Fatal(err)
	}
	return p.Add(p, c.newPoint().SetGenerator())
}

// check fails unless p, and p + G too, are what the oracle has for k·G. The
// second shows that an infinity is one that later arithmetic can use.
func (c curve[P, K]) check(t *testing.T, what string, p P, k *big.Int) {
	t.Helper()
	if got, want := p.Bytes(), c.multiple(k); !bytes.Equal(got, want) {
		t.Fatalf("%s, for %#x·G: got %x, want %x", what, k, got, want)
	}
	if g := c.newPoint().SetGenerator(); p.IsInfinity() == 1 && c.newPoint().Add(p, g).Equal(g) != 1 {
		t.Fatalf("%s: infinity is not neutral", what)
	}
}

func BenchmarkCurves(b *testing.B) {
	for _, s := range suites {
		b.Run(s.Params().Name, s.benchmark)
	}
}

func (c curve[P, K]) benchmark(b *testing.B) {
	r := testutil.NewRand(b)
	j, k := c.scalar(c.random(r)), c.scalar(c.random(r))
	p, q := c.newPoint(), c.point(b, c.random(r))
	run := func(name string, f func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
	run("ScalarMult", func() { p.ScalarMult(k, q) })
	run("ScalarBaseMult", func() { p.ScalarBaseMult(k) })
	run("DoubleMult", func() { p.VarTimeDoubleScalarBaseMult(j, q, k) })
	run("Add", func() { p.Add(p, q) })
	run("Bytes", func() { q.Bytes() })
}
