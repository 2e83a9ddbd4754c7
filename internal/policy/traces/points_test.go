package traces

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/edwards25519"
	"github.com/ctcrypto/ctcrypto/curves/nist"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

var (
	nistKernels    = uses{backend.Field, backend.NISTCurves, backend.TableScan}
	edwardsKernels = uses{backend.Field, backend.Curve25519, backend.TableScan}
)

type nistPoint[P, S any] interface {
	*P
	Set(q *P) *P
	SetBytes(b []byte) (*P, error)
	Bytes() []byte
	BytesCompressed() []byte
	BytesX() ([]byte, error)
	Add(q, r *P) *P
	Double(q *P) *P
	Negate(q *P) *P
	Select(a, b *P, cond int) *P
	Equal(q *P) int
	IsInfinity() int
	ScalarMult(k *S, q *P) *P
	ScalarBaseMult(k *S) *P
}

// nistPoints traces a curve. An all-zero secret gives the scalar zero and the
// point at infinity; an all-one secret gives two equal points.
func nistPoints[P, S any, PP nistPoint[P, S]](name string, size int, newPoint func() PP, scalar func(*S, []byte) *S) []operation {
	multiple := func(k []byte) PP { return newPoint().ScalarBaseMult(scalar(new(S), k)) }
	return []operation{
		{name: name + ".arithmetic", uses: nistKernels, size: 2 * size, prepare: func(secret []byte) func() {
			p, q, v := multiple(secret[:size]), multiple(secret[size:]), newPoint()
			k, bit := scalar(new(S), secret[size:]), int(secret[0]&1)
			return func() {
				v.Set(p)
				v.Add(p, q)
				v.Double(p)
				v.Negate(p)
				v.Select(p, q, bit)
				keep(p.Equal(q) + p.IsInfinity())
				v.ScalarBaseMult(k)
				v.ScalarMult(k, p)
			}
		}},
		// Infinity has an encoding of another length.
		{name: name + ".encoding", uses: nistKernels, size: size, prepare: func(secret []byte) func() {
			p, v := multiple(nistScalar(secret)), newPoint()
			return func() {
				must(v.SetBytes(p.Bytes()))
				must(v.SetBytes(p.BytesCompressed()))
				must(p.BytesX())
			}
		}},
	}
}

// nistScalar makes a private key of a secret. All-zero becomes 1.
func nistScalar(secret []byte) []byte {
	d := canonical(secret)
	d[len(d)-1] |= 1
	return d
}

func TestNISTPoints(t *testing.T) {
	trace(t, nistPoints("P-224", 28, nist.NewP224Point, (*p224scalar.Element).SetWideBytes)...)
	trace(t, nistPoints("P-256", 32, nist.NewP256Point, (*p256scalar.Element).SetWideBytes)...)
	trace(t, nistPoints("P-384", 48, nist.NewP384Point, (*p384scalar.Element).SetWideBytes)...)
	trace(t, nistPoints("P-521", 66, nist.NewP521Point, (*p521scalar.Element).SetWideBytes)...)
}

func TestEdwards25519(t *testing.T) {
	scalar := func(b []byte) *edwards25519.Scalar { return must(edwards25519.NewScalar().SetUniformBytes(b)) }
	trace(t,
		operation{name: "Scalar", uses: uses{backend.Field}, size: 64, prepare: func(secret []byte) func() {
			reduced := canonical25519(secret[:32])
			return func() {
				x, v := scalar(secret), edwards25519.NewScalar()
				y := must(edwards25519.NewScalar().SetCanonicalBytes(reduced))
				must(v.SetBytesWithClamping(secret[32:]))
				v.Set(x).Add(v, y).Subtract(v, x).Negate(v).Multiply(v, y).MultiplyAdd(v, x, y).Invert(v)
				keep(x.Equal(y))
				keep(v.Bytes())
			}
		}},
		operation{name: "Point", uses: edwardsKernels, size: 128, prepare: func(secret []byte) func() {
			j, k := scalar(secret[:64]), scalar(secret[64:])
			return func() {
				p := edwards25519.NewIdentityPoint().ScalarBaseMult(j)
				q := edwards25519.NewIdentityPoint().ScalarMult(k, p)
				v := must(edwards25519.NewIdentityPoint().SetBytes(q.Bytes()))
				v.Set(p).Add(v, q).Subtract(v, p).Negate(v).MultByCofactor(v)
				keep(p.Equal(q))
				keep(v.BytesMontgomery())
			}
		}})
}
