package timing

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/edwards25519"
	"github.com/ctcrypto/ctcrypto/curves/nist"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
)

type point[P, S any] interface {
	*P
	Add(q, r *P) *P
	Negate(q *P) *P
	Equal(q *P) int
	ScalarMult(k *S, q *P) *P
	ScalarBaseMult(k *S) *P
}

// group times a curve's points. The scalar is secret, and so is the point, which
// is that multiple of the generator. Zero makes it the identity.
func group[P, S any, PP point[P, S]](name string, size int, cut func([]byte) []byte, newPoint func() PP, setScalar func(*S, []byte) (*S, error)) []Operation {
	k, p, v := new(S), newPoint(), newPoint()
	multiple := func(secret []byte) PP { return p.ScalarBaseMult(must(setScalar(k, secret))) }
	return []Operation{
		withDIT(withKey(name+"/add", later(size, cut), multiple, func(p PP, _ []byte) {
			v.Add(p, p)
			v.Add(v, p)
			keep(v.Equal(p))
			v.Add(v.Negate(p), p)
		})),
		withDIT(withKey(name+"/multiply", later(size, cut), multiple, func(p PP, _ []byte) {
			v.ScalarBaseMult(k)
			v.ScalarMult(k, p)
		})),
	}
}

func pointOperations() []Operation {
	return slices.Concat(
		group("P-224", 28, belowNIST, nist.NewP224Point, (*p224scalar.Element).SetBytes),
		group("P-256", 32, belowNIST, nist.NewP256Point, (*p256scalar.Element).SetBytes),
		group("P-384", 48, belowNIST, nist.NewP384Point, (*p384scalar.Element).SetBytes),
		group("P-521", 66, belowNIST, nist.NewP521Point, (*p521scalar.Element).SetBytes),
		group("edwards25519", 32, below25519, edwards25519.NewIdentityPoint, (*edwards25519.Scalar).SetCanonicalBytes))
}
